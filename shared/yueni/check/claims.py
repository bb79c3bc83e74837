"""Puts the reader's findings back into the answer's own text."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from yueni.check.results import NO_CLAIM, CheckedClaim, Citation, Evidence, WrongSpan
from yueni.contracts.documents import Document
from yueni.contracts.readings import Excerpt, Finding
from yueni.labels import CONTRADICTION, ENTAILMENT, NEUTRAL
from yueni.text.alignment import Alignment
from yueni.verdicts import Span

if TYPE_CHECKING:
    from yueni.check.statements import Part


def checked_claim(
    answer: str,
    part: "Part",
    finding: Finding | None,
    documents: Sequence[Document],
    threshold: float | None,
    citations: Sequence[Citation] = (),
    contradicting: Sequence[Excerpt] = (),
) -> CheckedClaim:
    """Each of the `documents` has an id."""
    place = Span.of(answer, part.start, part.end)
    if finding is None or not finding.is_claim:
        return CheckedClaim(
            **vars(place), label=NO_CLAIM, probabilities=None, evidence=[], statements=[]
        )
    label = label_of(finding.probabilities, threshold)
    against = {excerpt.document for excerpt in contradicting}
    excerpts = [each for each in finding.evidence if each.document not in against]
    return CheckedClaim(
        **vars(place),
        label=label,
        probabilities=finding.probabilities,
        spans=[] if label == ENTAILMENT else _spans(answer, place, finding, label),
        evidence=[
            _evidence(each, documents[each.document], each.document in against)
            for each in (*excerpts, *contradicting)
        ],
        citations=list(citations),
        statements=[finding.in_context],
    )


def _evidence(excerpt: Excerpt, document: Document, contradicts: bool) -> Evidence:
    fields = {**vars(excerpt), **document.locate(excerpt.start), "document": document.id}
    return Evidence(**fields, contradicts=contradicts)


def label_of(probabilities: dict[str, float], threshold: float | None) -> str:
    support = probabilities[ENTAILMENT]
    if support > 0.5 if threshold is None else support >= threshold:
        return ENTAILMENT
    # What only falls short of a high threshold is in doubt, and nothing speaks against it.
    return NEUTRAL if support > 0.5 else max(NEUTRAL, CONTRADICTION, key=probabilities.__getitem__)


def _spans(answer: str, claim: Span, finding: Finding, label: str) -> list[WrongSpan]:
    """In order and apart. Where no word is to blame, all are."""
    alignment = Alignment(finding.text, claim.text)
    found = [
        (*bounds, words.label if finding.probabilities[ENTAILMENT] <= 0.5 else label)
        for words in finding.wrong_words
        if (bounds := alignment.find(words.start, words.end))
        # Words that a row has from its header may align with nothing but a bar.
        if claim.text[slice(*bounds)].strip(" |*")
    ]
    spans: list[WrongSpan] = []
    for first, last, own in sorted(found) or [(0, len(claim.text), label)]:
        start, end = claim.start + first, claim.start + last
        if spans and start <= spans[-1].end:
            start, end, own = spans[-1].start, max(end, spans[-1].end), spans.pop().label
        spans.append(WrongSpan(**vars(Span.of(answer, start, end)), label=own))
    return spans
