"""Cross-validation for the small tables that this service fits."""

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

from yueni.schema import Model
from yueni.systems.trained import Fit

Row = TypeVar("Row")
Fitted = TypeVar("Fitted", bound=Model)

_FOLDS = 5


def fit_and_validate(
    rows: Sequence[Row],
    labels: Sequence[str],
    seed: int,
    fit: Callable[[list[Row], list[str]], Fitted],
    predict: Callable[[Row, Fitted], str],
) -> Fit:
    order = random.Random(seed).sample(range(len(rows)), len(rows))
    predicted = [""] * len(rows)
    for fold in range(_FOLDS):
        seen = [index for place, index in enumerate(order) if place % _FOLDS != fold]
        fitted = fit([rows[index] for index in seen], [labels[index] for index in seen])
        for index in order[fold::_FOLDS]:
            predicted[index] = predict(rows[index], fitted)
    return Fit(weights=fit(list(rows), list(labels)).model_dump(), cross_validated=predicted)
