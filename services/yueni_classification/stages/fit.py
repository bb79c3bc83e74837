"""Trains a classifier on named features."""

from yueni.classifiers import AnyClassifierSettings
from yueni.features import Features
from yueni.trained import Fit
from yueni_classification.fitting import fit_classifier


def run(
    rows: list[Features], labels: list[str], *, settings: AnyClassifierSettings, seed: int
) -> Fit:
    return fit_classifier(rows, labels, settings, seed)
