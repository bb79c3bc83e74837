"""A trained classifier as plain data. Predicting needs numpy alone."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from pydantic import Field, model_validator

from yueni.contracts.features import Features
from yueni.errors import InvalidInput
from yueni.schema import Model
from yueni_classification.arrays import Floats, Vector, normalise, require
from yueni_classification.bayes import BayesNetwork, GaussianBayes
from yueni_classification.cross_validation import MOST_LABELS
from yueni_classification.linear import Linear
from yueni_classification.neighbours import Neighbours
from yueni_classification.trees import Boosting, Forest

Estimator = Neighbours | Forest | BayesNetwork | GaussianBayes | Linear | Boosting


class Classifier(Model):
    features: list[str] = Field(min_length=1)
    labels: list[str] = Field(min_length=2, max_length=MOST_LABELS)
    estimator: Estimator = Field(discriminator="kind")
    # Each label's probability is scaled by its factor, so the label given is always the likeliest.
    factors: Vector

    @model_validator(mode="after")
    def _check_shape(self) -> Self:
        for names in (self.features, self.labels):
            require(len(set(names)) == len(names), "no name twice")
        require(len(self.factors) == len(self.labels), "a factor for each label")
        self.estimator.check_shape(len(self.features), len(self.labels))
        return self

    def probabilities(self, rows: Sequence[Features]) -> Floats:
        if missing := set(self.features) - rows[0].values.keys():
            raise _damaged(f"its settings do not give the feature {min(missing)!r:.80}")
        with np.errstate(all="ignore"):
            estimates = self.estimator.probabilities(as_matrix(rows, self.features))
            probabilities = normalise(estimates * self.factors)
        if not (probabilities >= 0).all():
            raise _damaged("they give no probabilities")
        return probabilities


def as_matrix(rows: Sequence[Features], names: Sequence[str]) -> Floats:
    return np.array([[row.values[name] for name in names] for row in rows], dtype=np.float64)


def _damaged(cause: str) -> InvalidInput:
    return InvalidInput(
        "invalid_system", f"The trained system's weights are damaged: {cause}. Train it again."
    )
