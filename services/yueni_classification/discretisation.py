"""Fayyad and Irani's bins: split where entropy falls most, while that shortens the description."""

import math

import numpy as np

from yueni_classification.arrays import Floats, Integers


def find_cuts(values: Floats, targets: Integers) -> Floats:
    """The borders between the bins of one feature, in rising order."""
    distinct, ranks = np.unique(values, return_inverse=True)
    counts = np.zeros((len(distinct), targets.max() + 1))
    np.add.at(counts, (ranks, targets), 1)
    cuts = []
    stretches = [(0, len(distinct))]
    while stretches:
        start, end = stretches.pop()
        if taken := _best_split(counts[start:end]):
            middle = start + taken
            cuts.append((distinct[middle - 1] + distinct[middle]) / 2)
            stretches += [(start, middle), (middle, end)]
    return np.sort(cuts)


def _best_split(counts: Floats) -> int:
    """How many of these values fall below the cut; 0 where no cut pays for itself."""
    if len(counts) < 2:
        return 0
    whole = counts.sum(axis=0)
    below = counts.cumsum(axis=0)[:-1]
    above = whole - below
    remaining = below.sum(axis=1) * _entropy(below) + above.sum(axis=1) * _entropy(above)
    best = int(remaining.argmin())
    saved = whole.sum() * _entropy(whole) - remaining[best]

    def table_bits(part: Floats) -> float:
        return float(np.count_nonzero(part) * _entropy(part))

    cost = math.log2(whole.sum() - 1) + math.log2(3.0 ** np.count_nonzero(whole) - 2)
    cost += table_bits(below[best]) + table_bits(above[best]) - table_bits(whole)
    return best + 1 if saved > cost else 0


def _entropy(counts: Floats) -> Floats:
    """In bits, over the last axis."""
    shares = counts / counts.sum(axis=-1, keepdims=True)
    bits: Floats = -(shares * np.log2(np.where(shares > 0, shares, 1))).sum(axis=-1)
    return bits
