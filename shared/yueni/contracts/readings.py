"""What passes between the services when claims are judged against documents."""

from collections.abc import Sequence

from yueni.labels import CONTRADICTION, ENTAILMENT, NEUTRAL
from yueni.schema import Model
from yueni.verdicts import Span


class Inquiry(Model):
    """Claims that share their documents, which so cross the queue once."""

    documents: list[str]
    claims: list[str]
    language: str


class Excerpt(Span):
    # Its document's place in the inquiry.
    document: int


class Reading(Model):
    """What the neural service found out about one claim."""

    language: str
    features: dict[str, float]
    # The sentences that come closest to supporting it, and to contradicting it.
    support: list[Excerpt]
    conflict: list[Excerpt]


class Finding(Model):
    probabilities: dict[str, float]
    support: list[Excerpt]
    conflict: list[Excerpt]

    @classmethod
    def of(
        cls, entailed: float, contradicted: float, support: list[Excerpt], conflict: list[Excerpt]
    ) -> "Finding":
        rest = max(0.0, 1 - entailed - contradicted)
        probabilities = {ENTAILMENT: entailed, NEUTRAL: rest, CONTRADICTION: contradicted}
        return cls(probabilities=probabilities, support=support, conflict=conflict)

    def evidence(self, label: str) -> list[Excerpt]:
        return self.conflict if label == CONTRADICTION else self.support

    def denied(self) -> "Finding":
        """The finding on the opposite claim."""
        table = self.probabilities
        return Finding.of(table[CONTRADICTION], table[ENTAILMENT], self.conflict, self.support)


def conjoin(findings: Sequence[Finding]) -> Finding:
    """The finding on several claims made together, which are as good as the weakest."""
    worst = max(findings, key=lambda each: each.probabilities[CONTRADICTION])
    support = {excerpt for each in findings for excerpt in each.support}
    return Finding.of(
        min(each.probabilities[ENTAILMENT] for each in findings),
        worst.probabilities[CONTRADICTION],
        sorted(support, key=lambda excerpt: (excerpt.document, excerpt.start)),
        worst.conflict,
    )
