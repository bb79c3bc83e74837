"""One claim's search for evidence: by shared words, then, if need be, by meaning."""

import math
from collections.abc import Mapping

from yueni.readings import Reading
from yueni.verdicts import Problem
from yueni_neural.checkpoints import Floats
from yueni_neural.reading import selection
from yueni_neural.reading.features import SURE, View, Views, describe
from yueni_neural.reading.index import SentenceIndex
from yueni_neural.reading.terms import count_words, find_terms

Sentences = tuple[int, ...]

# A sentence with this share of a claim's words, or this many, is what the claim is about.
_GOOD_SHARE = 0.65
_GOOD_WORDS = 5


class Case:
    def __init__(self, claim: str, index: SentenceIndex) -> None:
        self.claim, self.index = claim, index
        self.seen: dict[Sentences, View] = {}
        self.problem: Problem | None = None
        self._terms = list(dict.fromkeys(find_terms(claim)))
        self._matches = index.matches(self._terms)
        chosen = selection.cover(index, self._matches)
        self._cover = index.with_context(chosen)
        self._singles = [index.with_context(chosen[:1])] if chosen else []
        # Those of them that may count against the claim. The model calls many a sentence a
        # contradiction that is merely about something else, so only the closest ones may.
        self._closest = list(self._singles)

    def first_round(self) -> list[Sentences]:
        return [self._cover, *self._singles] if self._singles else []

    def second_round(self, *, urgent: bool) -> list[Sentences]:
        if self.problem or any(view.support > SURE for view in self.seen.values()):
            return []
        index = self.index
        rivals = [index.with_context([each]) for each in selection.rivals(index, self._matches)]
        if self._is_well_matched():
            self._closest += rivals
        else:
            # The longer the text, the more sentences come close by chance.
            count = max(2, round(math.log2(len(index))) - 4)
            nearest = list(map(index.with_context, index.nearest(self.claim, count, urgent=urgent)))
            self._closest = nearest[:1]
            self._singles += nearest
        self._singles += rivals
        return self._singles

    def _is_well_matched(self) -> bool:
        if not self._singles:
            return False
        shared = set(self._terms).intersection(find_terms(self.index.passage(self._singles[0])))
        return count_words(shared) >= min(_GOOD_WORDS, _GOOD_SHARE * count_words(self._terms))

    def views(self) -> Views:
        single = max((self.seen[each] for each in self._singles), key=lambda view: view.support)
        opposed = max((self.seen[each] for each in self._closest), key=lambda view: view.conflict)
        return Views(self.seen.get(self._cover, single), single, opposed)

    def reading(self, vectors: Mapping[str, Floats]) -> Reading:
        views = cover, single, opposed = self.views()
        # One sentence is the better evidence, where it says as much as several.
        support = single if single.support >= max(0, min(cover.support, SURE)) else cover
        conflict = opposed if opposed.conflict >= min(cover.conflict, SURE) else cover
        return Reading(
            language=self.index.language,
            features=describe(self.claim, self.index, views, vectors),
            support=list(map(self.index.excerpt, support.sentences)),
            conflict=list(map(self.index.excerpt, conflict.sentences)),
        )
