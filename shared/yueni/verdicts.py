"""Pairs, and what is said about them."""

from pydantic import Field, JsonValue

from yueni.labels import ENTAILMENT, coarsen
from yueni.schema import Model, optional_field


class Pair(Model):
    """What the first stages of a system receive. All pairs of one batch share a language."""

    premise: str
    hypothesis: str
    language: str


class Span(Model):
    """A stretch of the caller's own text, in Unicode code points."""

    start: int
    end: int
    text: str

    @classmethod
    def of(cls, source: str, start: int, end: int) -> "Span":
        return cls(start=start, end=end, text=source[start:end])


class Problem(Model):
    code: str
    message: str


class Vote(Model):
    system: str
    label: str
    confidence: float | None
    probabilities: dict[str, float] | None
    explanation: dict[str, JsonValue] | None = optional_field()


class Judgement(Model):
    """What the last stage of a system returns, in the system's own scheme."""

    label: str
    probabilities: dict[str, float] | None = optional_field()
    # For rules, which have no probabilities: how far towards entailment, from 0 to 1.
    strength: float | None = optional_field()
    votes: list[Vote] | None = optional_field()
    evidence: list[Span] | None = optional_field()
    explanation: dict[str, JsonValue] | None = optional_field()

    @property
    def confidence(self) -> float | None:
        return self.probabilities[self.label] if self.probabilities else None

    @property
    def support(self) -> float:
        return _support(self)


class Verdict(Model):
    id: str
    label: str
    confidence: float | None = Field(description="The label's probability; null for rule systems")
    probabilities: dict[str, float] | None
    language: str
    system: str
    signature: str = Field(description="Everything that moves the result")
    strength: float | None = optional_field(
        "Rule systems only: a score from 0 to 1 for ranking by entailment, not a probability"
    )
    votes: list[Vote] | None = optional_field("Each member's answer, if systems were combined")
    evidence: list[Span] | None = optional_field("The parts of the premise that decided")
    explanation: dict[str, JsonValue] | None = optional_field("Given on request")

    @property
    def support(self) -> float:
        """From 0 to 1, for ranking pairs by entailment whichever system judged them."""
        return _support(self)


class Unjudged(Model):
    """Stands in the place of a result that could not be had."""

    id: str
    error: Problem


def _support(answer: Judgement | Verdict) -> float:
    if answer.strength is not None and not answer.probabilities:
        return answer.strength
    table = answer.probabilities or {answer.label: 1.0}
    return sum((p for label, p in table.items() if coarsen(label, "two-way") == ENTAILMENT), 0.0)
