"""Reads claims against documents in two rounds: by shared words, then, if need be, by meaning."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from yueni.readings import Inquiry, Reading
from yueni.stages import Signed
from yueni.verdicts import Pair, Problem
from yueni_neural.embedding import embed, encoder_identity
from yueni_neural.models import infer
from yueni_neural.reading import selection
from yueni_neural.reading.features import SURE, View, describe, share_held
from yueni_neural.reading.index import SentenceIndex
from yueni_neural.reading.terms import find_terms

Sentences = tuple[int, ...]

# A sentence with this share of a claim's terms is taken to be what the claim is about.
_GOOD_MATCH = 0.65
# Unrelated sentences are often called contradictions, so the most similar ones count for more.
_SIMILARITY_IN_LOGITS = 20

_NO_TEXT = Problem(code="empty_text", message="The documents hold no words.")

# Kept for the next batch, since a job or a chat asks about one document many times.
_index = lru_cache(maxsize=4)(SentenceIndex)


@dataclass
class _Case:
    """One claim, and the views of it so far."""

    claim: str
    index: SentenceIndex
    views: dict[Sentences, View] = field(default_factory=dict)
    problem: Problem | None = None

    def __post_init__(self) -> None:
        self._terms = list(dict.fromkeys(find_terms(self.claim)))
        self._matches = self.index.matches(self._terms)
        chosen = selection.cover(self.index, self._matches)
        self._cover = self.index.with_context(chosen)
        self._singles = [self.index.with_context(chosen[:1])] if chosen else []

    def first_round(self) -> list[Sentences]:
        return [self._cover, *self._singles] if self._singles else []

    def second_round(self, *, urgent: bool) -> list[Sentences]:
        if self.problem or any(view.support > SURE for view in self.views.values()):
            return []
        index = self.index
        more: list[Sentences] = [(each,) for each in selection.rivals(index, self._matches)]
        best_match = index.passage(self._singles[0]) if self._singles else ""
        if share_held(self._terms, best_match) < _GOOD_MATCH:
            [vector] = embed([self.claim], index.language, urgent=urgent)
            # The longer the text, the more sentences come close by chance.
            count = max(2, round(math.log2(len(index))) - 4)
            more += index.nearest(vector, count, urgent=urgent)
        self._singles += map(index.with_context, more)
        return self._singles

    def reading(self) -> Reading | Problem:
        if self.problem:
            return self.problem
        singles = [self.views[sentences] for sentences in self._singles]
        single = max(singles, key=lambda view: view.support)
        opposed = max(singles, key=_opposition)
        cover = self.views.get(self._cover, single)
        support = (
            single if single.support >= min(cover.support, SURE) and single.support > 0 else cover
        )
        conflict = opposed if opposed.conflict >= min(cover.conflict, SURE) else cover
        return Reading(
            language=self.index.language,
            features=describe(self.claim, self.index, cover=cover, single=single, opposed=opposed),
            support=[self.index.excerpt(sentence) for sentence in support.sentences],
            conflict=[self.index.excerpt(sentence) for sentence in conflict.sentences],
        )


def _opposition(view: View) -> float:
    return view.conflict + _SIMILARITY_IN_LOGITS * view.similarity


def read(inquiries: Sequence[Inquiry], *, urgent: bool) -> Signed[list[Reading] | Problem]:
    """For each inquiry, a reading of each of its claims. All are in one language."""
    language = inquiries[0].language
    sources = [tuple(inquiry.documents) for inquiry in inquiries]
    indexes = {documents: _index(documents, language) for documents in dict.fromkeys(sources)}
    asked = [
        [(indexes[documents], claim) for claim in inquiry.claims]
        for documents, inquiry in zip(sources, inquiries, strict=True)
    ]
    distinct = dict.fromkeys(key for keys in asked for key in keys)
    cases = {(index, claim): _Case(claim, index) for index, claim in distinct if len(index)}
    fields = _look([(case, case.first_round()) for case in cases.values()], language, urgent)
    again = [(case, case.second_round(urgent=urgent)) for case in cases.values()]
    fields |= _look(again, language, urgent)
    readings = {key: case.reading() for key, case in cases.items()}
    rows = (_all_or_problem([readings.get(key, _NO_TEXT) for key in keys]) for keys in asked)
    return Signed(rows, **fields, encoder=encoder_identity(language))


def _look(
    wanted: list[tuple[_Case, list[Sentences]]], language: str, urgent: bool
) -> dict[str, object]:
    """Add these views to their cases, and give the fields of the model's signature."""
    new = [
        (case, sentences, case.index.passage(sentences))
        for case, views in wanted
        for sentences in dict.fromkeys(views)
        if sentences not in case.views
    ]
    if not new:
        return {}
    pairs = [Pair(premise=text, hypothesis=case.claim, language=language) for case, _, text in new]
    inferences = infer(pairs, urgent=urgent)
    texts = list(dict.fromkeys(text for pair in pairs for text in (pair.premise, pair.hypothesis)))
    vectors = dict(zip(texts, embed(texts, language, urgent=urgent), strict=True))
    for (case, sentences, passage), inference in zip(new, inferences, strict=True):
        if isinstance(inference, Problem):
            case.problem = inference
            continue
        entailment, neutral, contradiction = inference.logits
        case.views[sentences] = View(
            sentences,
            passage,
            support=entailment - float(np.logaddexp(neutral, contradiction)),
            conflict=contradiction - neutral,
            similarity=float(vectors[passage] @ vectors[case.claim]),
        )
    return inferences.fields


def _all_or_problem(readings: list[Reading | Problem]) -> list[Reading] | Problem:
    problem = next((each for each in readings if isinstance(each, Problem)), None)
    return problem or [each for each in readings if isinstance(each, Reading)]
