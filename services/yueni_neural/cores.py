"""Shares the CPU among callers: one batch on each core, and urgent batches first."""

import itertools
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from enum import IntEnum
from functools import partial
from queue import PriorityQueue
from typing import Any, TypeVar

from yueni.resources import once
from yueni.stages import stop_if_abandoned
from yueni_neural.encoding import Tokens
from yueni_neural.memory import release_freed_memory
from yueni_neural.settings import neural_settings

Batch = TypeVar("Batch")
Result = TypeVar("Result")


class Rank(IntEnum):
    """Who goes first. A pair takes a moment, so it never waits for a check."""

    PAIR, CHECK, JOB = range(3)


class Cores:
    def __init__(self, count: int) -> None:
        self._count = count
        self._pool = ThreadPoolExecutor(count, "neural")
        self._waiting: PriorityQueue[tuple[Rank, int, Callable[[], Any], Future[Any]]]
        self._waiting = PriorityQueue()
        self._arrivals = itertools.count()
        self._spreading = {rank: threading.Lock() for rank in (Rank.PAIR, Rank.CHECK)}

    def read(
        self,
        run: Callable[[list[Tokens], bool], Iterable[Result]],
        batches: Sequence[list[Tokens]],
        *,
        urgent: bool,
    ) -> dict[bytes, Result]:
        """Each input's result by its key."""
        parts = self.map(run, batches, Rank.PAIR if urgent else Rank.JOB)
        keys = (tokens.key for batch in batches for tokens in batch)
        return dict(zip(keys, itertools.chain(*parts), strict=True))

    def map(
        self, run: Callable[[Batch, bool], Result], batches: Sequence[Batch], rank: Rank
    ) -> list[Result]:
        """Call `run` with each batch, and with whether to spread it over all cores."""
        # Too little to give each core a batch: start at once, even beside running jobs.
        is_small = len(batches) <= max(1, self._count // 2)
        if rank != Rank.JOB and is_small and self._spreading[rank].acquire(blocking=False):
            try:
                return [run(batch, True) for batch in batches]
            finally:
                self._spreading[rank].release()
        # A caller queues few batches at a time: callers take turns, and Ctrl-C stops soon.
        futures: list[Future[Result]] = []
        unfinished: set[Future[Result]] = set()
        for batch in batches:
            stop_if_abandoned()
            if len(unfinished) > self._count:
                unfinished = wait(unfinished, return_when=FIRST_COMPLETED).not_done
            futures.append(Future())
            unfinished.add(futures[-1])
            self._waiting.put((rank, next(self._arrivals), partial(run, batch, False), futures[-1]))
            self._pool.submit(self._run_first_in_line)
        results = [future.result() for future in futures]
        if rank == Rank.JOB:  # Buffers that larger batches outgrew would otherwise pile up.
            release_freed_memory()
        return results

    def _run_first_in_line(self) -> None:
        *_, work, future = self._waiting.get()
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)


@once
def shared_cores() -> Cores:
    return Cores(neural_settings().threads)
