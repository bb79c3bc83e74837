"""Judges with a head that a user trained."""

from yueni.contracts.heads import Cues, Observation
from yueni.errors import InvalidInput
from yueni.labels import LABELS, most_probable, scheme_of
from yueni.verdicts import Judgement
from yueni_classification.adapted import AdaptedHead
from yueni_classification.descriptions import Description


def run(
    observations: list[Observation], cues: list[Cues], *, weights: AdaptedHead, explain: bool
) -> list[Judgement]:
    rows = list(map(Description.of, observations, cues))
    if not weights.can_read(rows[0]):
        raise InvalidInput(
            "model_mismatch",
            f"The trained system was not fitted on what {observations[0].model} gives. "
            "Configure the model that it names, or train it again.",
        )
    scheme = scheme_of(weights.labels)
    unseen = dict.fromkeys(LABELS[scheme] if scheme else (), 0.0)
    return [
        _judge(
            unseen | dict(zip(weights.labels, estimates, strict=True)), observation, row, explain
        )
        for observation, row, estimates in zip(
            observations, rows, weights.probabilities(rows).tolist(), strict=True
        )
    ]


def _judge(
    probabilities: dict[str, float], observation: Observation, row: Description, explain: bool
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
        explanation={"features": {**own, **row.cues}} if explain else None,
    )
