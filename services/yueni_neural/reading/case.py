"""One claim's search for evidence: by shared words, then, if need be, by meaning."""

import math
from collections.abc import Mapping

from yueni.contracts.readings import Reading
from yueni.verdicts import Problem
from yueni_neural.checkpoints import Floats
from yueni_neural.reading import selection
from yueni_neural.reading.features import SURE, View, Views, describe
from yueni_neural.reading.index import SentenceIndex
from yueni_neural.reading.tables import RowRules
from yueni_neural.reading.terms import count_words, find_terms

Sentences = tuple[int, ...]

# A sentence with this share of a claim's words, or this many, is what the claim is about.
_GOOD_SHARE = 0.65
_GOOD_WORDS = 5
_CLOSEST = 4


class Case:
    def __init__(self, claim: str, index: SentenceIndex) -> None:
        self.claim, self.index = claim, index
        self.seen: dict[Sentences, View] = {}
        self.problem: Problem | None = None
        self._terms = list(dict.fromkeys(find_terms(claim)))
        matches = index.matches(self._terms)
        self._rows = RowRules(index, self._terms, matches)
        self._matches = self._rows.narrow(matches)
        chosen = selection.cover(index, self._matches, self._rows)
        self._cover = index.with_context(chosen)
        self._singles = [index.with_context(chosen[:1])] if chosen else []

    def first_round(self) -> list[Sentences]:
        return [self._cover, *self._singles] if self._singles else []

    def second_round(self, *, urgent: bool) -> list[Sentences]:
        if self.problem or any(view.support > SURE for view in self.seen.values()):
            return []
        index = self.index
        if self._is_well_matched():
            more = [index.with_context([each]) for each in selection.rivals(index, self._matches)]
        else:
            # The longer the text, the more sentences come close by chance.
            count = max(2, round(math.log2(len(index))) - 4)
            nearest = index.nearest(self.claim, count, urgent=urgent)
            more = [index.with_context(run) for run in nearest if all(map(self._rows.allows, run))]
        self._singles += more
        return more

    def _is_well_matched(self) -> bool:
        if not self._singles:
            return False
        shared = set(self._terms).intersection(find_terms(self.index.passage(self._singles[0])))
        return count_words(shared) >= min(_GOOD_WORDS, _GOOD_SHARE * count_words(self._terms))

    def views(self) -> Views:
        singles = [self.seen[each] for each in self._singles]
        single = max(singles, key=lambda view: view.support)
        cover = self.seen.get(self._cover, single)
        # The model calls many a sentence a contradiction that is merely about something else,
        # so only the closest count. Of those that are sure, the first is taken.
        opposed = max([*singles[:_CLOSEST], cover], key=lambda view: min(view.conflict, SURE))
        return Views(cover, single, opposed, len(self.seen))

    def reading(self, vectors: Mapping[str, Floats]) -> Reading:
        views = cover, single, opposed, _ = self.views()
        # One sentence is the better evidence, where it says as much as several.
        support = single if single.support >= max(0, min(cover.support, SURE)) else cover
        return Reading(
            language=self.index.language,
            features=describe(self.claim, self.index, views, vectors),
            support=list(map(self.index.excerpt, support.sentences)),
            conflict=list(map(self.index.excerpt, opposed.sentences)),
        )
