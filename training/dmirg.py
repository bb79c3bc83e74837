"""Fits the shipped weights of the three dmirg systems on the RTE-1 to 3 development sets.

python -m training.dmirg
"""

from pydantic_core import to_json

from yueni.contracts.features import PAPER_GROUPS, Features
from yueni.engine import Engine
from yueni.formats import datasets
from yueni.scoring.labels import score_labels
from yueni.systems import shipped_weights
from yueni.systems.dmirg import PAPER_RECIPES
from yueni.systems.features import lemma_plan
from yueni.verdicts import Pair
from yueni_classification.fitting import fit_classifier

# The paper's.
SEED = 1


def main() -> None:
    pairs = [pair for number in (1, 2, 3) for pair in datasets.load(f"rte{number}-dev")]
    labels = [pair.label for pair in pairs]
    rows = [Pair(premise=pair.premise, hypothesis=pair.hypothesis, language="en") for pair in pairs]
    [features] = Engine().run([lemma_plan(PAPER_GROUPS)], rows)
    for recipe in PAPER_RECIPES:
        fit = fit_classifier(features.read(Features), labels, recipe.settings(), SEED)
        shipped_weights(recipe.name).write_bytes(to_json(fit.weights) + b"\n")
        accuracy = score_labels(labels, fit.cross_validated).accuracy
        print(f"{recipe.name}: cross-validated accuracy {accuracy:.1%} on {len(pairs):,} pairs")


if __name__ == "__main__":
    main()
