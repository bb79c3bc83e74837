"""Checks an answer while it is written. The caller carries the state, so any gateway can go on."""

from typing import TYPE_CHECKING, TypeVar

from pydantic import Field

from yueni.check import (
    ANSWER_CHARACTERS,
    MOST_CLAIMS,
    Answer,
    CheckRequest,
    checking_system,
    refusal,
)
from yueni.check.batches import check_in_turn
from yueni.check.results import CheckedClaim
from yueni.errors import TooLarge
from yueni.schema import Body, Model
from yueni.verdicts import Problem, Span

if TYPE_CHECKING:
    from yueni.engine import Engine

AnySpan = TypeVar("AnySpan", bound=Span)


class StreamState(Body):
    context: str = Field(
        "",
        max_length=ANSWER_CHARACTERS,
        description="The last sentence that was checked, below all that it stands under",
    )
    pending: str = Field("", description="The text that has not been checked yet")
    offset: int = Field(0, ge=0, description="Where `pending` begins in the whole answer")


class StreamRequest(CheckRequest):
    answer: str = Field(description="What has been written since the request before")
    state: StreamState = Field(StreamState(), description="As the request before returned it")
    last: bool = Field(False, description="Whether the answer ends here")


class StreamResult(Model):
    claims: list[CheckedClaim] = Field(description="Those that ended, placed in the whole answer")
    state: StreamState


def check_piece(engine: "Engine", request: StreamRequest) -> StreamResult:
    # Its parsers take a while to load, and the client imports this module.
    from yueni.check.unfinished import context_after, finished_stretches

    checking_system(engine, request)
    context, offset = request.state.context, request.state.offset
    pending = request.state.pending + request.answer
    _require_within(len(pending), ANSWER_CHARACTERS, "characters")
    stretches = finished_stretches(context, pending, request.documents, last=request.last)
    _require_within(len(stretches), MOST_CLAIMS, "sentences")

    # Each is read on its own, so that no verdict depends on how the answer was cut into pieces.
    answers, places = [], []
    for stretch in stretches:
        text = context + stretch
        answers.append(Answer(documents=request.documents, answer=text, question=request.question))
        places.append((len(context), offset - len(context)))
        context, offset = context_after(text, request.documents), offset + len(stretch)

    claims = []
    for (first, shift), result in zip(places, check_in_turn(engine, answers, request), strict=True):
        if isinstance(result, Problem):
            raise refusal(result)
        for claim in result.claims:
            if claim.end > first:
                spans = [_placed(span, first, shift) for span in claim.spans if span.end > first]
                claims.append(_placed(claim, first, shift).model_copy(update={"spans": spans}))
    pending = pending[offset - request.state.offset :]
    return StreamResult(
        claims=claims, state=StreamState(context=context, pending=pending, offset=offset)
    )


def _placed(span: AnySpan, first: int, shift: int) -> AnySpan:
    """In the whole answer, and without what lies before `first`, which is only context."""
    start = max(span.start, first)
    text = span.text[start - span.start :]
    return span.model_copy(update={"start": start + shift, "end": span.end + shift, "text": text})


def _require_within(count: int, limit: int, what: str) -> None:
    if count > limit:
        message = f"{count:,} {what} wait to be checked; the limit is {limit:,}."
        raise TooLarge("answer_too_long", f"{message} Check in parts.")
