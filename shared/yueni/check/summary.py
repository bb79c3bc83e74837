"""What a whole file of checked answers comes to, with or without labels."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator

from pydantic import Field

from yueni.check.results import NO_CLAIM, CheckResult
from yueni.labels import CONTRADICTION, ENTAILMENT, NEUTRAL
from yueni.schema import Model
from yueni.scoring.labels import share
from yueni.scoring.scores import excerpt

WORST_ANSWERS = 10


class WorstAnswer(Model):
    id: str
    score: float | None
    claim: str = Field(description="Its weakest claim; a long one ends in …")
    label: str


class CheckSummary(Model):
    answers: int
    supported: int = Field(description="Those with no claims included")
    supported_share: float = Field(description="Of all answers, so an error counts as unsupported")
    no_claims: int
    errors: int
    claims: dict[str, int] = Field(description="How many have each label")
    worst: list[WorstAnswer] = Field(description="The unsupported answers with the lowest scores")


def summarise(results: Iterable[tuple[str, CheckResult | None]]) -> CheckSummary:
    """From each answer's id and result, which is None after an error."""
    outcomes: Counter[str] = Counter()
    claims = Counter(dict.fromkeys((ENTAILMENT, NEUTRAL, CONTRADICTION, NO_CLAIM), 0))

    def unsupported() -> Iterator[WorstAnswer]:
        for id, result in results:
            outcomes["error" if result is None else result.outcome] += 1
            if result is not None:
                claims.update(claim.label for claim in result.claims)
                if result.outcome == "unsupported":
                    yield _described(id, result)

    worst = heapq.nsmallest(WORST_ANSWERS, unsupported(), key=lambda each: each.score or 0)
    supported = outcomes["supported"] + outcomes["no_claims"]
    return CheckSummary(
        answers=outcomes.total(),
        supported=supported,
        supported_share=share(supported, outcomes.total()),
        no_claims=outcomes["no_claims"],
        errors=outcomes["error"],
        claims=claims,
        worst=worst,
    )


def _described(id: str, result: CheckResult) -> WorstAnswer:
    flagged = (claim for claim in result.claims if claim.label not in (ENTAILMENT, NO_CLAIM))
    weakest = min(flagged, key=lambda claim: (claim.probabilities or {}).get(ENTAILMENT, 0))
    return WorstAnswer(id=id, score=result.score, claim=excerpt(weakest.text), label=weakest.label)
