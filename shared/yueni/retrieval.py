"""Asks the lexical service which sentences are worth judging against a hypothesis."""

from typing import TYPE_CHECKING, NamedTuple

from yueni.errors import TooLarge, YueniError
from yueni.model import Model
from yueni.plans import ROWS, Step

if TYPE_CHECKING:
    from yueni.engine import Engine

MOST_SENTENCES = 250_000


class Query(Model):
    # The sentences of each document.
    documents: list[list[str]]
    hypotheses: list[str]
    # How many candidates each hypothesis gets. Copies of a candidate come with it, uncounted.
    candidates: int
    # Whether a sentence is also found by the words of those before it.
    context: bool


class Candidate(NamedTuple):
    document: int
    sentence: int
    # How many of the sentences before it to read it with.
    context: int


class Ranking(Model):
    # For each hypothesis, best first.
    candidates: list[list[Candidate]]


def retrieve(engine: "Engine", query: Query) -> list[list[Candidate]]:
    sentences = sum(map(len, query.documents))
    if sentences > MOST_SENTENCES:
        raise TooLarge(
            "too_many_sentences",
            f"The documents hold {sentences:,} sentences; the limit is {MOST_SENTENCES:,}. "
            "Search them in parts.",
        )
    [column] = engine.run([Step("lexical.retrieve", (ROWS,))], [query])
    [ranking] = column.read(Ranking)
    if not isinstance(ranking, Ranking):
        raise YueniError(ranking.code, ranking.message)
    return ranking.candidates
