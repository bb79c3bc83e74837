"""Checks an answer or summary, claim by claim, against source documents."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from pydantic import Field

from yueni import limits
from yueni.check.results import CheckResult
from yueni.contracts.documents import GivenDocument, document_ids
from yueni.contracts.judging import InputPair, JudgeOptions, SystemOptions
from yueni.contracts.readings import Finding, Findings, Inquiry
from yueni.engine import schemes
from yueni.errors import InvalidInput, TooLarge
from yueni.labels import CONTRADICTION, ENTAILMENT, NEUTRAL
from yueni.plans import System, knows
from yueni.schema import Body, Model
from yueni.signatures import sign, stage_fields
from yueni.systems.documents import DOCUMENT_PLANS, READ_CLAIMS
from yueni.text.language import detect_language
from yueni.verdicts import Problem, Unjudged

if TYPE_CHECKING:
    from yueni.check.statements import Part
    from yueni.engine import Engine

MOST_DOCUMENTS = 1_000
MOST_CLAIMS = 500
ANSWER_CHARACTERS = 100_000


class Answer(Model):
    documents: list[GivenDocument] = Field(min_length=1, max_length=MOST_DOCUMENTS)
    answer: str
    question: str | None = Field(None, description="What was asked; a short answer is read with it")


class CheckRequest(Body, SystemOptions, Answer):
    model_config = Body.model_config


class _Case(NamedTuple):
    answer: Answer
    parts: list["Part"]
    inquiry: Inquiry


def check(engine: "Engine", request: CheckRequest) -> CheckResult:
    [result] = check_answers(engine, [request], request)
    if isinstance(result, Problem):
        error = TooLarge if result.code.endswith("too_long") else InvalidInput
        raise error(result.code, result.message)
    return result


def check_answers(
    engine: "Engine", answers: Sequence[Answer], options: SystemOptions
) -> list[CheckResult | Problem]:
    system = checking_system(engine, options)
    results: dict[int, CheckResult | Problem] = {}
    by_language: dict[str, dict[int, _Case]] = defaultdict(dict)
    for number, answer in enumerate(answers):
        case = _text_problem(answer) or _open_case(answer, options.language)
        if isinstance(case, Problem):
            results[number] = case
        else:
            by_language[case.inquiry.language][number] = case

    for cases in by_language.values():
        [column] = engine.run([READ_CLAIMS], [case.inquiry for case in cases.values()])
        for (number, case), found in zip(cases.items(), column.read(Findings), strict=True):
            fields = list(column.signature)
            if isinstance(found, Findings) and system.document_plans != DOCUMENT_PLANS:
                found = _judge_again(engine, system, case.inquiry.language, found, fields)
            if isinstance(found, Problem):
                results[number] = found
            else:
                results[number] = _close_case(case, found, system, options.threshold, fields)
    return [results[number] for number in range(len(answers))]


def checking_system(engine: "Engine", options: SystemOptions) -> System:
    """The system that the options name, if it can say whether a claim is supported."""
    system = engine.catalog.find(options.system)
    schemes.answer_scheme(system, JudgeOptions(scheme="two-way", threshold=options.threshold))
    return system


def _text_problem(answer: Answer) -> Problem | None:
    if not answer.answer.strip():
        return Problem(code="empty_text", message="The answer is empty.")
    if not any(document.text.strip() for document in answer.documents):
        return Problem(code="empty_text", message="The documents are empty.")
    for name, length, limit in (
        ("documents", sum(len(each.text) for each in answer.documents), limits.PREMISE_CHARACTERS),
        ("answer", len(answer.answer), ANSWER_CHARACTERS),
        ("question", len(answer.question or ""), limits.HYPOTHESIS_CHARACTERS),
    ):
        if length > limit:
            message = f"There are {length:,} characters in the {name}; the limit is {limit:,}."
            return Problem(code=f"{name}_too_long", message=f"{message} Check in parts.")
    return None


def _open_case(answer: Answer, language: str | None) -> _Case | Problem:
    # Its parsers take a while to load, and the client imports this module.
    from yueni.check.statements import split_answer

    parts, statements = split_answer(answer.answer)
    if len(parts) > MOST_CLAIMS:
        message = f"The answer has {len(parts):,} sentences; the limit is {MOST_CLAIMS}."
        return Problem(code="answer_too_long", message=f"{message} Check in parts.")
    texts = [document.text for document in answer.documents]
    if language is None:
        sample = " ".join(statement.text for statement in statements)
        detected = (detect_language(text, sample) for text in texts if text.strip())
        language = next((each for each in detected if each != "en"), "en")
    asked = {"documents": texts, "question": answer.question, "statements": statements}
    return _Case(answer, parts, Inquiry(**asked, language=language))


def _judge_again(
    engine: "Engine", system: System, language: str, findings: Findings, fields: list[str]
) -> Findings | Problem:
    """Put the evidence before another system, and add its signature to `fields`."""
    scheme = "three-way" if knows(system, "three-way") else "two-way"
    options = JudgeOptions(system=system.name, scheme=scheme, language=language)
    claims = {place: each for place, each in enumerate(findings.each) if each.is_claim}
    pairs = [
        InputPair(premise=" ".join(e.text for e in each.evidence), hypothesis=each.in_context)
        for each in claims.values()
    ]
    judged = list(findings.each)
    for place, verdict in zip(claims, engine.judge(pairs, options), strict=True):
        if isinstance(verdict, Unjudged):
            return verdict.error
        table = verdict.probabilities or {verdict.label: 1.0}
        entailed, contradicted = table.get(ENTAILMENT, 0.0), table.get(CONTRADICTION, 0.0)
        rest = max(0.0, 1 - entailed - contradicted)
        table = {ENTAILMENT: entailed, NEUTRAL: rest, CONTRADICTION: contradicted}
        opinion = {"probabilities": table, "talk": 0.0, "wrong_words": []}
        judged[place] = judged[place].model_copy(update=opinion)
        fields += stage_fields(verdict.signature)
    score = math.prod(judged[place].probabilities[ENTAILMENT] for place in claims)
    return Findings(each=judged, score=score)


def _close_case(
    case: _Case, findings: Findings, system: System, threshold: float | None, fields: list[str]
) -> CheckResult:
    from yueni.check.claims import checked_claim

    ids = document_ids(case.answer.documents)
    by_place: dict[int | None, Finding] = dict(enumerate(findings.each))
    claims = [
        checked_claim(case.answer.answer, part, by_place.get(part.statement), ids, threshold)
        for part in case.parts
    ]
    if not system.gives_probabilities:
        claims = [claim.model_copy(update={"probabilities": None}) for claim in claims]
    # `accurate` has the same reader, and a signature names what ran.
    name = "default" if system.document_plans == DOCUMENT_PLANS else system.name
    return CheckResult(
        supported=not any(claim.label in (NEUTRAL, CONTRADICTION) for claim in claims),
        score=findings.score if system.gives_probabilities else None,
        claims=claims,
        signature=sign(name, "three-way", threshold, fields),
    )
