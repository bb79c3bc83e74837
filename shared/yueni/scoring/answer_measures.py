"""The measures of a check, each from weighted answers, so that resampling is only reweighting."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from yueni.scoring.answers import Measure
from yueni.scoring.sampling import RESAMPLES, Array, batch_sizes
from yueni.scoring.significance import p_value


def ratio(part: Array, whole: Array) -> Array:
    shares: Array = part / np.maximum(whole, 1)
    return shares


def _balanced_accuracy(sums: Array) -> Array:
    """From hits, false alarms, misses and right passes. A label that never occurs is left out."""
    right, occurring = sums[..., [0, 3]], sums[..., [0, 3]] + sums[..., [2, 1]]
    return ratio(ratio(right, occurring).sum(-1), (occurring > 0).sum(-1))


def f1(sums: Array) -> Array:
    return ratio(2 * sums[..., 0], sums[..., 0] + sums[..., :3].sum(-1))


DETECTION: dict[Measure, Callable[[Array], Array]] = {
    "precision": lambda sums: ratio(sums[..., 0], sums[..., 0] + sums[..., 1]),
    "recall": lambda sums: ratio(sums[..., 0], sums[..., 0] + sums[..., 2]),
    "f1": f1,
    "balanced_accuracy": _balanced_accuracy,
}


def outcomes(is_wrong: Array, is_flagged: Array) -> Array:
    """For each answer, whether it is a hit, a false alarm, a miss or a right pass."""
    kinds: Array = np.eye(4)[2 * ~is_flagged + ~is_wrong]
    return kinds


@dataclass(frozen=True)
class Counted:
    """A measure of the sums of what each answer tallies."""

    tallies: Array
    of_sums: Callable[[Array], Array]

    def measure(self, weights: Array) -> Array:
        return self.of_sums(weights @ self.tallies)

    def p_value(self, other: "Counted", seed: int) -> float:
        return p_value(self.tallies, other.tallies, np.ones(len(self.tallies)), self.of_sums, seed)


class Ranked:
    """The AUC: how often an unsupported answer scores below a supported one. A tie counts half."""

    def __init__(self, is_wrong: Array, scores: Array) -> None:
        self._is_wrong = is_wrong
        _, level, sizes = np.unique(scores, return_inverse=True, return_counts=True)
        self._order, self._starts = np.argsort(level), sizes.cumsum() - sizes
        self._ranks = (self._starts + sizes / 2)[level]

    def measure(self, weights: Array) -> Array:
        """Not a number where only one label has any weight."""
        ordered, is_wrong = weights[..., self._order], self._is_wrong[self._order]
        wrong = np.add.reduceat(ordered * is_wrong, self._starts, axis=-1)
        sound = np.add.reduceat(ordered, self._starts, axis=-1) - wrong
        in_order = (sound * (wrong.cumsum(-1) - wrong / 2)).sum(-1)
        with np.errstate(invalid="ignore"):
            areas: Array = in_order / (wrong.sum(-1) * sound.sum(-1))
        return areas

    def p_value(self, other: "Ranked", seed: int) -> float:
        """Swaps ranks, since two runs' scores need not be on one scale."""
        count, random = len(self._ranks), np.random.default_rng(seed)
        both = Ranked(np.tile(self._is_wrong, 2), np.concatenate([self._ranks, other._ranks]))

        def gap(swapped: Array) -> Array:
            one, two = np.hstack([1 - swapped, swapped]), np.hstack([swapped, 1 - swapped])
            return abs(both.measure(one) - both.measure(two))

        observed = gap(np.zeros((1, count))) - 1e-12
        swaps = (random.integers(2, size=(rows, count)) for rows in batch_sizes(2 * count))
        return (sum(int((gap(each) >= observed).sum()) for each in swaps) + 1) / (RESAMPLES + 1)
