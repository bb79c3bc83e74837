"""The client for `asyncio`. Each call is `Client`'s own, made in a thread."""

from asyncio import to_thread
from collections.abc import AsyncIterable, AsyncIterator, Callable, Coroutine, Iterable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from yueni.check.results import CheckedClaim
from yueni.client import Client
from yueni.client.documents import Documents
from yueni.client.job import Job
from yueni.contracts.jobs import JobStatus

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


def _awaited(
    method: Callable[Concatenate[Any, Arguments], Returned],
) -> Callable[Concatenate[Any, Arguments], Coroutine[Any, Any, Returned]]:
    @wraps(method)
    async def call(self: Any, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
        # By name, since a job's own class overrides the method.
        own: Callable[Arguments, Returned] = getattr(self.blocking, method.__name__)
        return await to_thread(own, *args, **kwargs)

    return call


def _awaited_job(
    method: Callable[Concatenate[Any, Arguments], Job],
) -> Callable[Concatenate[Any, Arguments], Coroutine[Any, Any, "AsyncJob"]]:
    @wraps(method)
    async def call(self: Any, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> "AsyncJob":
        return AsyncJob(await _awaited(method)(self, *args, **kwargs))

    return call


class AsyncJob:
    def __init__(self, blocking: Job) -> None:
        self.blocking = blocking

    @property
    def id(self) -> str:
        return self.blocking.id

    @property
    def status(self) -> JobStatus:
        return self.blocking.status

    async def wait(self, *, progress: bool = True) -> Self:
        await to_thread(self.blocking.wait, progress=progress)
        return self

    results = _awaited(Job.results)
    save = _awaited(Job.save)
    score = _awaited(Job.score)
    summary = _awaited(Job.summary)
    report = _awaited(Job.report)
    cancel = _awaited(Job.cancel)
    delete = _awaited(Job.delete)


class AsyncClient:
    """Takes what `Client` takes and gives what it gives, without blocking the event loop."""

    def __init__(
        self, url: str | None = None, *, api_key: str | None = None, patience: float = 30
    ) -> None:
        self.blocking = Client(url, api_key=api_key, patience=patience)

    judge = _awaited(Client.judge)
    judge_many = _awaited(Client.judge_many)
    check = _awaited(Client.check)
    check_each = _awaited(Client.check_each)
    check_many = _awaited(Client.check_many)
    search = _awaited(Client.search)
    annotate = _awaited(Client.annotate)
    submit = _awaited_job(Client.submit)
    train = _awaited_job(Client.train)
    job = _awaited_job(Client.job)
    jobs = _awaited(Client.jobs)
    systems = _awaited(Client.systems)
    upload_system = _awaited(Client.upload_system)
    delete_system = _awaited(Client.delete_system)

    async def check_stream(
        self,
        documents: Documents,
        pieces: AsyncIterable[str | None] | Iterable[str | None],
        **options: Any,
    ) -> AsyncIterator[CheckedClaim]:
        """Check an answer as its `pieces` come, and yield each claim once its sentence ends."""
        stream = await to_thread(self.blocking._open_stream, documents, options)
        async for piece in pieces if isinstance(pieces, AsyncIterable) else _in_turn(pieces):
            if stream.add(piece):
                for claim in await to_thread(stream.check):
                    yield claim
        for claim in await to_thread(stream.check, last=True):
            yield claim


async def _in_turn(pieces: Iterable[str | None]) -> AsyncIterator[str | None]:
    """A plain iterator may block while it waits for its next piece."""
    texts = filter(None, pieces)
    while piece := await to_thread(lambda: next(texts, None)):
        yield piece
