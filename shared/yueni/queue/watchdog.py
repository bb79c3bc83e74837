"""Ends a worker in which a stage hangs. A thread cannot be stopped, so the whole process goes."""

import logging
import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager

_LONGEST_SLEEP_SECONDS = 1.0

log = logging.getLogger(__name__)


class Watchdog:
    def __init__(self) -> None:
        self._deadlines: dict[object, tuple[float, str]] = {}

    @contextmanager
    def watching(self, stage: str, seconds: float) -> Iterator[None]:
        call = object()
        self._deadlines[call] = time.monotonic() + seconds, stage
        try:
            yield
        finally:
            del self._deadlines[call]

    def run(self) -> None:
        while True:
            now = time.monotonic()
            wake = now + _LONGEST_SLEEP_SECONDS
            for deadline, stage in self._deadlines.copy().values():
                if deadline <= now:
                    log.error("a stage hung", extra={"fields": {"stage": stage}})
                    os.kill(os.getpid(), signal.SIGKILL)
                wake = min(wake, deadline)
            time.sleep(wake - now)
