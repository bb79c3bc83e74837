"""Fits the heads that ship with `default`, and validates them on each data set left out in turn.

python -m training.default --data DIR [--ablate]
"""

import argparse
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import roc_auc_score

from benchmarks.harness import print_table
from training import pair_sets
from training.heads import DESIGNS, Design, Row, fit_head
from training.pair_sets import Example, sample
from yueni.contracts.heads import Cues, Observation
from yueni.contracts.inference import LOGIT_LABELS
from yueni.engine import Engine
from yueni.labels import ENTAILMENT, coarsen
from yueni.systems.default import CUES, OBSERVE
from yueni.verdicts import Pair
from yueni_classification.arrays import Floats
from yueni_classification.default_head import HEADS_FOLDER
from yueni_classification.descriptions import Description

_FOLDS = 5


def sources(data: Path, language: str) -> dict[str, list[Example]]:
    written = pair_sets.model_labelled(language)
    if language == "en":
        rte = {f"RTE-{number}": pair_sets.rte(f"rte{number}-dev") for number in (1, 2, 3)}
        swapped = [each for part in rte.values() for each in pair_sets.swap_names(part)]
        return rte | {"model-labelled": written, "swapped names": swapped}
    return {
        "JSICK": pair_sets.jsick(data, "train"),
        "JNLI": pair_sets.jnli(data),
        # These two repeat a few templates, so a sample holds all that they teach.
        "JaNLI": sample(pair_sets.janli(data), 2_000),
        "Jamp": sample(pair_sets.jamp(data), 1_200),
        "JSeM": pair_sets.jsem(data),
    } | pair_sets.by_kind(written)


@dataclass(frozen=True)
class Material:
    """All that a language's head is fitted on, read by the model once."""

    design: Design
    model: str
    rows: list[Row]
    # The bare model's probabilities.
    bare: Floats

    @classmethod
    def gather(cls, data: Path, language: str) -> Self:
        rows, bare = [], []
        for source, examples in sources(data, language).items():
            pairs = [
                Pair(premise=e.premise, hypothesis=e.hypothesis, language=language)
                for e in examples
            ]
            observations, cues = Engine(urgent=False).run([OBSERVE, CUES], pairs)
            read = zip(examples, observations.read(Observation), cues.read(Cues), strict=True)
            for example, observation, own_cues in read:
                rows.append(Row(source, example, Description.of(observation, own_cues)))
                bare.append(list(observation.inferences[0].probabilities.values()))
        return cls(DESIGNS[language], observation.model, rows, np.array(bare))

    def cross_validated(self) -> Floats:
        """No premise, and no template of Jamp, is on both sides of a fit."""
        keys = (
            row.example.kind if row.source == "Jamp" else row.example.premise for row in self.rows
        )
        return self._held_out([zlib.crc32(key.encode()) % _FOLDS for key in keys])

    def left_out(self) -> Floats:
        """Each pair's probabilities from a fit on the other data sets."""
        # A pair with a swapped name goes with the set that it was made from.
        origins: dict[str, str] = {}
        return self._held_out(
            [origins.setdefault(row.example.premise, row.source) for row in self.rows]
        )

    def _held_out(self, groups: ArrayLike) -> Floats:
        probabilities = np.empty_like(self.bare)
        for group in np.unique(groups):
            held = np.asarray(groups) == group
            head = fit_head(self.design, [self.rows[i] for i in np.flatnonzero(~held)], self.model)
            descriptions = [self.rows[i].description for i in np.flatnonzero(held)]
            probabilities[held], _ = head.estimate(descriptions)
        return probabilities

    def by_source(self, probabilities: Floats) -> dict[str, tuple[list[str], Floats]]:
        """Each source's gold labels, and its rows of `probabilities`."""
        names = np.array([row.source for row in self.rows])
        labels = np.array([row.example.label for row in self.rows])
        return {
            name: (labels[names == name].tolist(), probabilities[names == name])
            for name in dict.fromkeys(names.tolist())
        }


def _area(labels: Sequence[str], probabilities: Floats) -> str:
    entailed = [label == ENTAILMENT for label in labels]
    return f"{roc_auc_score(entailed, probabilities[:, 0]):.3f}" if any(entailed) else ""


def _log_loss(labels: Sequence[str], probabilities: Floats) -> float:
    right = [
        [label in (each, coarsen(each, "two-way")) for each in LOGIT_LABELS] for label in labels
    ]
    return float(-np.log((probabilities * right).sum(axis=1)).mean())


def validate(material: Material, *, ablate: bool) -> None:
    bare, whole = (material.by_source(each) for each in (material.bare, material.left_out()))
    table = [
        ["AUC, bare model", *(_area(*each) for each in bare.values())],
        ["AUC, head", *(_area(*each) for each in whole.values())],
        ["Log loss, bare model", *(f"{_log_loss(*each):.3f}" for each in bare.values())],
        ["Log loss, head", *(f"{_log_loss(*each):.3f}" for each in whole.values())],
    ]
    for feature in material.design.features if ablate else ():
        reduced = replace(material, design=material.design.without(feature))
        lesser = material.by_source(reduced.left_out())
        rises = (_log_loss(*lesser[name]) - _log_loss(*whole[name]) for name in whole)
        table.append([f"Rise without `{feature}`", *(f"{rise:+.3f}" for rise in rises)])
    print_table(["Left out", *whole], table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--ablate", action="store_true", help="also leave out each feature")
    arguments = parser.parse_args()
    for language in DESIGNS:
        material = Material.gather(arguments.data, language)
        head = fit_head(material.design, material.rows, material.model)
        (HEADS_FOLDER / f"{language}.json").write_text(head.model_dump_json() + "\n")
        validate(material, ablate=arguments.ablate)


if __name__ == "__main__":
    main()
