"""Remembers which texts a back end faltered on, from one try of a batch to the next."""

import threading
import time
from typing import NamedTuple

_MEMORY_SECONDS = 3600


class Faults(NamedTuple):
    times: int
    last_cause: str
    # On the monotonic clock.
    forgotten_at: float


class Suspects:
    def __init__(self) -> None:
        # By hash, so that no text outlives its request here.
        self._faults: dict[int, Faults] = {}
        self._lock = threading.Lock()

    def faults(self, pack: list[str]) -> Faults | None:
        faults = self._faults.get(hash(tuple(pack)))
        return faults if faults and faults.forgotten_at > time.monotonic() else None

    def blame(self, pack: list[str], cause: str) -> None:
        with self._lock:
            now, before = time.monotonic(), self.faults(pack)
            kept = {key: each for key, each in self._faults.items() if each.forgotten_at > now}
            times = before.times + 1 if before else 1
            self._faults = kept | {hash(tuple(pack)): Faults(times, cause, now + _MEMORY_SECONDS)}

    def clear(self, pack: list[str]) -> None:
        with self._lock:
            self._faults.pop(hash(tuple(pack)), None)
