"""How the heads of `default` are fitted. docs/accuracy.md gives the reasons."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from training.pair_sets import Example
from yueni.labels import CONTRADICTION, ENTAILMENT, NEUTRAL, NO_ENTAILMENT
from yueni_classification.adapted import fit_adapted_head
from yueni_classification.arrays import Floats
from yueni_classification.default_head import DefaultHead, Specialist
from yueni_classification.descriptions import Description, Inputs
from yueni_classification.linear import Linear

_LANDMARKS = 600
_ODDS = ("entailment_odds", "contradiction_odds")


class Row(NamedTuple):
    source: str
    example: Example
    description: Description


@dataclass(frozen=True)
class Design:
    # What a pair of each source counts for in the general head.
    weights: Mapping[str, float]
    # What its two questions read: the model's odds, cues by name, and hidden states.
    entailed: Sequence[str]
    contradicted: Sequence[str]
    # What a two-way pair counts for as a vote for the model's own neutral or contradiction.
    pull: float = 0
    # The sources that a specialist learns.
    special: Sequence[str] = ()

    @property
    def features(self) -> list[str]:
        return [name for name in (*self.entailed, *self.contradicted) if name not in _ODDS]

    def without(self, feature: str) -> Self:
        return replace(
            self,
            entailed=[name for name in self.entailed if name != feature],
            contradicted=[name for name in self.contradicted if name != feature],
        )


DESIGNS = {
    "en": Design(
        weights={"RTE-1": 1, "RTE-2": 1, "RTE-3": 1, "model-labelled": 1, "swapped names": 0.15},
        entailed=("entailment_odds", "first_token", "name_missing", "name_replaced"),
        contradicted=("contradiction_odds",),
        pull=0.5,
    ),
    "ja": Design(
        weights={"reviews": 1, "encyclopedia": 1, "exam": 1, "news": 1, "JSeM": 0.15, "JaNLI": 0.1},
        entailed=("entailment_odds", "name_missing", "loanword_missing", "roles_swapped"),
        contradicted=("contradiction_odds", "subject_missing"),
        special=("JSICK", "JNLI", "JaNLI", "Jamp"),
    ),
}


def fit_head(design: Design, rows: Sequence[Row], model: str) -> DefaultHead:
    cues = [name for name in rows[0].description.cues if name in design.features]
    inputs = Inputs.of([row.description for row in rows], cues)
    values = inputs.values()
    labels = np.array([row.example.label for row in rows])
    weights = np.array([design.weights.get(row.source, 0) for row in rows], dtype=float)

    def fit(features: Sequence[str], targets: Floats, weights: Floats) -> Linear:
        return _fit_question(values, _freedom(features, cues, values), targets, weights)

    two_way = labels == NO_ENTAILMENT
    conflict = np.where(two_way, expit(inputs.odds[:, 1]), labels == CONTRADICTION)
    has_say = np.where(two_way, design.pull, labels != ENTAILMENT)
    specialist = None
    if design.special:
        special = np.isin([row.source for row in rows], design.special)
        head, _ = fit_adapted_head(
            [row.description for row, chosen in zip(rows, special, strict=True) if chosen],
            # JaNLI's pairs are not entailed for want of support, not for conflict.
            np.where(two_way, NEUTRAL, labels)[special].tolist(),
            cues,
            seed=0,
            landmarks=_LANDMARKS,
        )
        # Taking other text for the specialist's costs much more than the reverse.
        gate = fit(["mean_state"], special * 1.0, np.where(special, 1.0, 5.0))
        specialist = Specialist(head=head, gate=gate)
    return DefaultHead(
        model=model,
        cues=cues,
        entailed=fit(design.entailed, (labels == ENTAILMENT) * 1.0, weights),
        contradicted=fit(design.contradicted, conflict, weights * has_say),
        specialist=specialist,
    )


def _freedom(features: Sequence[str], cues: list[str], values: Floats) -> Floats:
    """For each column, how large its coefficient is expected to be; zero if it is not read."""
    names = [*_ODDS, *cues]
    width = (values.shape[1] - len(names)) // 2
    read = np.isin(names + ["first_token"] * width + ["mean_state"] * width, features)
    states = 2 / np.sqrt(width) / values[:, len(names) :].std(axis=0)
    return read * np.append(np.ones(len(names)), states)


def _fit_question(values: Floats, freedom: Floats, targets: Floats, weights: Floats) -> Linear:
    """Logistic regression, whose targets may lie between 0 and 1."""
    centre, read = values.mean(axis=0), freedom > 0
    scaled = np.tile((values - centre)[:, read] * freedom[read], (2, 1))
    answers = np.repeat([0, 1], len(values))
    counts = np.concatenate([weights * (1 - targets), weights * targets])
    used = counts > 0
    fitted = LogisticRegression(max_iter=1000).fit(scaled[used], answers[used], counts[used])
    coefficients = np.zeros((2, values.shape[1]))
    coefficients[1, read] = fitted.coef_[0] * freedom[read]
    intercepts = np.append(0, fitted.intercept_) - coefficients @ centre
    return Linear(coefficients=coefficients, intercepts=intercepts)
