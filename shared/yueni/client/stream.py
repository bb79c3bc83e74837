"""Gathers an answer's pieces, and has them checked whenever a sentence may have ended."""

import re

from yueni.check.results import CheckedClaim
from yueni.check.streaming import StreamRequest, StreamResult, StreamState
from yueni.client.transport import Transport
from yueni.errors import InvalidInput

# This only spares requests. Whether a sentence did end is decided where it is checked.
_MAY_END = re.compile(r"[.!?…。｡．！？\n\])］）】」』](?=(\s?\n|[\W_]{0,40}\w[!-~]{0,80}[^!-~]))")
_LOOK_BACK = 128
# More than this waits only in a long thought, program or JSON. That is sent again only when it has
# grown by a share, so that the time stays in proportion to its length.
_LONG_WAIT, _GROWTH = 2_000, 1 / 8


class Stream:
    def __init__(self, transport: Transport, template: StreamRequest) -> None:
        self._transport, self._template = transport, template
        self._state = StreamState()
        self._unsent = self._recent = ""
        self._may_have_ended = False

    def add(self, piece: str | None) -> bool:
        """Whether it is time to `check`. Chat libraries give None for a piece with no text."""
        if not isinstance(piece, str | None):
            message = f"A piece of an answer must be a string, not {type(piece).__name__}."
            raise InvalidInput("invalid_request", f"{message} Pass its text.")
        seen, text = len(self._recent), self._recent + (piece or "")
        self._may_have_ended |= any(end.end(1) > seen for end in _MAY_END.finditer(text))
        self._recent = text[-_LOOK_BACK:]
        self._unsent += piece or ""
        waiting = len(self._state.pending)
        has_grown = waiting < _LONG_WAIT or len(self._unsent) >= _GROWTH * waiting
        return self._may_have_ended and has_grown

    def check(self, *, last: bool = False) -> list[CheckedClaim]:
        news = {"answer": self._unsent, "state": self._state, "last": last}
        request = self._template.model_copy(update=news)
        result = self._transport.ask("check/stream", request, StreamResult)
        self._state, self._unsent, self._may_have_ended = result.state, "", False
        return result.claims
