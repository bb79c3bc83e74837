"""Lanes keep short work from waiting behind long work.

Each service has a queue for each lane, and a worker holds only so many calls of a lane at once.
"""

from enum import StrEnum


class Lane(StrEnum):
    PAIR = "pair"
    SHORT = "short"
    LONG = "long"
    JOB = "job"

    def queue(self, service: str) -> str:
        return f"queue:{service}:{self}"


# A coordinator gives one worker about three chunks. Pairs may also use any other idle thread.
THREADS = {Lane.PAIR: 4, Lane.SHORT: 4, Lane.LONG: 2, Lane.JOB: 4}
