"""Linear models: logistic regression, and a support vector machine with calibrated scores.

Here and in the other classifiers, `values` has a row for each pair and a column for each feature,
and `targets` numbers the labels from 0, with none left out.
"""

from typing import Any, Literal, Self

import numpy as np

from yueni.schema import Model
from yueni_classification.arrays import Floats, Integers, Matrix, Vector, require, softmax


class Linear(Model):
    """A softmax over one weighted sum for each label. Feature scaling is folded in."""

    kind: Literal["linear"] = "linear"
    coefficients: Matrix
    intercepts: Vector

    def check_shape(self, features: int, labels: int) -> None:
        require(self.coefficients.shape == (labels, features), "coefficients by label and feature")
        require(self.intercepts.shape == (labels,), "an intercept for each label")

    def scores(self, values: Floats) -> Floats:
        # Unlike a matrix product, this rounds a row in the same way whatever its batch.
        sums: Floats = np.einsum("pf,lf->pl", values, self.coefficients)
        return sums + self.intercepts

    def probabilities(self, values: Floats) -> Floats:
        return softmax(self.scores(values))

    @classmethod
    def fit_scaled(
        cls, estimator: Any, values: Floats, targets: Integers, weights: Floats | None = None
    ) -> Self:
        """Fit one of scikit-learn's linear classifiers on standardised features."""
        from sklearn.preprocessing import StandardScaler

        scaler = StandardScaler().fit(values)
        estimator.fit(scaler.transform(values), targets, sample_weight=weights)
        coefficients = estimator.coef_ / scaler.scale_
        intercepts = estimator.intercept_ - coefficients @ scaler.mean_
        if len(coefficients) == 1:  # Two labels share one score, the second's against the first's.
            coefficients = np.vstack([np.zeros_like(coefficients), coefficients])
            intercepts = np.append(0, intercepts)
        return cls(coefficients=coefficients, intercepts=intercepts)


def fit_logistic(
    values: Floats, targets: Integers, *, c: float = 1.0, weights: Floats | None = None
) -> Linear:
    """`c` is the inverse strength of the L2 penalty; `weights` has one for each pair."""
    from sklearn.linear_model import LogisticRegression

    return Linear.fit_scaled(LogisticRegression(C=c, max_iter=1000), values, targets, weights)


def fit_svm(values: Floats, targets: Integers, *, c: float = 1.0) -> Linear:
    from sklearn.svm import LinearSVC

    # Unweighted, the margin would ignore a rare label. Calibration restores the true proportions.
    machine = LinearSVC(C=c, dual=False, class_weight="balanced")
    margins = Linear.fit_scaled(machine, values, targets)
    calibration = fit_logistic(margins.scores(values), targets)
    return Linear(
        coefficients=calibration.coefficients @ margins.coefficients,
        intercepts=calibration.coefficients @ margins.intercepts + calibration.intercepts,
    )
