"""Checks an answer or summary, claim by claim, against source documents."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from pydantic import Field

from yueni import limits
from yueni.contracts.documents import GivenDocument, document_ids
from yueni.contracts.judging import InputPair, JudgeOptions, Language
from yueni.contracts.readings import Finding, Inquiry, conjoin
from yueni.engine import schemes
from yueni.errors import InvalidInput, TooLarge
from yueni.labels import CONTRADICTION, ENTAILMENT, NEUTRAL, most_probable
from yueni.plans import System, knows
from yueni.schema import Body, Model
from yueni.signatures import sign, stage_fields
from yueni.systems.documents import DOCUMENT_PLANS, WEIGH_CLAIMS
from yueni.text.language import detect_language
from yueni.verdicts import Judgement, Problem, Span, Unjudged

if TYPE_CHECKING:
    from yueni.check.claims import Claim
    from yueni.engine import Engine

NO_CLAIM = "no_claim"
MOST_DOCUMENTS = 1_000
MOST_CLAIMS = 500
ANSWER_CHARACTERS = 100_000


class Answer(Model):
    documents: list[GivenDocument] = Field(min_length=1, max_length=MOST_DOCUMENTS)
    answer: str
    question: str | None = Field(None, description="What was asked; a short answer is read with it")


class CheckOptions(Model):
    system: str = Field("default", max_length=1000, description="What judges the evidence")
    language: Language | None = None
    threshold: float | None = Field(
        None, ge=0, le=1, description="Call a claim supported from this probability upwards"
    )


class CheckRequest(Body, CheckOptions, Answer):
    model_config = Body.model_config


class Evidence(Span):
    document: str


class CheckedClaim(Span):
    label: str = Field(description="`entailment`, `neutral`, `contradiction` or `no_claim`")
    probabilities: dict[str, float] | None = Field(description="Null for no claim or a rule system")
    evidence: list[Evidence] = Field(description="For a neutral claim, what came closest")
    statements: list[str] = Field(description="The claim as it was put to the model")


class CheckResult(Model):
    supported: bool = Field(description="Whether every claim is entailed; true if there is none")
    claims: list[CheckedClaim]
    signature: str


class _Case(NamedTuple):
    answer: Answer
    claims: list["Claim"]
    inquiry: Inquiry


def check(engine: "Engine", request: CheckRequest) -> CheckResult:
    [result] = check_answers(engine, [request], request)
    if isinstance(result, Problem):
        error = TooLarge if result.code.endswith("too_long") else InvalidInput
        raise error(result.code, result.message)
    return result


def check_answers(
    engine: "Engine", answers: Sequence[Answer], options: CheckOptions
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
        [column] = engine.run([WEIGH_CLAIMS], [case.inquiry for case in cases.values()])
        for (number, case), found in zip(cases.items(), column.read(list[Finding]), strict=True):
            fields = list(column.signature)
            if isinstance(found, list) and system.document_plans != DOCUMENT_PLANS:
                found = _judge_again(engine, system, case.inquiry, found, fields)
            if isinstance(found, Problem):
                results[number] = found
            else:
                results[number] = _close_case(case, found, system, options, fields)
    return [results[number] for number in range(len(answers))]


def checking_system(engine: "Engine", options: CheckOptions) -> System:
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
    # Its patterns take a while to compile, and the client imports this module.
    from yueni.check.claims import split_claims

    claims = split_claims(answer.answer, answer.question)
    if len(claims) > MOST_CLAIMS:
        message = f"The answer has {len(claims):,} sentences; the limit is {MOST_CLAIMS}."
        return Problem(code="answer_too_long", message=f"{message} Check in parts.")
    texts = [document.text for document in answer.documents]
    statements = [statement.text for claim in claims for statement in claim.statements]
    if language is None:
        sample = " ".join(statements)
        detected = (detect_language(text, sample) for text in texts if text.strip())
        language = next((each for each in detected if each != "en"), "en")
    return _Case(answer, claims, Inquiry(documents=texts, claims=statements, language=language))


def _judge_again(
    engine: "Engine", system: System, inquiry: Inquiry, findings: list[Finding], fields: list[str]
) -> list[Finding] | Problem:
    """Put the evidence before another system, and add its signature to `fields`."""
    scheme = "three-way" if knows(system, "three-way") else "two-way"
    options = JudgeOptions(system=system.name, scheme=scheme, language=inquiry.language)
    shown = [each.evidence(most_probable(each.probabilities)) for each in findings]
    pairs = [
        InputPair(premise=" ".join(excerpt.text for excerpt in excerpts), hypothesis=claim)
        for excerpts, claim in zip(shown, inquiry.claims, strict=True)
    ]
    judged = []
    for excerpts, verdict in zip(shown, engine.judge(pairs, options), strict=True):
        if isinstance(verdict, Unjudged):
            return verdict.error
        table = verdict.probabilities or {verdict.label: 1.0}
        entailed, contradicted = table.get(ENTAILMENT, 0.0), table.get(CONTRADICTION, 0.0)
        judged.append(Finding.of(entailed, contradicted, support=excerpts, conflict=excerpts))
        fields += stage_fields(verdict.signature)
    return judged


def _close_case(
    case: _Case, findings: list[Finding], system: System, options: CheckOptions, fields: list[str]
) -> CheckResult:
    ids = document_ids(case.answer.documents)
    waiting = iter(findings)
    checked = []
    for claim in case.claims:
        label, probabilities, excerpts = NO_CLAIM, None, []
        if claim.statements:
            own = zip(claim.statements, waiting, strict=False)
            finding = conjoin([found.denied() if said.denied else found for said, found in own])
            label = _label(finding, options.threshold)
            probabilities = finding.probabilities if system.gives_probabilities else None
            excerpts = finding.evidence(label)
        checked.append(
            CheckedClaim(
                **vars(Span.of(case.answer.answer, claim.start, claim.end)),
                label=label,
                probabilities=probabilities,
                evidence=[
                    Evidence(**{**vars(each), "document": ids[each.document]}) for each in excerpts
                ],
                statements=[str(statement) for statement in claim.statements],
            )
        )
    return CheckResult(
        supported=not any(claim.label in (NEUTRAL, CONTRADICTION) for claim in checked),
        claims=checked,
        signature=sign(system.name, "three-way", options.threshold, fields),
    )


def _label(finding: Finding, threshold: float | None) -> str:
    label = most_probable(finding.probabilities)
    if threshold is None:
        return label
    judgement = Judgement(label=label, probabilities=finding.probabilities)
    return schemes.apply_threshold(judgement, threshold).label
