"""Fits the thresholds of rules to labelled pairs."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from yueni.contracts.measures import Measures, Rules, RuleSettings
from yueni.labels import ENTAILMENT
from yueni_lexical.rules import votes_needed

_CANDIDATES = np.arange(21) / 20


def fit_rules(rows: Sequence[Measures], labels: Sequence[str], settings: RuleSettings) -> Rules:
    """From the paper's thresholds, keep making the one move that gets most more pairs right."""
    fixed = settings.fixed_thresholds()
    start = settings.paper.thresholds | fixed
    names = list(start)
    thresholds = np.array(list(start.values()))
    # One row a rule. An abstention is NaN, which reaches no threshold.
    values = np.array([[row.values[name] for row in rows] for name in names], dtype=float)
    entailed = np.array(labels) == ENTAILMENT
    by_voters = [max(votes_needed(settings.agreement, n), 1) for n in range(len(names) + 1)]
    needed = np.array(by_voters)[np.isfinite(values).sum(axis=0)]

    def right(votes: NDArray[np.int_]) -> NDArray[np.int_]:
        return np.asarray(((votes >= needed) == entailed).sum(axis=-1))

    while True:
        passes = values >= thresholds[:, None]
        votes = passes.sum(axis=0)
        gains = np.zeros((len(names), len(_CANDIDATES)))
        for rule, name in enumerate(names):
            if name not in fixed:
                moved = votes - passes[rule] + (values[rule] >= _CANDIDATES[:, None])
                gains[rule] = right(moved) - right(votes)
        if gains.max() <= 0:
            found = dict(zip(names, thresholds.tolist(), strict=True))
            return Rules(thresholds=found, agreement=settings.agreement)
        # Gains are whole numbers, so the distance only breaks ties, for the shorter move.
        merit = gains - np.abs(_CANDIDATES - thresholds[:, None]) / 2
        best_rule, best_candidate = np.unravel_index(merit.argmax(), merit.shape)
        thresholds[best_rule] = _CANDIDATES[best_candidate]
