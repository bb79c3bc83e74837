"""Finds the constructions of a premise that take part in an inference (Toledo et al.)."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from yueni.contracts.annotations import AnnotateRequest, AnnotateResult
from yueni.contracts.judging import InputPair
from yueni.errors import InvalidInput
from yueni.plans import Step
from yueni.systems.proof import PARSE
from yueni.text.language import detect_language
from yueni.verdicts import Pair, Problem

if TYPE_CHECKING:
    from yueni.engine import Engine, PairLike

ANNOTATE = Step("proof.annotate", (PARSE,))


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
