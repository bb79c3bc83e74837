"""Judges named features with a trained classifier."""

from yueni.contracts.features import Features
from yueni.labels import LABELS, most_probable, scheme_of
from yueni.verdicts import Judgement
from yueni_classification.classifier import Classifier


def run(rows: list[Features], *, weights: Classifier, explain: bool) -> list[Judgement]:
    scheme = scheme_of(weights.labels)
    # A label of the scheme that training never saw is still listed.
    unseen = dict.fromkeys(LABELS[scheme] if scheme else (), 0.0)
    judgements = []
    for row, estimates in zip(rows, weights.probabilities(rows).tolist(), strict=True):
        probabilities = unseen | dict(zip(weights.labels, estimates, strict=True))
        judgements.append(
            Judgement(
                label=most_probable(probabilities),
                probabilities=probabilities,
                explanation={"features": {name: row.values[name] for name in weights.features}}
                if explain
                else None,
            )
        )
    return judgements
