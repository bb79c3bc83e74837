"""What passes between the services when an answer is read against documents."""

from typing import NamedTuple

from yueni.labels import ENTAILMENT
from yueni.schema import Model
from yueni.verdicts import Span


class Statement(NamedTuple):
    """A sentence of an answer, without its markup."""

    text: str
    kind: str
    # The number of the heading, lead-in or item that it stands under.
    parent: int | None


class Inquiry(Model):
    """Statements that share their documents, which so cross the queue once."""

    documents: list[str]
    question: str | None = None
    statements: list[Statement]
    language: str


class Excerpt(Span):
    # Its document's place in the inquiry.
    document: int


class WrongWords(NamedTuple):
    start: int
    end: int
    label: str


class Finding(Model):
    """What the reader says of one statement."""

    # The statement as it was read, and the question, headings and items that it was read under.
    text: str
    frame: list[str]
    # Of entailment, neutral and contradiction. What claims nothing counts as entailed here.
    probabilities: dict[str, float]
    # The probability that it claims nothing, if it is not wrong.
    talk: float
    evidence: list[Excerpt]
    # The stretches of `text` that are most to blame, if it is wrong.
    wrong_words: list[WrongWords]

    @property
    def is_claim(self) -> bool:
        return self.talk <= 0.5 or self.probabilities[ENTAILMENT] <= 0.5

    @property
    def in_context(self) -> str:
        titles = (each if each.endswith(tuple(".?!:。")) else f"{each}:" for each in self.frame)
        return " ".join([*titles, self.text])


class Findings(Model):
    each: list[Finding]
    # The probability that none of them is wrong.
    score: float
