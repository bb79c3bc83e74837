"""The little that scoring needs of a verdict, which a run file can give too."""

from collections.abc import Mapping
from typing import NamedTuple

from yueni.labels import ENTAILMENT, Scheme, coarsen, coarsen_probabilities
from yueni.verdicts import Unjudged, Verdict


class Prediction(NamedTuple):
    # None if the pair could not be judged.
    label: str | None
    confidence: float | None = None
    probabilities: Mapping[str, float] | None = None
    strength: float | None = None

    @classmethod
    def of(cls, result: Verdict | Unjudged) -> "Prediction":
        if isinstance(result, Unjudged):
            return cls(None)
        return cls(result.label, result.confidence, result.probabilities, result.strength)

    def coarsened(self, scheme: Scheme | None) -> "Prediction":
        if scheme is None or self.label is None:
            return self
        label = coarsen(self.label, scheme)
        if not self.probabilities:
            return self if label == self.label else self._replace(label=label)
        probabilities = coarsen_probabilities(self.probabilities, scheme)
        return Prediction(label, probabilities[label], probabilities)

    @property
    def sureness(self) -> float:
        """From 0 to 1, how firmly the label is held, whether or not there are probabilities."""
        if self.confidence is not None:
            return self.confidence
        return 1.0 if self.strength is None else self._towards_entailment(self.strength)

    @property
    def support(self) -> float | None:
        """From 0 to 1, for ranking by entailment."""
        if self.label is None:
            return None
        if self.probabilities:
            return coarsen_probabilities(self.probabilities, "two-way")[ENTAILMENT]
        return self._towards_entailment(self.sureness)

    def _towards_entailment(self, score: float) -> float:
        return score if is_entailment(self.label) else 1 - score


def is_entailment(label: str | None) -> bool:
    return label is not None and coarsen(label, "two-way") == ENTAILMENT
