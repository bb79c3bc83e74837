"""Asks the lexical service which sentences are worth judging against a hypothesis."""

from typing import TYPE_CHECKING

from yueni.contracts.retrieval import Candidate, Query, Retrieved
from yueni.errors import TooLarge, YueniError
from yueni.plans import ROWS, Step

if TYPE_CHECKING:
    from yueni.engine import Engine

MOST_SENTENCES = 250_000


def retrieve(engine: "Engine", query: Query) -> list[list[Candidate]]:
    sentences = sum(map(len, query.documents))
    if sentences > MOST_SENTENCES:
        raise TooLarge(
            "too_many_sentences",
            f"The documents hold {sentences:,} sentences; the limit is {MOST_SENTENCES:,}. "
            "Search them in parts.",
        )
    [column] = engine.run([Step("lexical.retrieve", (ROWS,))], [query])
    [retrieved] = column.read(Retrieved)
    if not isinstance(retrieved, Retrieved):
        raise YueniError(retrieved.code, retrieved.message)
    return retrieved.candidates
