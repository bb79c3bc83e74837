"""Learns what each step costs, and the threshold, from labelled pairs."""

from collections.abc import Mapping, Sequence
from itertools import compress

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from yueni.labels import ENTAILMENT
from yueni.systems.proof import ProofSettings
from yueni.systems.trained import Fit
from yueni_proof.parses import ParsedPair
from yueni_proof.proofs import ProofTally, prove
from yueni_proof.rules import FIRST_COSTS, ProofWeights

Vector = NDArray[np.float64]

# No step is free, so that the search never takes one for nothing.
_LEAST_COST = 0.005
_HIGHEST_BLOCKED_RATE = 0.49
_FOLDS = 5


def learn(
    pairs: Sequence[ParsedPair], labels: Sequence[str], settings: ProofSettings, seed: int
) -> Fit:
    """In rounds: find each pair's cheapest proof, then refit the costs to those proofs."""
    entailed = np.array([label == ENTAILMENT for label in labels])

    def tallies_under(costs: Mapping[str, float]) -> list[ProofTally]:
        return [prove(pair, costs, knowledge=settings.knowledge).tally() for pair in pairs]

    first = tallies_under(FIRST_COSTS)
    weights = fit_costs(first, entailed, settings.regularization)
    for _ in range(settings.rounds - 1):
        weights = fit_costs(tallies_under(weights.costs), entailed, settings.regularization)

    # Only the first round's proofs were chosen without the labels.
    folds = np.random.default_rng(seed).permutation(len(pairs)) % _FOLDS
    without_fold = [
        fit_costs(
            list(compress(first, folds != fold)), entailed[folds != fold], settings.regularization
        )
        for fold in range(_FOLDS)
    ]
    predicted = [tally.label(without_fold[fold]) for tally, fold in zip(first, folds, strict=True)]
    return Fit(weights=weights.model_dump(), cross_validated=predicted)


def fit_costs(
    tallies: Sequence[ProofTally], entailed: NDArray[np.bool_], regularization: float
) -> ProofWeights:
    """Logistic regression in which no step lowers the cost, drawn towards the first costs."""
    is_blocked = np.array([tally.is_blocked for tally in tallies])
    truth = entailed.astype(float)
    rows = [tally.amounts for tally in tallies]
    counts = np.array([[row.get(name, 0.0) for name in FIRST_COSTS] for row in rows])
    design = np.column_stack([-counts, np.ones(len(rows))])[~is_blocked]
    outcomes = truth[~is_blocked]
    start = np.array([*FIRST_COSTS.values(), 1.0])

    def loss(weights: Vector) -> tuple[float, Vector]:
        margins, drift = design @ weights, weights - start
        value = np.sum(np.logaddexp(0, margins) - outcomes * margins)
        gradient = design.T @ (expit(margins) - outcomes)
        return value + regularization * drift @ drift / 2, gradient + regularization * drift

    bounds = [(_LEAST_COST, None)] * len(start)
    *costs, threshold = minimize(loss, start, jac=True, bounds=bounds).x.round(4).tolist()
    blocked_rate = (truth[is_blocked].sum() + 1) / (is_blocked.sum() + 4)
    return ProofWeights(
        costs=dict(zip(FIRST_COSTS, costs, strict=True)),
        threshold=threshold,
        blocked_rate=round(min(float(blocked_rate), _HIGHEST_BLOCKED_RATE), 4),
    )
