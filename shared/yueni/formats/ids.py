"""Finds a repeated id among millions, at eight bytes an id."""

from array import array
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

_BUCKETS = 256


class Repeat(NamedTuple):
    id: str
    first_line: int
    line: int


class IdHashes:
    def __init__(self) -> None:
        # Only one bucket at a time has to become a set.
        self._buckets = [array("q") for _ in range(_BUCKETS)]

    def add(self, id: str) -> None:
        hashed = hash(id)
        self._buckets[hashed % _BUCKETS].append(hashed)

    def first_repeat(self, ids_and_lines: Iterable[tuple[str, int]]) -> Repeat | None:
        """The ids that were added are read again only if two of their hashes are equal."""
        crowded = (bucket for bucket in self._buckets if len(set(bucket)) < len(bucket))
        suspects = {each for bucket in crowded for each, n in Counter(bucket).items() if n > 1}
        first_lines: dict[str, int] = {}
        for id, line in ids_and_lines if suspects else ():
            if id in first_lines:
                return Repeat(id, first_lines[id], line)
            if hash(id) in suspects:
                first_lines[id] = line
        return None
