"""Adapts the checker to answers that a user labelled."""

import numpy as np

from yueni.contracts.checkers import CheckerFit
from yueni.contracts.readings import Findings
from yueni_classification.cross_validation import assign_folds
from yueni_classification.rescaling import Rescaling, fit_rescaling

_FOLDS = 5


def run(answers: list[Findings], supported: list[bool], *, seed: int) -> CheckerFit:
    def fit(numbers: list[int]) -> Rescaling:
        return fit_rescaling([answers[n] for n in numbers], [not supported[n] for n in numbers])

    folds = assign_folds(np.array(supported, dtype=np.intp), _FOLDS, seed)
    without = [fit(np.flatnonzero(folds != fold).tolist()) for fold in range(_FOLDS)]
    return CheckerFit(
        weights=fit(list(range(len(answers)))).model_dump(mode="json"),
        cross_validated=[without[n].apply(each) for n, each in zip(folds, answers, strict=True)],
    )
