"""Checks an answer or summary, claim by claim, against source documents."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from pydantic import Field

from yueni import limits
from yueni.check.reading import Reading, read
from yueni.check.results import CheckResult
from yueni.contracts.documents import GivenDocument, document_ids
from yueni.contracts.judging import JudgeOptions, SystemOptions
from yueni.contracts.readings import Inquiry, Statement
from yueni.engine import LONE_SURROGATE, schemes
from yueni.errors import InvalidInput, TooLarge
from yueni.labels import CONTRADICTION, NEUTRAL
from yueni.plans import System
from yueni.schema import Body, Model
from yueni.signatures import sign
from yueni.systems.documents import DOCUMENT_PLANS
from yueni.text.language import detect_language
from yueni.verdicts import Problem

if TYPE_CHECKING:
    from yueni.check.citations import CitingAnswer
    from yueni.check.follow_up import FollowUp
    from yueni.engine import Engine

MOST_DOCUMENTS = 1_000
MOST_CLAIMS = 500
ANSWER_CHARACTERS = 100_000


class Answer(Model):
    documents: list[GivenDocument] = Field(
        max_length=MOST_DOCUMENTS, description="With none, every claim is unsupported"
    )
    answer: str
    question: str | None = Field(None, description="What was asked; a short answer is read with it")


class CheckRequest(Body, SystemOptions, Answer):
    model_config = Body.model_config


class _Case(NamedTuple):
    answer: Answer
    split: "CitingAnswer"
    inquiry: Inquiry


def check(engine: "Engine", request: CheckRequest) -> CheckResult:
    [result] = check_answers(engine, [request], request)
    if isinstance(result, Problem):
        raise refusal(result)
    return result


def refusal(problem: Problem, where: str = "") -> InvalidInput:
    error = TooLarge if problem.code.endswith("too_long") else InvalidInput
    return error(problem.code, where + problem.message)


def check_answers(
    engine: "Engine", answers: Sequence[Answer], options: SystemOptions, *, citing: bool = True
) -> list[CheckResult | Problem]:
    """Unless `citing`, citations are not looked for."""
    from yueni.check.follow_up import FollowUp

    system = checking_system(engine, options)
    opened = [_text_problem(each) or _open_case(each, options.language, citing) for each in answers]
    results: dict[int, CheckResult | Problem] = {
        number: case for number, case in enumerate(opened) if isinstance(case, Problem)
    }
    cases = {number: case for number, case in enumerate(opened) if isinstance(case, _Case)}

    pending: dict[int, tuple[Reading, FollowUp]] = {}
    readings = read(engine, system, [case.inquiry for case in cases.values()])
    for (number, case), reading in zip(cases.items(), readings, strict=True):
        if isinstance(reading, Problem):
            results[number] = reading
        else:
            follow_up = FollowUp(case.split, case.inquiry, reading.findings, options.threshold)
            pending[number] = reading, follow_up

    asked = [each for _, follow_up in pending.values() for each in follow_up.inquiries]
    answered = iter(read(engine, system, asked))
    for number, (reading, follow_up) in pending.items():
        further = [next(answered) for _ in follow_up.inquiries]
        if problem := next((each for each in further if isinstance(each, Problem)), None):
            results[number] = problem
            continue
        follow_up.take([each.findings for each in further if isinstance(each, Reading)])
        results[number] = _close_case(cases[number], reading, follow_up, system, options.threshold)
    return [results[number] for number in range(len(answers))]


def checking_system(engine: "Engine", options: SystemOptions) -> System:
    """The system that the options name, if it can say whether a claim is supported."""
    system = engine.catalog.find(options.system)
    if not system.claims_plans:
        schemes.answer_scheme(system, JudgeOptions(scheme="two-way", threshold=options.threshold))
    return system


def read_answers(
    engine: "Engine", answers: Sequence[Answer], language: str | None
) -> list[Reading | Problem]:
    """What the reader itself finds in each, for training."""
    opened = [_text_problem(each) or _open_case(each, language, citing=True) for each in answers]
    inquiries = [case.inquiry for case in opened if isinstance(case, _Case)]
    readings = iter(read(engine, engine.catalog.find("default"), inquiries))
    return [next(readings) if isinstance(case, _Case) else case for case in opened]


def answer_language(answer: Answer) -> str | None:
    """The language that a check would read it in, or None if a check would refuse it."""
    case = _text_problem(answer) or _open_case(answer, None, citing=True)
    return case.inquiry.language if isinstance(case, _Case) else None


def _text_problem(answer: Answer) -> Problem | None:
    if not answer.answer.strip():
        return Problem(code="empty_text", message="The answer is empty.")
    for name, texts, limit in (
        ("documents", [each.text for each in answer.documents], limits.PREMISE_CHARACTERS),
        ("answer", [answer.answer], ANSWER_CHARACTERS),
        ("question", [answer.question or ""], limits.HYPOTHESIS_CHARACTERS),
    ):
        if any(map(LONE_SURROGATE.search, texts)):
            message = f"The text of the {name} is not valid Unicode."
            return Problem(code="invalid_text", message=message)
        if (length := sum(map(len, texts))) > limit:
            message = f"There are {length:,} characters in the {name}; the limit is {limit:,}."
            return Problem(code=f"{name}_too_long", message=f"{message} Check in parts.")
    return None


def _open_case(answer: Answer, language: str | None, citing: bool) -> _Case | Problem:
    # Their parsers take a while to load, and the client imports this module.
    from yueni.check.citations import CitingAnswer, split_citing
    from yueni.check.statements import split_answer

    if citing:
        split = split_citing(answer.answer, answer.documents)
    else:
        split = CitingAnswer(*split_answer(answer.answer), references={})
    parts, statements, _ = split
    if len(parts) > MOST_CLAIMS:
        message = f"The answer has {len(parts):,} sentences; the limit is {MOST_CLAIMS}."
        return Problem(code="answer_too_long", message=f"{message} Check in parts.")
    inquiry = Inquiry(
        documents=[document.text for document in answer.documents],
        question=answer.question,
        statements=statements,
        language=language or _detect_language(answer, statements),
    )
    return _Case(answer, split, inquiry)


def _detect_language(answer: Answer, statements: Sequence[Statement]) -> str:
    sample = " ".join(statement.text for statement in statements)
    written = [each.text for each in answer.documents if each.text.strip()] or [answer.answer]
    detected = (detect_language(text, sample) for text in written)
    return next((each for each in detected if each != "en"), "en")


def _close_case(
    case: _Case, reading: Reading, follow_up: "FollowUp", system: System, threshold: float | None
) -> CheckResult:
    from yueni.check.claims import checked_claim

    (findings, fields), text, given = reading, case.answer.answer, case.answer.documents
    documents = [
        each.model_copy(update={"id": id})
        for each, id in zip(given, document_ids(given), strict=True)
    ]
    claims = []
    for part in case.split.parts:
        if (place := part.statement) is None:
            claims.append(checked_claim(text, part, None, documents, threshold))
        else:
            further = follow_up.citations(place), follow_up.contradicting(place)
            finding = findings.each[place]
            claims.append(checked_claim(text, part, finding, documents, threshold, *further))
    if not system.gives_probabilities:
        claims = [claim.model_copy(update={"probabilities": None}) for claim in claims]
    # `accurate` has the same reader, and a signature names what ran.
    is_default = system.document_plans == DOCUMENT_PLANS and not system.claims_plans
    name = "default" if is_default else system.name
    return CheckResult(
        supported=not any(claim.label in (NEUTRAL, CONTRADICTION) for claim in claims),
        score=findings.score if system.gives_probabilities else None,
        claims=claims,
        signature=sign(name, "three-way", threshold, fields),
    )
