"""Whether one run really beats another, by a paired permutation test."""

from collections.abc import Callable, Iterator
from math import prod

import numpy as np

from yueni.scoring.sampling import RESAMPLES, Array, batch_sizes


def p_value(
    first: Array, second: Array, counts: Array, measure: Callable[[Array], Array], seed: int
) -> float:
    """The chance of a difference this large if either run could have given either answer.

    A row of `first` and of `second` holds what each run tallies on one kind of item, of which there
    are `counts`. `measure` scores the sums of such tallies, along the last axis.
    """
    totals = counts @ first, counts @ second
    gaps, kinds = np.unique(second - first, axis=0, return_inverse=True)
    differs = gaps.any(axis=1)
    gaps, sizes = gaps[differs], np.bincount(kinds.ravel(), counts).astype(int)[differs]
    if not len(gaps):
        return 1.0
    observed = abs(measure(totals[1]) - measure(totals[0]))

    def is_as_far(swaps: Array) -> Array:
        moved = swaps @ gaps
        as_far: Array = (
            abs(measure(totals[1] - moved) - measure(totals[0] + moved)) >= observed - 1e-12
        )
        return as_far

    if prod(int(size) + 1 for size in sizes) <= RESAMPLES:
        swaps, chances = _every_swap(sizes)
        return float(chances[is_as_far(swaps)].sum() / chances.sum())
    hits = sum(int(is_as_far(swaps).sum()) for swaps in _random_swaps(sizes, seed))
    return (hits + 1) / (RESAMPLES + 1)


def _every_swap(sizes: Array) -> tuple[Array, Array]:
    """Each way to swap some items of each kind, with its chance up to a common factor."""
    swaps = np.indices(tuple(sizes + 1)).reshape(len(sizes), -1).T
    log_factorial = np.log(np.arange(sizes.max() + 1).clip(1)).cumsum()
    log_ways = -(log_factorial[swaps] + log_factorial[sizes - swaps]).sum(axis=1)
    return swaps, np.exp(log_ways - log_ways.max())


def _random_swaps(sizes: Array, seed: int) -> Iterator[Array]:
    random = np.random.default_rng(seed)
    return (random.binomial(sizes, 0.5, (rows, len(sizes))) for rows in batch_sizes(len(sizes)))
