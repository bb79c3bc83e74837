"""Judges a hypothesis against a long premise. It is as well supported as its weakest sentence."""

from yueni.contracts.readings import Findings
from yueni.labels import CONTRADICTION, ENTAILMENT, NEUTRAL, most_probable, three_way
from yueni.stages import Signed, needs
from yueni.verdicts import Judgement, Pair, Problem, Span
from yueni_neural.reader.inquiries import load_readers
from yueni_neural.reasons import read_pairs, with_reason_from


@needs(load_readers)
def run(
    pairs: list[Pair], *, explain: bool = False, urgent: bool = True
) -> list[Judgement | Problem]:
    found = read_pairs(pairs, urgent=urgent)
    rows = (
        each if isinstance(each, Problem) else _judge(pair, each, explain)
        for pair, each in zip(pairs, found, strict=True)
    )
    return Signed(rows, **found.fields)


def _judge(pair: Pair, findings: Findings, explain: bool) -> Judgement:
    judgement = _weigh(findings, explain)
    return with_reason_from(findings, pair, judgement) if explain else judgement


def _weigh(findings: Findings, explain: bool) -> Judgement:
    if not findings.each:  # Such as a program, or a row of dots.
        return Judgement(label=NEUTRAL, probabilities=three_way(0.0, 0.0), evidence=[])
    claims = [each for each in findings.each if each.is_claim]
    weakest = min(claims or findings.each, key=lambda each: each.probabilities[ENTAILMENT])
    # No premise entails a hypothesis that claims nothing.
    entailed = weakest.probabilities[ENTAILMENT] * (1 if claims else 1 - weakest.talk)
    opposed = max(findings.each, key=lambda each: each.probabilities[CONTRADICTION])
    probabilities = three_way(entailed, opposed.probabilities[CONTRADICTION])
    label = most_probable(probabilities)
    deciding = {ENTAILMENT: claims, NEUTRAL: [weakest], CONTRADICTION: [opposed]}[label]
    excerpts = {(e.start, e.end, e.text) for each in deciding for e in each.evidence}
    support = {each.text: each.probabilities[ENTAILMENT] for each in claims}
    return Judgement(
        label=label,
        probabilities=probabilities,
        evidence=[Span(start=start, end=end, text=text) for start, end, text in sorted(excerpts)],
        explanation={"features": dict(support)} if explain else None,
    )
