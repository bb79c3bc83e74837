"""Trains any of the classifiers on named features, and cross-validates it."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from yueni.contracts import classifiers
from yueni.contracts.classifiers import AnyClassifierSettings
from yueni.contracts.features import Features
from yueni.errors import InvalidInput
from yueni.labels import ENTAILMENT
from yueni.systems.trained import Fit
from yueni_classification.arrays import Floats, Integers
from yueni_classification.bayes import fit_bayes_network, fit_gaussian_bayes
from yueni_classification.classifier import Classifier, Estimator, as_matrix
from yueni_classification.cross_validation import (
    assign_folds,
    held_out_probabilities,
    number_labels,
)
from yueni_classification.linear import fit_logistic, fit_svm
from yueni_classification.neighbours import fit_neighbours
from yueni_classification.thresholds import factors_for_f1
from yueni_classification.trees import fit_boosting, fit_forest

# A label is rare when the commonest has this many times its pairs.
_RARE = 4


def fit_classifier(
    rows: Sequence[Features], labels: Sequence[str], settings: AnyClassifierSettings, seed: int
) -> Fit:
    features = list(filter(settings.keeps, rows[0].values))
    if not features:
        raise InvalidInput("invalid_setting", "`without` leaves no feature to learn from.")
    values = as_matrix(rows, features)
    names, targets = number_labels(labels)
    fit = partial(fit_estimator, settings, seed)
    folds = assign_folds(targets, settings.folds, seed)
    held_out = held_out_probabilities(fit, values, targets, folds)

    counts = np.bincount(targets)
    skewed = counts.max() >= _RARE * counts.min()
    factors, notes = np.ones(len(names)), []
    if settings.threshold == "f1" or (settings.threshold == "auto" and skewed):
        balanced_entailment = ENTAILMENT in names and not skewed
        positive = names.index(ENTAILMENT) if balanced_entailment else int(counts.argmin())
        factors = factors_for_f1(held_out, targets, positive)
        held_out = _with_thresholds(held_out, targets, folds, positive)
        notes.append(_describe_factors(names, factors, positive))

    classifier = Classifier(
        features=features, labels=names, estimator=fit(values, targets), factors=factors
    )
    return Fit(
        weights=classifier.model_dump(mode="json"),
        cross_validated=[names[index] for index in held_out.argmax(axis=1)],
        notes=notes,
    )


def fit_estimator(
    settings: AnyClassifierSettings, seed: int, values: Floats, targets: Integers
) -> Estimator:
    match settings:
        case classifiers.NeighbourSettings(k=k):
            return fit_neighbours(values, targets, k=k)
        case classifiers.ForestSettings(trees=trees):
            return fit_forest(values, targets, trees=trees, seed=seed)
        case classifiers.NetworkSettings(parents=parents):
            return fit_bayes_network(values, targets, parents=parents)
        case classifiers.GaussianSettings():
            return fit_gaussian_bayes(values, targets)
        case classifiers.SvmSettings(c=c):
            return fit_svm(values, targets, c=c)
        case classifiers.LogisticSettings(c=c):
            return fit_logistic(values, targets, c=c)
        case classifiers.BoostingSettings(rounds=rounds, depth=depth):
            return fit_boosting(values, targets, rounds=rounds, depth=depth, seed=seed)


def _with_thresholds(held_out: Floats, targets: Integers, folds: Integers, positive: int) -> Floats:
    """Each fold takes the threshold that the others choose, so that its score is not flattered."""
    scaled = held_out.copy()
    for fold in np.unique(folds):
        held = folds == fold
        scaled[held] *= factors_for_f1(held_out[~held], targets[~held], positive)
    return scaled


def _describe_factors(names: Sequence[str], factors: Floats, positive: int) -> str:
    if len(names) == 2:
        threshold = factors[1 - positive] / factors.sum()
        return f"The threshold for the F1 of {names[positive]!r} is {threshold:.3f}."
    listed = (f"{name} {factor:.2f}" for name, factor in zip(names, factors, strict=True))
    return f"For macro F1, probabilities are scaled by: {', '.join(listed)}."
