"""Finds a stretch of one text in another that is a light rewriting of it."""

from difflib import SequenceMatcher


class Alignment:
    def __init__(self, text: str, other: str) -> None:
        self._edits = SequenceMatcher(None, text, other, autojunk=False).get_opcodes()

    def find(self, start: int, end: int) -> tuple[int, int] | None:
        """What stands in the other text for this stretch, unless it was dropped there."""
        found = []
        for kind, first, last, other_first, other_last in self._edits:
            if first < end and last > start and kind == "equal":
                shift = other_first - first
                found += [max(first, start) + shift, min(last, end) + shift]
            elif first < end and last > start and kind == "replace":
                found += [other_first, other_last]
        return (found[0], found[-1]) if found else None
