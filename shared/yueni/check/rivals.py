"""Finds, by words alone, the documents that speak of the same thing as a claim.

Whether they deny it is for the reader to say.
"""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

from yueni.text.normalization import fold
from yueni.text.outline import ancestors, outline
from yueni.text.scripts import HIRAGANA
from yueni.text.stems import TermFinder
from yueni.text.transcripts import transcribe

# A rival, with its headings, holds this share of the claim's words.
_SHARE = 0.6
_MOST_DOCUMENTS = 3
_MOST_HEADINGS = 3
_ENDING = re.compile(f"[{HIRAGANA}]")


class Rivals:
    def __init__(self, documents: Sequence[str]) -> None:
        self._documents = _documents(tuple(documents))
        self._find_terms = TermFinder()

    def of(self, claim: str, besides: set[int]) -> list[int]:
        """The places of the documents that have a rival to `claim`, the closest first."""
        claim = fold(claim)
        terms = {term for term in self._find_terms(claim) if term.isalpha()}
        # A stem begins its words, but for the i of "deliveri".
        stems = [term.removesuffix("i") for term in terms if not _ENDING.match(term)]
        closeness = {
            number: held
            for number, document in enumerate(self._documents)
            if number not in besides and (held := document.closest(claim, stems))
        }
        return sorted(closeness, key=lambda number: -closeness[number])[:_MOST_DOCUMENTS]


class _Document:
    """Outlining is slow, so it waits for a claim whose words the document has."""

    def __init__(self, text: str) -> None:
        self._text = text

    def closest(self, claim: str, stems: list[str]) -> int:
        """How many of the `stems` its closest rival holds, or 0. A copy of the claim is none."""
        needed = _SHARE * len(stems)
        if not stems or sum(stem in self._whole for stem in stems) < needed:
            return 0
        counts = (
            sum(stem in sentence or stem in headings for stem in stems)
            for sentence, headings in self._sentences
            if sentence != claim and any(stem in sentence for stem in stems)
        )
        return max((count for count in counts if count >= needed), default=0)

    @cached_property
    def _whole(self) -> str:
        return fold(transcribe(self._text).text)

    @cached_property
    def _sentences(self) -> list[tuple[str, str]]:
        """Each with what it stands under."""
        sentences = outline(self._text)
        texts = [fold(sentence.text) for sentence in sentences]
        return [
            (text, " ".join(texts[above] for above in ancestors(sentences, n)[-_MOST_HEADINGS:]))
            for n, text in enumerate(texts)
        ]


@lru_cache(maxsize=4)
def _documents(texts: tuple[str, ...]) -> list[_Document]:
    """Kept, since a job or a stream asks about the same documents many times."""
    return [_Document(text) for text in texts]
