"""Walks plans: starts every step whose inputs are ready, waits, and goes on."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Protocol

from pydantic_core import to_json

from yueni.plans import ROWS, Step
from yueni.stages import Call, Column, find_stage


class Session(Protocol):
    """The calls in flight for one batch."""

    def start(self, key: str, call: Call) -> None: ...

    def next_result(self) -> tuple[str, Column]:
        """Wait for any started call, and give its key and result."""


class Runner(Protocol):
    def session(self) -> AbstractContextManager[Session]: ...


def execute(
    runner: Runner, targets: Sequence[Step], rows: Column, *, explain: bool, urgent: bool
) -> list[Column]:
    done = {ROWS.key: rows}
    waiting = {step.key: step for target in targets for step in target.walk() if step is not ROWS}
    with runner.session() as session:
        while not all(target.key in done for target in targets):
            for key, step in list(waiting.items()):
                if all(source.key in done for source in step.inputs):
                    columns = [done[source.key] for source in step.inputs]
                    call = Call(step.stage, columns, step.options, step.weights, explain, urgent)
                    session.start(key, call)
                    del waiting[key]
            key, column = session.next_result()
            done[key] = column
    return [done[target.key] for target in targets]


class DirectRunner:
    """Runs stages in this process."""

    @contextmanager
    def session(self) -> Iterator[Session]:
        yield _DirectSession()


class _DirectSession:
    def __init__(self) -> None:
        self._started: dict[str, Call] = {}

    def start(self, key: str, call: Call) -> None:
        self._started[key] = call

    def next_result(self) -> tuple[str, Column]:
        key, call = self._started.popitem()
        return key, find_stage(call.stage).run(call)


class RememberingRunner:
    """Lets separate runs over the same rows share their equal steps."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._results: dict[bytes, Column] = {}

    @contextmanager
    def session(self) -> Iterator[Session]:
        with self._runner.session() as session:
            yield _RememberingSession(session, self._results)


class _RememberingSession:
    def __init__(self, session: Session, results: dict[bytes, Column]) -> None:
        self._session = session
        self._results = results
        self._started: dict[str, bytes] = {}

    def start(self, key: str, call: Call) -> None:
        inputs = [column.values for column in call.columns]
        self._started[key] = identity = to_json([key, call.explain, inputs], bytes_mode="base64")
        if identity not in self._results:
            self._session.start(key, call)

    def next_result(self) -> tuple[str, Column]:
        key = next((key for key, each in self._started.items() if each in self._results), None)
        if key is None:
            key, column = self._session.next_result()
            self._results[self._started[key]] = column
        return key, self._results[self._started.pop(key)]
