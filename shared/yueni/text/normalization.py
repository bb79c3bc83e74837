"""Unicode normalisation that can find its way back to the caller's text."""

import re
import unicodedata
from collections.abc import Iterator

# A character with whatever NFKC may merge into it: accents, voicing marks and Hangul jamo.
_CLUSTER = re.compile(r".[\u0300-\u036f\u1160-\u11ff\u3099\u309a\uff9e\uff9f]{0,8}", re.DOTALL)
_CUTS = (re.compile(r".*(?:[。\n]|[.!?]\s)", re.DOTALL), re.compile(r".*[\s、]", re.DOTALL))


def fold_width(text: str) -> str:
    """Make full-width and half-width spellings equal."""
    return unicodedata.normalize("NFKC", text)


def fold(text: str) -> str:
    """Make spellings equal that differ only in width or case."""
    return fold_width(text).casefold()


class Normalized:
    """A text with its width folded, and the way back to its offsets."""

    def __init__(self, source: str) -> None:
        self.text = source
        # For each character of `text`, the bounds of what it came from. Empty if nothing changed.
        self._starts: list[int] = []
        self._ends: list[int] = []
        if not unicodedata.is_normalized("NFKC", source):
            parts = []
            for cluster in _CLUSTER.finditer(source):
                part = fold_width(cluster[0])
                parts.append(part)
                self._starts += [cluster.start()] * len(part)
                self._ends += [cluster.end()] * len(part)
            self.text = "".join(parts)

    def source_starts(self, starts: list[int]) -> list[int]:
        return [self._starts[start] for start in starts] if self._starts else starts

    def source_ends(self, ends: list[int]) -> list[int]:
        return [self._ends[end - 1] for end in ends] if self._ends else ends


def pieces(text: str, limit: int) -> Iterator[tuple[int, str]]:
    """All of `text` in parts of at most `limit` characters, each with its offset.

    A part ends with a sentence where it can, or else with a word.
    """
    start = 0
    while len(text) - start > limit:
        cuts = (pattern.match(text, start, start + limit) for pattern in _CUTS)
        end = next((cut.end() for cut in cuts if cut), start + limit)
        yield start, text[start:end]
        start = end
    yield start, text[start:]
