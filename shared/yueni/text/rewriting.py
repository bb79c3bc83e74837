"""A text that is written from another, and remembers where each part came from."""

from array import array
from bisect import bisect_right


class Rewriting:
    def __init__(self) -> None:
        self._parts: list[str] = []
        self._length = 0
        # For each part: where it starts here, and its bounds in the original.
        self._places, self._starts, self._ends = array("i"), array("i"), array("i")

    @classmethod
    def unchanged(cls, text: str) -> "Rewriting":
        rewriting = cls()
        rewriting.write(text, 0, len(text))
        return rewriting

    @property
    def text(self) -> str:
        return "".join(self._parts)

    def write(self, part: str, start: int, end: int) -> None:
        """Add `part`, which stands for the original from `start` to `end`."""
        if part:
            self._parts.append(part)
            self._places.append(self._length)
            self._starts.append(start)
            self._ends.append(end)
            self._length += len(part)

    def original(self, start: int, end: int) -> tuple[int, int]:
        """The bounds in the original of a stretch that is not empty."""
        return self._origin(start)[0], self._origin(end - 1)[1]

    def _origin(self, place: int) -> tuple[int, int]:
        part = bisect_right(self._places, place) - 1
        start, end = self._starts[part], self._ends[part]
        if end - start != len(self._parts[part]):
            return start, end
        start += place - self._places[part]
        return start, start + 1
