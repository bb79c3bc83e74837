"""Nearest neighbours, as WEKA's IBk finds them: Euclidean distance on min-max scaled features."""

from functools import cached_property
from typing import Literal

import numpy as np
from pydantic import PositiveInt

from yueni.schema import Model
from yueni_classification.arrays import Floats, Indices, Integers, Matrix, normalise, require

_DISTANCES_AT_ONCE = 2**20
# Squared distances this close are equal. It is far above rounding error, which varies by batch.
_TIE = 1e-9


class Neighbours(Model):
    """Pairs that tie with the k-th nearest vote too, so the order of training does not matter."""

    kind: Literal["neighbours"] = "neighbours"
    k: PositiveInt
    points: Matrix
    targets: Indices

    def check_shape(self, features: int, labels: int) -> None:
        require(self.points.shape == (len(self.targets), features), "one point for each target")
        require(self.k <= len(self.targets), "at least k points")
        require(self.targets.max() == labels - 1, "a target for each label")

    @cached_property
    def _scaled(self) -> tuple[Floats, Floats, Floats, Floats]:
        """The scaling's origin and factors, the scaled points, and their squared lengths."""
        origin, spread = self.points.min(axis=0), np.ptp(self.points, axis=0)
        factors = 1 / np.where(spread > 0, spread, 1)
        points = (self.points - origin) * factors
        return origin, factors, points, np.square(points).sum(axis=1)

    def probabilities(self, values: Floats) -> Floats:
        origin, factors, points, lengths = self._scaled
        queries = -2 * (values - origin) * factors
        # WEKA's smoothing: each label starts with a vote of one over the number of points.
        votes = np.full((len(values), self.targets.max() + 1), 1 / len(points))
        step = max(1, _DISTANCES_AT_ONCE // len(points))
        for start in range(0, len(values), step):
            # Each lacks the query's own squared length, which changes no ranking.
            distances = queries[start : start + step] @ points.T
            distances += lengths
            rows, near = np.nonzero(distances <= self._kth_smallest(distances)[:, None] + _TIE)
            np.add.at(votes, (start + rows, self.targets[near]), 1)
        return normalise(votes)

    def _kth_smallest(self, distances: Floats) -> Floats:
        if self.k > 1:
            distances = np.partition(distances, self.k - 1)[:, self.k - 1 :]
        smallest: Floats = distances.min(axis=1)
        return smallest


def fit_neighbours(values: Floats, targets: Integers, *, k: int) -> Neighbours:
    return Neighbours(k=min(k, len(targets)), points=values, targets=targets)
