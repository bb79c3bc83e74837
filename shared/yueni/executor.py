"""Walks plans: starts every step whose inputs are ready, waits, and goes on."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Protocol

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
