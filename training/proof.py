"""Fits the shipped costs of `proof` and `proof-syntax` on the RTE-1 to 3 development sets.

python -m training.proof
"""

from pydantic_core import to_json

from yueni.engine import Engine
from yueni.formats import datasets
from yueni.scoring.labels import score_labels
from yueni.systems import shipped_weights
from yueni.systems.proof import PARSE, RECIPES
from yueni.verdicts import Pair
from yueni_proof.fitting import learn
from yueni_proof.parses import ParsedPair


def main() -> None:
    pairs = [pair for number in (1, 2, 3) for pair in datasets.load(f"rte{number}-dev")]
    labels = [pair.label for pair in pairs]
    rows = [Pair(premise=pair.premise, hypothesis=pair.hypothesis, language="en") for pair in pairs]
    [parses] = Engine().run([PARSE], rows)
    for recipe in RECIPES:
        fit = learn(parses.read(ParsedPair), labels, recipe.settings(), seed=0)
        shipped_weights(recipe.name).write_bytes(to_json(fit.weights, indent=2) + b"\n")
        accuracy = score_labels(labels, fit.cross_validated).accuracy
        print(f"{recipe.name}: cross-validated accuracy {accuracy:.1%} on {len(pairs):,} pairs")


if __name__ == "__main__":
    main()
