"""Confidence intervals for runs and their differences, by a paired bootstrap."""

from collections.abc import Callable, Mapping
from typing import Literal

import numpy as np

from yueni.schema import Model, optional_field
from yueni.scoring.estimates import Estimate
from yueni.scoring.sampling import Array, batch_sizes
from yueni.scoring.significance import p_value

Metric = Literal["accuracy", "macro_f1"]
# How many pairs have each outcome: their gold label, then each run's label or None.
Outcomes = Mapping[tuple[str | None, ...], int]


class Uncertainty(Model):
    intervals: dict[Metric, Estimate]
    differences: dict[Metric, Estimate] | None = optional_field("This run less the first")


def bootstrap(outcomes: Outcomes, seed: int) -> list[Uncertainty]:
    """For each run, on the same resamples of the pairs.

    Pairs with the same outcome are interchangeable, so a resample is one multinomial draw, and a
    million pairs cost no more than a thousand.
    """
    ordered = sorted(outcomes, key=repr)
    labels = sorted({label for outcome in ordered for label in outcome if label})
    # By column (gold, then each run), outcome and label.
    is_label = np.array(
        [[[x == y for y in labels] for x in each] for each in zip(*ordered, strict=True)], float
    )
    counts = np.array([outcomes[outcome] for outcome in ordered])
    random = np.random.default_rng(seed)
    shares = counts / counts.sum()
    draws = (random.multinomial(counts.sum(), shares, size) for size in batch_sizes(len(counts)))
    measures = _measures(is_label, int(counts.sum()))
    scored = [[measure(draw @ tallies) for tallies, measure in measures.values()] for draw in draws]
    intervals: list[dict[Metric, Estimate]] = [{} for _ in is_label[1:]]
    differences: list[dict[Metric, Estimate]] = [{} for _ in is_label[1:]]
    for metric, samples in zip(measures, np.concatenate(scored, axis=-1), strict=True):
        tallies, measure = measures[metric]
        observed = measure(counts @ tallies)
        for run in range(len(observed)):
            intervals[run][metric] = estimate(observed[run], samples[run])
            if run:
                chance = p_value(tallies[0], tallies[run], counts, measure, seed)
                gain = observed[run] - observed[0], samples[run] - samples[0]
                differences[run][metric] = estimate(*gain, chance)
    return [
        Uncertainty(intervals=own, differences=against or None)
        for own, against in zip(intervals, differences, strict=True)
    ]


def _measures(is_label: Array, pairs: int) -> dict[Metric, tuple[Array, Callable[[Array], Array]]]:
    """The same measures as `score_counts`: tallies by run and outcome, and how their sums score."""
    gold, said = is_label[0], is_label[1:]
    right = gold * said
    return {
        "accuracy": (right.sum(-1, keepdims=True), lambda sums: sums[..., 0] / pairs),
        "macro_f1": (np.concatenate([right, gold + said], axis=-1), _macro_f1),
    }


def _macro_f1(sums: Array) -> Array:
    right, occurring = np.split(sums, 2, axis=-1)
    scores: Array = (2 * right / np.maximum(occurring, 1)).sum(-1) / (occurring > 0).sum(-1)
    return scores


def estimate(value: float, sample: Array, p_value: float | None = None) -> Estimate:
    lower, upper = np.nanquantile(sample, [0.025, 0.975])
    return Estimate(value=value, lower=lower, upper=upper, p_value=p_value)
