"""What a search asks of the lexical service, and its answer."""

from typing import NamedTuple

from yueni.schema import Model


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


class Retrieved(Model):
    # For each hypothesis, best first.
    candidates: list[list[Candidate]]
