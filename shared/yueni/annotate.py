"""Finds the constructions of a premise that take part in an inference (Toledo et al.)."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from yueni import limits
from yueni.errors import InvalidInput
from yueni.judging import InputPair, Language
from yueni.language import detect_language
from yueni.model import Model, Request
from yueni.plans import ROWS, Step
from yueni.verdicts import Pair, Problem, Span

if TYPE_CHECKING:
    from yueni.engine import Engine, PairLike

Phenomenon = Literal["RMOD", "APP", "CONJ"]
ConstructionType = Literal["r_modification", "apposition", "title", "rel_clause", "conjunction"]

PARSE = Step("proof.parse", (ROWS,))
ANNOTATE = Step("proof.annotate", (PARSE,))


class AnnotateRequest(Request):
    premise: str = Field(max_length=limits.PREMISE_CHARACTERS)
    hypothesis: str = Field(max_length=limits.HYPOTHESIS_CHARACTERS)
    language: Language | None = None


class Annotation(Model):
    phenomenon: Phenomenon
    type: ConstructionType
    construction_id: int = Field(description="Counts from 1 within the pair")
    premise: Span = Field(description="The whole construction")
    hypothesis: Span = Field(description="What the construction yields: its `reference_to`")
    parts: dict[str, Span] = Field(
        description="In the premise: `modifier` and `modifiee`, `title` and `name`, "
        "`head` and `clause`, or `E1`, `E2` and so on"
    )


class AnnotateResult(Model):
    annotations: list[Annotation]


def annotate(engine: "Engine", request: AnnotateRequest) -> AnnotateResult:
    pair = InputPair(premise=request.premise, hypothesis=request.hypothesis)
    [result] = annotate_pairs(engine, [pair], request.language)
    if isinstance(result, Problem):
        raise InvalidInput(result.code, result.message)
    return result


def annotate_pairs(
    engine: "Engine", pairs: Sequence["PairLike"], language: str | None = None
) -> list[AnnotateResult | Problem]:
    from yueni.engine import text_problem

    problems = [text_problem(pair) or _language_problem(pair, language) for pair in pairs]
    rows = [
        Pair(premise=pair.premise, hypothesis=pair.hypothesis, language="en")
        for pair, problem in zip(pairs, problems, strict=True)
        if problem is None
    ]
    results = iter(engine.run([ANNOTATE], rows)[0].read(AnnotateResult) if rows else [])
    return [problem or next(results) for problem in problems]


def _language_problem(pair: "PairLike", stated: str | None) -> Problem | None:
    language = stated or detect_language(pair.premise, pair.hypothesis)
    if language == "en":
        return None
    return Problem(
        code="unsupported_language",
        message=f"Annotation takes English, and this pair is in {language}. "
        "If the language was misjudged, state it with the `language` option.",
    )
