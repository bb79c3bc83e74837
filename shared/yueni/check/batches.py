"""Checks many answers in one request."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pydantic import Field

from yueni.check import Answer, check_answers
from yueni.check.results import CheckResult
from yueni.contracts.judging import Id, SystemOptions
from yueni.schema import Body, Model, Request
from yueni.verdicts import Problem, Unjudged

if TYPE_CHECKING:
    from yueni.engine import Engine

MOST_ANSWERS = 100
# Enough to give every core work, and few enough for a stage's time limit.
_ANSWERS_AT_ONCE = 8


class InputAnswer(Request, Answer):
    model_config = Request.model_config

    id: Id | None = None


class CheckBatchRequest(Body, SystemOptions):
    answers: list[InputAnswer] = Field(max_length=MOST_ANSWERS)


class CheckedAnswer(CheckResult):
    id: str = Field(description="Yours, or the answer's position, from 1")


class Unchecked(Unjudged):
    """False, so that an answer with an error never passes for a supported one."""

    def __bool__(self) -> bool:
        return False


class CheckBatchResult(Model):
    results: list[CheckedAnswer | Unchecked]


def check_batch(engine: "Engine", request: CheckBatchRequest) -> CheckBatchResult:
    results: list[CheckedAnswer | Unchecked] = []
    found = check_in_turn(engine, request.answers, request)
    for number, (answer, result) in enumerate(zip(request.answers, found, strict=True), 1):
        id = str(number) if answer.id is None else answer.id
        if isinstance(result, Problem):
            results.append(Unchecked(id=id, error=result))
        else:
            results.append(CheckedAnswer(id=id, **vars(result)))
    return CheckBatchResult(results=results)


def check_in_turn(
    engine: "Engine", answers: Sequence[Answer], options: SystemOptions
) -> Iterator[CheckResult | Problem]:
    for start in range(0, len(answers), _ANSWERS_AT_ONCE):
        yield from check_answers(engine, answers[start : start + _ANSWERS_AT_ONCE], options)
