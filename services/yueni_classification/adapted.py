"""A head for any label set, on the frozen cross-encoder.

Kernel regression reads the hidden states. A logistic regression then weighs its held-out scores
against the model's own odds, so with few pairs the head falls back on what the model knows.
"""

from collections.abc import Sequence
from typing import Self

import numpy as np
from pydantic import model_validator

from yueni.schema import Model
from yueni_classification.arrays import Floats, require, softmax
from yueni_classification.cross_validation import assign_folds, number_labels
from yueni_classification.descriptions import Description, Inputs
from yueni_classification.kernel import (
    MOST_LANDMARKS,
    KernelRidge,
    choose_landmarks,
    fit_kernel_ridge,
)
from yueni_classification.linear import Linear, fit_logistic

_FOLDS = 5


class AdaptedHead(Model):
    labels: list[str]
    cues: list[str]
    kernel: KernelRidge
    blend: Linear

    @model_validator(mode="after")
    def _check_shape(self) -> Self:
        labels = len(self.labels)
        require(self.kernel.coefficients.shape[1] == labels, "a kernel score for each label")
        self.blend.check_shape(labels + self._odds, labels)
        return self

    @property
    def _odds(self) -> int:
        return int(self.blend.coefficients.shape[1]) - len(self.labels)

    def can_read(self, row: Description) -> bool:
        width = len(row.odds) + len(self.cues) + len(row.states)
        fits = width == len(self.kernel.landmarks.centre) and len(row.odds) == self._odds
        return fits and row.cues.keys() >= set(self.cues)

    def scores(self, rows: Sequence[Description]) -> Floats:
        inputs = Inputs.of(rows, self.cues)
        return self.blend.scores(np.hstack([self.kernel.scores(inputs), inputs.odds]))

    def probabilities(self, rows: Sequence[Description]) -> Floats:
        return softmax(self.scores(rows))


def fit_adapted_head(
    rows: list[Description],
    labels: list[str],
    cues: list[str],
    *,
    seed: int,
    landmarks: int = MOST_LANDMARKS,
) -> tuple[AdaptedHead, list[str]]:
    """The head, and each pair's label from fits on the other folds."""
    names, targets = number_labels(labels)
    inputs = Inputs.of(rows, cues)
    folds = assign_folds(targets, _FOLDS, seed)
    kernel, scores = fit_kernel_ridge(
        inputs, targets, folds, choose_landmarks(inputs, landmarks, seed)
    )
    own_values = np.hstack([scores[folds, np.arange(len(rows))], inputs.odds])
    held_out = np.empty_like(targets)
    for fold, fold_scores in enumerate(scores):
        held, values = folds == fold, np.hstack([fold_scores, inputs.odds])
        blend = fit_logistic(values[~held], targets[~held])
        held_out[held] = blend.scores(values[held]).argmax(axis=1)
    blend = fit_logistic(own_values, targets)
    head = AdaptedHead(labels=names, cues=cues, kernel=kernel, blend=blend)
    return head, [names[index] for index in held_out]
