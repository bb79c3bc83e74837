"""The client's calls, in this process."""

import shutil
import uuid
import weakref
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, cast

from pydantic_core import to_json

from yueni.annotation import annotate
from yueni.check import check
from yueni.check.batches import check_batch
from yueni.check.each import check_each
from yueni.check.streaming import check_piece
from yueni.check.summary import CheckSummary
from yueni.client.job import Job
from yueni.client.transport import Result
from yueni.contracts.jobs import JobOptions, JobStatus
from yueni.contracts.judging import BatchResult, verdict_or_error
from yueni.engine import Engine
from yueni.errors import Unavailable
from yueni.schema import Model
from yueni.search import search
from yueni.systems.listing import SystemInfo, list_systems
from yueni.tasks import find_task
from yueni.tasks.chunks import (
    all_failed,
    decode_outcomes,
    decode_rows,
    encode_chunks,
    process_isolating,
)
from yueni.verdicts import Unjudged

# While the model runs on one chunk, the next is read and tokenized.
_CHUNKS_AT_ONCE = 2

_OPERATIONS: dict[str, Callable[[Engine, Any], Model]] = {
    "judge": lambda engine, request: verdict_or_error(engine.judge([request], request)[0]),
    "judge/batch": lambda engine, request: BatchResult(
        verdicts=engine.judge(request.pairs, request)
    ),
    "check": check,
    "check/batch": check_batch,
    "check/each": check_each,
    "check/stream": check_piece,
    "search": search,
    "annotate": annotate,
}


class Local:
    def ask(self, operation: str, request: Model, answer: type[Result]) -> Result:
        return cast(Result, _OPERATIONS[operation](Engine(), request))

    def submit(self, path: Path, options: JobOptions, idempotency_key: str | None) -> Job:
        return _LocalJob(path, options)

    def systems(self) -> list[SystemInfo]:
        return list_systems(Engine().catalog, (), shortfall=lambda stages: None).systems


class _LocalJob(Job):
    """Works while it is waited for. Chunks rest in a scratch folder, so memory stays flat."""

    def __init__(self, path: Path, options: JobOptions) -> None:
        task = options.task_for(path, path.name)
        self._engine = Engine(urgent=False)
        self._task = find_task(task)
        upload = self._task.read(self._engine, path, path.name, options)
        self._header = upload.header
        self._folder = Path(mkdtemp(prefix="yueni-"))
        self._remove = weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        self._chunks = 0
        for _, content in encode_chunks(upload):
            self._file("rows", self._chunks).write_bytes(content)
            self._chunks += 1
        self._answered = 0
        self.status = JobStatus(
            id=uuid.uuid4().hex,
            state="queued",
            done=0,
            total=upload.total,
            errors=0,
            task=task,
            system=options.system,
            filename=path.name,
            formats=list(self._task.formats),
            created=datetime.now(UTC),
        )

    def download(self, format: str | None = None) -> Iterator[bytes]:
        return self._task.stream(self._header, self._outcomes(), self._task.choose_format(format))

    def score(self) -> Any:
        return self._task.score(self._header, self._outcomes())

    def summary(self) -> CheckSummary | None:
        return self._task.summary(self._header, self._outcomes())

    def report(self) -> str | None:
        return self._task.report(self._header, self._outcomes())

    def cancel(self) -> None:
        if not self.status.finished:
            self._update(state="cancelled", finished=datetime.now(UTC))

    def delete(self) -> None:
        self.cancel()
        self._remove()

    def _advance(self) -> Iterator[JobStatus]:
        if self.status.finished:
            return
        problem = None
        for results in self._process_in_order(range(self._answered, self._chunks)):
            self._file("results", self._answered).write_bytes(to_json(results))
            self._answered += 1
            problems = [result.error for result in results if isinstance(result, Unjudged)]
            problem = problem or next(iter(problems), None)
            done, errors = self.status.done + len(results), self.status.errors + len(problems)
            self._update(state="running", done=done, errors=errors)
            yield self.status
        error = problem if self.status.errors == self.status.total else None
        self._update(state="failed" if error else "done", error=error, finished=datetime.now(UTC))

    def _process_in_order(self, numbers: range) -> Iterator[Sequence[Any]]:
        pool = ThreadPoolExecutor(_CHUNKS_AT_ONCE)
        started: deque[Future[Sequence[Any]]] = deque()
        try:
            for number in numbers:
                rows = decode_rows(self._task, self._file("rows", number).read_bytes())
                started.append(pool.submit(self._process, rows))
                if len(started) > _CHUNKS_AT_ONCE:
                    yield started.popleft().result()
            yield from (future.result() for future in started)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _process(self, rows: Sequence[Any]) -> Sequence[Any]:
        try:
            return process_isolating(partial(self._task.process, self._engine, self._header), rows)
        except Unavailable as error:
            if not self._answered:
                raise
            # Nothing here outlives the process to wait for a vendor, so keep what is done.
            return all_failed(rows, error.code, error.message)

    def _outcomes(self) -> Iterator[tuple[Any, Any]]:
        deque(self._advance(), maxlen=0)
        for number in range(self._chunks):
            results = (
                self._file("results", number).read_bytes() if number < self._answered else None
            )
            yield from decode_outcomes(self._task, self._file("rows", number).read_bytes(), results)

    def _file(self, kind: str, number: int) -> Path:
        return self._folder / f"{number}.{kind}"

    def _update(self, **changes: object) -> None:
        self.status = self.status.model_copy(update=changes)
