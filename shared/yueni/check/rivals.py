"""A test by words alone for sentences that speak of the same thing as a claim, and differ."""

import re
from collections.abc import Iterator
from functools import lru_cache

from yueni.text.normalization import fold
from yueni.text.outline import ancestors, outline
from yueni.text.stems import TermFinder
from yueni.text.values import find_values

# A rival, with its headings, holds this share of the claim's words.
_SHARE = 0.6
_MOST_DOCUMENTS = 3
_NEGATION = re.compile(r"\b(?:no|not|never|cannot|without)\b|n['’]t\b|ない|ません|なし|不可|禁止")
_ENDING = re.compile("[ぁ-ん]")


class Rivals:
    def __init__(self, documents: tuple[str, ...], language: str) -> None:
        self._documents, self._language = documents, language
        self._find_terms = TermFinder()

    def of(self, claim: str, besides: set[int]) -> list[int]:
        """The places of the documents that have a rival to `claim`, the closest first."""
        claim = fold(claim)
        terms = {term for term in self._find_terms(claim) if term.isalpha()}
        # A stem begins its words, but for the i of "deliveri".
        stems = [term.removesuffix("i") for term in terms if not _ENDING.match(term)]
        closest: dict[int, int] = {}
        for number, sentence, titles in _sentences(self._documents) if stems else ():
            if number in besides or not any(stem in sentence for stem in stems):
                continue
            held = sum(stem in sentence or stem in titles for stem in stems)
            is_closer = held >= _SHARE * len(stems) and held > closest.get(number, 0)
            if is_closer and self._differs(claim, sentence, held == len(stems)):
                closest[number] = held
        return sorted(closest, key=lambda number: -closest[number])[:_MOST_DOCUMENTS]

    def _differs(self, claim: str, sentence: str, has_every_word: bool) -> bool:
        if bool(_NEGATION.search(claim)) != bool(_NEGATION.search(sentence)):
            return True
        claimed, stated = set(self._values(claim)), set(self._values(sentence))
        return bool(stated and claimed - stated) if claimed else not has_every_word

    def _values(self, text: str) -> Iterator[tuple[str, str]]:
        return ((value.kind, value.key) for value in find_values(text, self._language))


@lru_cache(maxsize=4)
def _sentences(documents: tuple[str, ...]) -> list[tuple[int, str, str]]:
    """Each with its document's place, and what it stands under."""
    found = []
    for number, document in enumerate(documents):
        sentences = outline(document)
        texts = [sentence.text.casefold() for sentence in sentences]
        for place, text in enumerate(texts):
            titles = " ".join(texts[above] for above in ancestors(sentences, place)[-3:])
            found.append((number, text, titles))
    return found
