"""Confidence intervals, and whether one run really beats another, by a paired bootstrap."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from yueni.schema import Model, optional_field

Metric = Literal["accuracy", "macro_f1"]
# How many pairs have each outcome: their gold label, then each run's label or None.
Outcomes = Mapping[tuple[str | None, ...], int]
Array: TypeAlias = NDArray[Any]

RESAMPLES = 10_000
_CELLS_AT_ONCE = 2_000_000


class Estimate(Model):
    value: float
    lower: float = Field(description="The lower end of the 95% interval")
    upper: float
    p_value: float | None = optional_field(
        "For a difference: the chance of one this large, either way, between equally good runs"
    )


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
    step = max(_CELLS_AT_ONCE // len(counts), 1)
    sizes = (min(step, RESAMPLES - start) for start in range(0, RESAMPLES, step))
    draws = (random.multinomial(counts.sum(), counts / counts.sum(), size) for size in sizes)
    samples = np.concatenate([_metrics(draw, is_label) for draw in draws], axis=-1)
    observed = _metrics(counts[None], is_label)[..., 0]
    return [
        Uncertainty(
            intervals=_estimates(observed[run], samples[run]),
            differences=_estimates(
                observed[run] - observed[0], samples[run] - samples[0], test=True
            )
            if run
            else None,
        )
        for run in range(len(observed))
    ]


def _metrics(counts: Array, is_label: Array) -> Array:
    """By run, metric and resample; the same measures as `score_counts`, for many tables at once."""
    gold, said = is_label[0], is_label[1:]
    right = counts @ (gold * said)
    occurring = counts @ (gold + said)
    accuracy = right.sum(-1) / counts.sum(-1)
    macro_f1 = (2 * right / np.maximum(occurring, 1)).sum(-1) / (occurring > 0).sum(-1)
    return np.stack([accuracy, macro_f1], axis=1)


def _estimates(observed: Array, samples: Array, *, test: bool = False) -> dict[Metric, Estimate]:
    return {
        metric: estimate(value, sample, test=test)
        for metric, value, sample in zip(get_args(Metric), observed, samples, strict=True)
    }


def estimate(value: float, sample: Array, *, test: bool = False) -> Estimate:
    lower, upper = np.quantile(sample, [0.025, 0.975])
    # Centred, the resamples show how far chance alone moves the difference.
    as_far = np.count_nonzero(np.abs(sample - value) >= abs(value) - 1e-12)
    p_value = (as_far + 1) / (len(sample) + 1) if test else None
    return Estimate(value=value, lower=lower, upper=upper, p_value=p_value)
