"""Takes a batch of claims through their rounds together, so that the models get full batches."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from yueni.contracts.readings import Inquiry, Reading
from yueni.stages import Signed
from yueni.verdicts import Pair, Problem
from yueni_neural.embedding import embed, encoder_identity
from yueni_neural.models import infer
from yueni_neural.reading.case import Case, Sentences
from yueni_neural.reading.features import View, unmatched_words
from yueni_neural.reading.index import SentenceIndex

_NO_TEXT = Problem(code="empty_text", message="The text to check against holds no words.")

# Kept for the next batch, since a job or a chat asks about one document many times.
_index = lru_cache(maxsize=4)(SentenceIndex)


def read(inquiries: Sequence[Inquiry], *, urgent: bool) -> Signed[list[Reading] | Problem]:
    """For each inquiry, a reading of each of its claims. All are in one language."""
    language = inquiries[0].language
    sources = [tuple(inquiry.documents) for inquiry in inquiries]
    indexes = {documents: _index(documents, language) for documents in dict.fromkeys(sources)}
    asked = [
        [(claim, indexes[documents]) for claim in inquiry.claims]
        for documents, inquiry in zip(sources, inquiries, strict=True)
    ]
    distinct = dict.fromkeys(key for keys in asked for key in keys)
    cases = [Case(claim, index) for claim, index in distinct if len(index)]

    fields = _judge({case: case.first_round() for case in cases}, urgent)
    fields |= _judge({case: case.second_round(urgent=urgent) for case in cases}, urgent)
    words = {
        word: None
        for case in cases
        if not case.problem
        for view in (case.views().best, case.views().opposed)
        for side in unmatched_words(case.claim, view.passage)
        for word in side
    }
    vectors = dict(zip(words, embed(list(words), language, urgent=urgent), strict=True))
    readings = {(case.claim, case.index): case.problem or case.reading(vectors) for case in cases}
    rows = (_all_or_problem([readings.get(key, _NO_TEXT) for key in keys]) for keys in asked)
    return Signed(rows, **fields, encoder=encoder_identity(language))


def _judge(wanted: dict[Case, list[Sentences]], urgent: bool) -> dict[str, object]:
    """Show each case these sentences, and give the fields of the model's signature."""
    pairs = {
        (case, sentences): Pair(
            premise=case.index.passage(sentences),
            hypothesis=case.claim,
            language=case.index.language,
        )
        for case, listed in wanted.items()
        for sentences in listed
        if sentences not in case.seen
    }
    inferences = infer(list(pairs.values()), urgent=urgent)
    for ((case, sentences), pair), inference in zip(pairs.items(), inferences, strict=True):
        if isinstance(inference, Problem):
            case.problem = inference
            continue
        entailment, neutral, contradiction = inference.logits
        support = entailment - float(np.logaddexp(neutral, contradiction))
        case.seen[sentences] = View(sentences, pair.premise, support, contradiction - neutral)
    return inferences.fields


def _all_or_problem(readings: list[Reading | Problem]) -> list[Reading] | Problem:
    problem = next((each for each in readings if isinstance(each, Problem)), None)
    return problem or [each for each in readings if isinstance(each, Reading)]
