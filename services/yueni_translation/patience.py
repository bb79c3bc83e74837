"""Sends a request again while the back end is busy, for as long as the caller can wait."""

import random
import time
from collections.abc import Callable
from typing import TypeVar

from yueni_translation.back_end import Busy

Result = TypeVar("Result")

URGENT_SECONDS = 3.0
# After this a job's chunk goes back to the coordinator, which frees the worker's thread.
JOB_SECONDS = 20.0
# It stays longer for a stated pause, so that a command outlasts a limit by the minute.
_ASKED_SECONDS = 150.0
_FIRST_PAUSE_SECONDS = 0.25
_LONGEST_RETRY_AFTER_SECONDS = 600


class Patience:
    def __init__(self) -> None:
        # A Retry-After binds every thread and later batch. It is on the monotonic clock.
        self._quiet_until = 0.0

    def attempt(self, send: Callable[[], Result], *, urgent: bool) -> Result:
        began = time.monotonic()
        failure = Busy("it asked for a pause")
        pause = 0.0
        while True:
            now = time.monotonic()
            resume = max(now + pause * random.uniform(0.75, 1.25), self._quiet_until)
            job_seconds = _ASKED_SECONDS if resume == self._quiet_until else JOB_SECONDS
            if resume - began > (URGENT_SECONDS if urgent else job_seconds):
                raise failure
            if resume > now:
                time.sleep(resume - now)
            try:
                return send()
            except Busy as busy:
                failure = busy
                asked = min(busy.retry_after or 0, _LONGEST_RETRY_AFTER_SECONDS)
                self._quiet_until = max(self._quiet_until, time.monotonic() + asked)
                pause = pause * 2 or _FIRST_PAUSE_SECONDS
