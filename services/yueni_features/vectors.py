"""The features of Ofoghi and Yearwood, on lemmas with stop words kept."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from rapidfuzz.distance import LCSseq

from yueni.contracts.features import Group
from yueni.text.words import LONGEST_WORD
from yueni_features.terms import hypernyms, look_up


class Text:
    """The paper's sets for one text. Each is built on first use, and serves all its pairs."""

    def __init__(self, lemmas: Sequence[str]) -> None:
        self.sequence = lemmas
        self.lemmas = set(lemmas)
        self._terms = [look_up(lemma) for lemma in self.lemmas if len(lemma) <= LONGEST_WORD]

    @cached_property
    def synonyms(self) -> set[str]:
        return _union(term.synonyms for term in self._terms)

    @cached_property
    def hypernyms(self) -> set[str]:
        return _union(term.hypernyms for term in self._terms)

    @cached_property
    def antonyms(self) -> set[str]:
        return _union(term.antonyms for term in self._terms)

    @cached_property
    def frames(self) -> list[set[str]]:
        terms = self._terms or [look_up("")]
        return [_union(kind) for kind in zip(*(term.frames for term in terms), strict=True)]

    def count_hyponyms(self, lemmas: set[str]) -> int:
        """How many of `lemmas` are hyponyms of this text's.

        It looks up from each, since a word has dozens of hypernyms and can have thousands of
        hyponyms.
        """
        return len(lemmas) - sum(map(self.lemmas.isdisjoint, map(hypernyms, lemmas)))


def measure(premise: Text, hypothesis: Text) -> dict[Group, Sequence[float]]:
    """The values of each group, in the order of `yueni.contracts.features.FEATURES`."""
    exact = len(premise.lemmas & hypothesis.lemmas)
    common = LCSseq.similarity(hypothesis.sequence, premise.sequence)
    return {
        "overlap": (exact, common),
        "wordnet": (
            len(hypothesis.lemmas & premise.synonyms),
            # Equation 1 as printed, where the premise is the more general side.
            premise.count_hyponyms(hypothesis.hypernyms),
            # The direction of its example: France in the premise, a country in the hypothesis.
            len(hypothesis.lemmas & premise.hypernyms),
            len(hypothesis.lemmas & premise.antonyms),
            hypothesis.count_hyponyms(premise.antonyms),
        ),
        "framenet": [
            len(ours & theirs)
            for ours, theirs in zip(premise.frames, hypothesis.frames, strict=True)
        ],
        "coverage": (
            exact / (len(hypothesis.lemmas) or 1),
            common / (len(hypothesis.sequence) or 1),
            len(premise.sequence),
            len(hypothesis.sequence),
        ),
    }


def _union(groups: Iterable[Iterable[str]]) -> set[str]:
    return set[str]().union(*groups)
