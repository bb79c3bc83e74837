"""Seeded, stratified cross-validation."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np

from yueni.errors import InvalidInput
from yueni_classification.arrays import Floats, Integers

MOST_LABELS = 50


class Predictor(Protocol):
    def probabilities(self, values: Floats) -> Floats: ...


def number_labels(labels: Sequence[str]) -> tuple[list[str], Integers]:
    """The distinct labels, and each pair's index among them. Refuses what cannot be validated."""
    counts = Counter(labels)
    if not 2 <= len(counts) <= MOST_LABELS:
        raise InvalidInput(
            "unusable_labels",
            f"Training takes 2 to {MOST_LABELS} different labels, and these pairs have "
            f"{len(counts):,}. Check which column holds the label.",
        )
    if single := [label for label, count in counts.items() if count == 1]:
        raise InvalidInput(
            "unusable_labels",
            f"Only one pair has the label {single[0]!r}, and cross-validation needs two. "
            "Correct its spelling, add another pair, or remove it.",
        )
    names = sorted(counts)
    return names, np.array([names.index(label) for label in labels], dtype=np.intp)


def assign_folds(targets: Integers, count: int, seed: int) -> Integers:
    """Each pair's fold. Every label is dealt out evenly, so every fit sees all labels."""
    shuffled = np.random.default_rng(seed).permutation(len(targets))
    by_label = shuffled[np.argsort(targets[shuffled], kind="stable")]
    folds = np.empty_like(targets)
    folds[by_label] = np.arange(len(targets)) % count
    return folds


def held_out_probabilities(
    fit: Callable[[Floats, Integers], Predictor], values: Floats, targets: Integers, folds: Integers
) -> Floats:
    """Each pair's probabilities, from a fit on the other folds."""
    probabilities = np.empty((len(targets), targets.max() + 1))
    for fold in np.unique(folds):
        held = folds == fold
        probabilities[held] = fit(values[~held], targets[~held]).probabilities(values[held])
    return probabilities
