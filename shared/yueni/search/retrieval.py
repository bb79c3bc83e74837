"""Asks the lexical service which sentences are worth judging against a hypothesis."""

from typing import TYPE_CHECKING

from yueni.contracts.retrieval import Candidate, Query, Retrieved
from yueni.errors import TooLarge, YueniError
from yueni.plans import ROWS, Step
from yueni.text.normalization import pieces
from yueni.text.sentences import split_sentences

if TYPE_CHECKING:
    from yueni.engine import Engine

MOST_SENTENCES = 250_000
_PIECE_CHARACTERS = 100_000
_USUAL_ENDS = "\n\r\f\v\x85\u2028\u2029.!?…。｡．！？"


def split_within_limit(texts: list[str]) -> list[list[tuple[int, int]]]:
    """The sentences of each text. Too many are refused once the limit is reached, not after."""
    if sum(text.count(end) for text in texts for end in _USUAL_ENDS) > MOST_SENTENCES:
        # A text is split whole or not at all, so the count is taken on pieces of it.
        count = 0
        for text in texts:
            for start, piece in pieces(text, _PIECE_CHARACTERS):
                # The cut before a piece may have made two sentences of one.
                count += len(split_sentences(piece)) - bool(start)
                _require_within_limit(count)
    return [split_sentences(text) for text in texts]


def _require_within_limit(sentences: int) -> None:
    if sentences > MOST_SENTENCES:
        raise TooLarge(
            "too_many_sentences",
            f"The documents hold too many sentences; the limit is {MOST_SENTENCES:,}. "
            "Search them in parts.",
        )


def retrieve(engine: "Engine", query: Query) -> list[list[Candidate]]:
    _require_within_limit(sum(map(len, query.documents)))
    [column] = engine.run([Step("lexical.retrieve", (ROWS,))], [query])
    [retrieved] = column.read(Retrieved)
    if not isinstance(retrieved, Retrieved):
        raise YueniError(retrieved.code, retrieved.message)
    return retrieved.candidates
