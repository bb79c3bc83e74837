"""Trains a head on the frozen cross-encoder, for any label set."""

from yueni.contracts.heads import HeadSettings
from yueni.systems.trained import Fit
from yueni_classification.adapted import fit_adapted_head
from yueni_classification.descriptions import Description

_FEW_PAIRS = 100


def run(rows: list[Description], labels: list[str], *, settings: HeadSettings, seed: int) -> Fit:
    head, held_out = fit_adapted_head(rows, labels, list(rows[0].cues), seed=seed)
    caution = f"With under {_FEW_PAIRS} pairs, these scores may be off by ten points or more."
    return Fit(
        weights=head.model_dump(mode="json"),
        cross_validated=held_out,
        notes=[caution] if len(rows) < _FEW_PAIRS else [],
    )
