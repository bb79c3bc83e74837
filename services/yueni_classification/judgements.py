"""A head's probabilities as a judgement that shows what the head saw."""

from collections.abc import Mapping

from yueni.contracts.heads import Observation
from yueni.labels import most_probable
from yueni.verdicts import Judgement


def head_judgement(
    probabilities: dict[str, float],
    observation: Observation,
    features: Mapping[str, float],
    *,
    explain: bool,
) -> Judgement:
    own = {
        f"{prefix}_{label}": probability
        for prefix, inference in zip(("model", "converse"), observation.inferences, strict=False)
        for label, probability in inference.probabilities.items()
    }
    return Judgement(
        label=most_probable(probabilities),
        probabilities=probabilities,
        evidence=observation.evidence,
        explanation={"features": {**own, **features}} if explain else None,
    )
