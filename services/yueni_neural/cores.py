"""Shares the CPU among callers: one batch on each core, and urgent batches first."""

import itertools
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial
from queue import PriorityQueue
from typing import Any, TypeVar

from yueni.resources import once
from yueni_neural.encoding import Tokens
from yueni_neural.settings import neural_settings

Result = TypeVar("Result")
# Takes a batch, and whether to spread it over all cores.
Run = Callable[[list[Tokens], bool], Iterable[Result]]


class Cores:
    def __init__(self, count: int) -> None:
        self._count = count
        self._pool = ThreadPoolExecutor(count, "neural")
        self._waiting: PriorityQueue[tuple[bool, int, Callable[[], Any], Future[Any]]]
        self._waiting = PriorityQueue()
        self._arrivals = itertools.count()
        self._spreading = threading.Lock()

    def read(
        self, run: Run[Result], batches: Sequence[list[Tokens]], *, urgent: bool
    ) -> dict[bytes, Result]:
        """Call `run` on each batch, and give each input's result by its key."""
        # Too little to give each core a batch: start at once, even beside running jobs.
        is_small = len(batches) <= max(1, self._count // 2)
        if urgent and is_small and self._spreading.acquire(blocking=False):
            try:
                parts = [run(batch, True) for batch in batches]
            finally:
                self._spreading.release()
        else:
            parts = self._side_by_side(run, batches, urgent)
        keys = (tokens.key for batch in batches for tokens in batch)
        return dict(zip(keys, itertools.chain(*parts), strict=True))

    def _side_by_side(
        self, run: Run[Result], batches: Sequence[list[Tokens]], urgent: bool
    ) -> list[Iterable[Result]]:
        # A caller queues few batches at a time: callers take turns, and Ctrl-C stops soon.
        futures: list[Future[Iterable[Result]]] = []
        unfinished: set[Future[Iterable[Result]]] = set()
        for batch in batches:
            if len(unfinished) > self._count:
                unfinished = wait(unfinished, return_when=FIRST_COMPLETED).not_done
            futures.append(Future())
            unfinished.add(futures[-1])
            work = partial(run, batch, False)
            self._waiting.put((not urgent, next(self._arrivals), work, futures[-1]))
            self._pool.submit(self._run_first_in_line)
        return [future.result() for future in futures]

    def _run_first_in_line(self) -> None:
        *_, work, future = self._waiting.get()
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)


@once
def shared_cores() -> Cores:
    return Cores(neural_settings().threads)
