"""Checks the same statements against each document on its own."""

from typing import TYPE_CHECKING

from pydantic import Field

from yueni.check import (
    ANSWER_CHARACTERS,
    MOST_DOCUMENTS,
    Answer,
    CheckRequest,
    check_answers,
    refusal,
)
from yueni.check.results import DocumentResult, EachResult
from yueni.contracts.documents import GivenDocument, document_ids
from yueni.errors import TooLarge
from yueni.verdicts import Problem

if TYPE_CHECKING:
    from yueni.engine import Engine

MOST_CHARACTERS = 20_000_000
MOST_VERDICTS = 10_000
_DOCUMENTS_AT_ONCE = 4


class EachRequest(CheckRequest):
    documents: list[GivenDocument] = Field(min_length=1, max_length=MOST_DOCUMENTS)


def check_each(engine: "Engine", request: EachRequest) -> EachResult:
    _require_within_limits(request)
    ids = document_ids(request.documents)
    answers = [
        Answer(
            documents=[document.model_copy(update={"id": id})],
            answer=request.answer,
            question=request.question,
        )
        for id, document in zip(ids, request.documents, strict=True)
    ]
    results: list[DocumentResult] = []
    for start in range(0, len(answers), _DOCUMENTS_AT_ONCE):
        batch = answers[start : start + _DOCUMENTS_AT_ONCE]
        for result in check_answers(engine, batch, request, citing=False):
            id = ids[len(results)]
            if isinstance(result, Problem):
                raise refusal(result, f"For document {id!r}: ")
            results.append(DocumentResult(document=id, **vars(result)))
    return EachResult(supported=all(results), documents=results)


def _require_within_limits(request: EachRequest) -> None:
    from yueni.check.statements import split_answer

    _, statements = split_answer(request.answer[:ANSWER_CHARACTERS])
    for what, count, limit in (
        ("characters", sum(len(each.text) for each in request.documents), MOST_CHARACTERS),
        ("verdicts to give", len(statements) * len(request.documents), MOST_VERDICTS),
    ):
        if count > limit:
            message = f"These documents make {count:,} {what}; the limit is {limit:,}."
            raise TooLarge("documents_too_long", f"{message} Check in parts.")
