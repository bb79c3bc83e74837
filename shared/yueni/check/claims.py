"""Puts the reader's findings back into the answer's own text."""

from collections.abc import Sequence

from yueni.check.results import NO_CLAIM, CheckedClaim, Evidence, WrongSpan
from yueni.check.statements import Part
from yueni.contracts.readings import Finding
from yueni.labels import CONTRADICTION, ENTAILMENT, NEUTRAL
from yueni.text.alignment import Alignment
from yueni.verdicts import Span


def checked_claim(
    answer: str, part: Part, finding: Finding | None, ids: Sequence[str], threshold: float | None
) -> CheckedClaim:
    """`ids` are those of the documents."""
    place = Span.of(answer, part.start, part.end)
    if finding is None or not finding.is_claim:
        return CheckedClaim(
            **vars(place), label=NO_CLAIM, probabilities=None, evidence=[], statements=[]
        )
    label = _label(finding.probabilities, threshold)
    return CheckedClaim(
        **vars(place),
        label=label,
        probabilities=finding.probabilities,
        spans=[] if label == ENTAILMENT else _spans(answer, place, finding, label),
        evidence=[Evidence(**{**vars(e), "document": ids[e.document]}) for e in finding.evidence],
        statements=[finding.in_context],
    )


def _label(probabilities: dict[str, float], threshold: float | None) -> str:
    support = probabilities[ENTAILMENT]
    if support > 0.5 if threshold is None else support >= threshold:
        return ENTAILMENT
    return max(NEUTRAL, CONTRADICTION, key=probabilities.__getitem__)


def _spans(answer: str, claim: Span, finding: Finding, label: str) -> list[WrongSpan]:
    """In order and apart. Where no word is to blame, all are."""
    alignment = Alignment(finding.text, claim.text)
    found = [
        (*bounds, words.label)
        for words in finding.wrong_words
        if (bounds := alignment.find(words.start, words.end))
    ]
    spans: list[WrongSpan] = []
    for first, last, own in sorted(found) or [(0, len(claim.text), label)]:
        start, end = claim.start + first, claim.start + last
        if spans and start <= spans[-1].end:
            start, end, own = spans[-1].start, max(end, spans[-1].end), spans.pop().label
        spans.append(WrongSpan(**vars(Span.of(answer, start, end)), label=own))
    return spans
