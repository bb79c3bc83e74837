"""Trains a classifier on named features."""

from yueni.contracts.classifiers import AnyClassifierSettings
from yueni.contracts.features import Features
from yueni.systems.trained import Fit
from yueni_classification.fitting import fit_classifier


def run(
    rows: list[Features], labels: list[str], *, settings: AnyClassifierSettings, seed: int
) -> Fit:
    return fit_classifier(rows, labels, settings, seed)
