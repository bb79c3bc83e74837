"""Moves decisions towards rare labels, by a factor on each label's probability."""

import numpy as np

from yueni_classification.arrays import Floats, Integers

_STRENGTHS = np.linspace(0, 1.5, 16)


def factors_for_f1(probabilities: Floats, targets: Integers, positive: int) -> Floats:
    """The factors that give these held-out probabilities their best F1.

    With two labels that is the F1 of `positive`; with more, the macro F1.
    """
    if probabilities.shape[1] == 2:
        threshold = _best_threshold(probabilities[:, positive], targets == positive)
        return np.where(np.arange(2) == positive, 1 - threshold, threshold)
    rarity = len(targets) / np.bincount(targets)
    candidates: list[Floats] = [rarity**strength for strength in _STRENGTHS]
    return max(candidates, key=lambda each: _macro_f1((probabilities * each).argmax(1), targets))


def _best_threshold(scores: Floats, positives: np.ndarray) -> float:
    """Midway between two neighbouring scores, so that neither side of it is a near miss."""
    distinct, ranks = np.unique(scores, return_inverse=True)
    accepted = np.bincount(ranks)[::-1].cumsum()[::-1]
    right = np.bincount(ranks, weights=positives)[::-1].cumsum()[::-1]
    best = (right / (accepted + positives.sum())).argmax()
    lower = distinct[best - 1] if best else 0
    return float(np.clip((lower + distinct[best]) / 2, 1e-9, 1 - 1e-9))


def _macro_f1(predicted: Integers, targets: Integers) -> float:
    gold = np.bincount(targets)
    right = np.bincount(targets, weights=predicted == targets)
    return float((2 * right / (gold + np.bincount(predicted, minlength=len(gold)))).mean())
