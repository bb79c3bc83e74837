"""Gives a verdict its reason: the reader says where to look, and a comparison of words what."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from yueni.check.statements import split_answer
from yueni.contracts.readings import Finding, Findings, Inquiry
from yueni.contracts.reasons import Fault, Reason
from yueni.labels import CONTRADICTION, ENTAILMENT, NEUTRAL, most_probable
from yueni.stages import Signed
from yueni.text.alignment import Alignment
from yueni.verdicts import Judgement, Pair, Problem, Span
from yueni_neural.reader.inquiries import read
from yueni_neural.reasons.differences import Comparison, Difference, Words
from yueni_neural.reasons.words import words_of


class _Claim(NamedTuple):
    """A sentence of the hypothesis."""

    span: Span
    finding: Finding


def with_reasons(
    pairs: Sequence[Pair], judgements: Sequence[Judgement | Problem], *, urgent: bool
) -> list[Judgement | Problem]:
    """Adds `explanation.reason` to three-way judgements. All pairs are in one language."""
    judged = [at for at, each in enumerate(judgements) if isinstance(each, Judgement)]
    found = read_pairs([pairs[at] for at in judged], urgent=urgent) if judged else []
    findings = dict(zip(judged, found, strict=True))
    return [
        each if isinstance(each, Problem) else with_reason_from(findings[at], pairs[at], each)
        for at, each in enumerate(judgements)
    ]


def read_pairs(pairs: Sequence[Pair], *, urgent: bool) -> Signed[Findings | Problem]:
    inquiries = [
        Inquiry(
            documents=[pair.premise],
            statements=split_answer(pair.hypothesis)[1],
            language=pair.language,
        )
        for pair in pairs
    ]
    return read(inquiries, urgent=urgent)


def with_reason_from(findings: Findings | Problem, pair: Pair, judgement: Judgement) -> Judgement:
    """For a stage that has called `read_pairs` itself. The reader need not agree with the label."""
    claims = [
        _Claim(Span.of(pair.hypothesis, start, end), findings.each[statement])
        for start, end, statement in split_answer(pair.hypothesis)[0]
        if statement is not None and isinstance(findings, Findings)
    ]
    if judgement.label == ENTAILMENT:
        return _support(pair, claims).added_to(judgement)
    return _objection(pair, claims, judgement.label).added_to(judgement)


def _support(pair: Pair, claims: Sequence[_Claim]) -> Reason:
    reworded = [
        each
        for claim in claims
        for each in _compare(pair, claim).changes()
        if each.is_exact and _is_rewording(each)
    ]
    return Reason.of_support(
        _spans(pair.hypothesis, (each.ours for each in reworded)),
        _spans(pair.premise, (each.theirs for each in reworded)),
    )


def _is_rewording(difference: Difference) -> bool:
    ours, theirs = ({w.key for w in side if w.has_content} for side in difference[:2])
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _objection(pair: Pair, claims: Sequence[_Claim], label: str) -> Reason:
    def suspicion(claim: _Claim) -> float:
        chances = claim.finding.probabilities
        return chances[CONTRADICTION] if label == CONTRADICTION else 1 - chances[ENTAILMENT]

    worst = max(claims, key=suspicion, default=None)
    blamed: dict[str, list[Difference]] = {NEUTRAL: [], CONTRADICTION: []}
    for claim in claims:
        own = label if claim is worst else most_probable(claim.finding.probabilities)
        if own != ENTAILMENT:
            blamed[own if label == CONTRADICTION else NEUTRAL] += _blamed(pair, claim)
    faults = [
        Fault(**vars(span), label=own)
        for own, differences in blamed.items()
        for span in _spans(pair.hypothesis, (each.ours for each in differences))
    ]
    # What is contradicted meets something, if only loosely. What is unsupported may meet nothing.
    meets = label == CONTRADICTION or all(each.is_exact for each in blamed[label])
    met = [each.theirs for each in blamed[label] if meets]
    faults.sort(key=lambda fault: fault.start)
    return Reason.of_faults(label, faults, _spans(pair.premise, met))


def _blamed(pair: Pair, claim: _Claim) -> list[Difference]:
    """The differences that the reader objects to; failing that any, or else its words alone."""
    alignment = Alignment(claim.finding.text, claim.span.text)
    stretches = [alignment.find(start, end) for start, end, _ in claim.finding.wrong_words]
    shift = claim.span.start
    suspects = [
        word
        for word in words_of(claim.span, pair.language)
        if any(
            word.start - shift < end and word.end - shift > start
            for start, end in filter(None, stretches)
        )
    ]
    comparison = _compare(pair, claim)
    changes, omissions = comparison.changes(), list(comparison.omissions())
    objected = (
        [each for each in kind if not set(suspects).isdisjoint(each.ours)]
        for kind in (changes, omissions)
    )
    alone = [Difference([word], []) for word in suspects]
    return next(filter(None, (*objected, changes, omissions)), alone)


def _compare(pair: Pair, claim: _Claim) -> Comparison:
    # A wide row of a table is read in parts, which may have one span.
    evidence = {each.start: each for each in claim.finding.evidence}.values()
    theirs = [word for each in evidence for word in words_of(each, pair.language)]
    return Comparison(words_of(claim.span, pair.language), theirs, head_last=pair.language == "ja")


def _spans(text: str, stretches: Iterable[Words]) -> list[Span]:
    """In order and apart. Those with only a space between them become one."""
    spans: list[Span] = []
    for start, end in sorted((words[0].start, words[-1].end) for words in stretches if words):
        if spans and not text[spans[-1].end : start].strip(" "):
            start, end = spans[-1].start, max(end, spans.pop().end)
        spans.append(Span.of(text, start, end))
    return spans
