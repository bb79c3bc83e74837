"""Has inquiries read, by the reader and then by any other system that was named."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from yueni.contracts.judging import InputPair, JudgeOptions
from yueni.contracts.readings import Finding, Findings, Inquiry
from yueni.labels import CONTRADICTION, ENTAILMENT, three_way
from yueni.plans import Step, System, knows
from yueni.signatures import stage_fields
from yueni.systems.documents import DOCUMENT_PLANS, READ_CLAIMS
from yueni.verdicts import Problem, Unjudged

if TYPE_CHECKING:
    from yueni.engine import Engine

# The reader needs some text, to tell claims from greetings and refusals where there is none.
_BLANK_PAGES = {"en": "This page is blank.", "ja": "このページは空白です。"}


class Reading(NamedTuple):
    findings: Findings
    # Those of the signature.
    fields: list[str]


def read(engine: "Engine", system: System, inquiries: Sequence[Inquiry]) -> list[Reading | Problem]:
    results: list[Reading | Problem] = []
    readings = _ask_reader(engine, inquiries, system.claims_plans)
    for inquiry, found in zip(inquiries, readings, strict=True):
        if isinstance(found, Problem) and found.code == "empty_text":
            found = _read_without_documents(engine, inquiry)
        elif isinstance(found, Reading) and system.document_plans != DOCUMENT_PLANS:
            found = _judge_again(engine, system, inquiry.language, found)
        results.append(found)
    return results


def _ask_reader(
    engine: "Engine", inquiries: Sequence[Inquiry], plans: Mapping[str, Step]
) -> list[Reading | Problem]:
    by_language: dict[str, list[int]] = defaultdict(list)
    for number, inquiry in enumerate(inquiries):
        by_language[inquiry.language].append(number)
    results: dict[int, Reading | Problem] = {}
    for language, numbers in by_language.items():
        plan = plans.get(language, READ_CLAIMS)
        [column] = engine.run([plan], [inquiries[number] for number in numbers])
        for number, found in zip(numbers, column.read(Findings), strict=True):
            fields = list(column.signature)
            results[number] = Reading(found, fields) if isinstance(found, Findings) else found
    return [results[number] for number in range(len(inquiries))]


def _read_without_documents(engine: "Engine", inquiry: Inquiry) -> Reading | Problem:
    page = _BLANK_PAGES.get(inquiry.language, _BLANK_PAGES["en"])
    [found] = _ask_reader(engine, [inquiry.model_copy(update={"documents": [page]})], {})
    if isinstance(found, Problem):
        return found
    each = [
        _unsupported(finding) if finding.is_claim else finding for finding in found.findings.each
    ]
    score = 0 if any(finding.is_claim for finding in each) else found.findings.score
    return Reading(Findings(each=each, score=score), found.fields)


def _unsupported(finding: Finding) -> Finding:
    table = three_way(0.0, 0.0)
    return finding.model_copy(update={"probabilities": table, "evidence": [], "wrong_words": []})


def _judge_again(
    engine: "Engine", system: System, language: str, reading: Reading
) -> Reading | Problem:
    """Put the evidence before another system."""
    scheme = "three-way" if knows(system, "three-way") else "two-way"
    options = JudgeOptions(system=system.name, scheme=scheme, language=language)
    judged, fields = list(reading.findings.each), list(reading.fields)
    claims = {place: each for place, each in enumerate(judged) if each.is_claim}
    pairs = [
        InputPair(premise=" ".join(e.text for e in each.evidence), hypothesis=each.in_context)
        for each in claims.values()
    ]
    for place, verdict in zip(claims, engine.judge(pairs, options), strict=True):
        if isinstance(verdict, Unjudged):
            return verdict.error
        table = verdict.probabilities or {verdict.label: 1.0}
        table = three_way(table.get(ENTAILMENT, 0.0), table.get(CONTRADICTION, 0.0))
        opinion = {"probabilities": table, "talk": 0.0, "wrong_words": []}
        judged[place] = judged[place].model_copy(update=opinion)
        fields += stage_fields(verdict.signature)
    score = math.prod(judged[place].probabilities[ENTAILMENT] for place in claims)
    return Reading(Findings(each=judged, score=score), fields)
