"""The accuracy of the feature classifiers: fitted on dev sets, scored on test sets."""

import argparse
from pathlib import Path
from statistics import fmean

from benchmarks.harness import print_table
from benchmarks.pakray_accuracy import accuracy
from yueni.engine import Engine
from yueni.formats import datasets
from yueni.systems.catalog import Catalog
from yueni.systems.dmirg import PAPER_RECIPES, RECIPES
from yueni.training import train

WIDER = "overlap,wordnet,framenet,coverage"
FIVE_WAY = {
    "Six lexical": {"features": "lexical", "both_directions": False},
    "Six lexical, both directions": {"features": "lexical"},
    "Defaults": {},
}


def trained_engine(recipe: str, pairs: list, **settings: object) -> Engine:
    """An engine that finds the trained system under any new name."""
    labels = [pair.label for pair in pairs]
    trained = train(Engine(), pairs, labels, system=recipe, settings=settings, seed=1)
    return Engine(catalog=Catalog(lambda _name: trained))


def report_rte() -> None:
    dev = [pair for number in (1, 2, 3) for pair in datasets.load(f"rte{number}-dev")]
    tests = [datasets.load(f"rte{number}-test") for number in (1, 2, 3)]
    scores = {
        f"`{recipe.name}`, as shipped": [accuracy(recipe.name, test) for test in tests]
        for recipe in PAPER_RECIPES
    }
    for recipe in RECIPES:
        engine = trained_engine(recipe.name, dev, features=WIDER)
        scores[f"`{recipe.name}`, with `coverage`"] = [accuracy("new", x, engine) for x in tests]
    rows = [[name, *(f"{x:.1f}" for x in (*row, fmean(row)))] for name, row in scores.items()]
    print_table(["System", "RTE-1", "RTE-2", "RTE-3", "Mean"], rows)


def report_five_way(folder: Path) -> None:
    dev, test = list(datasets.load(folder / "mc_dev.xml")), datasets.load(folder / "mc_test.xml")
    rows = []
    for recipe in ("svm", "naive-bayes"):
        engines = (trained_engine(recipe, dev, **settings) for settings in FIVE_WAY.values())
        rows.append([f"`{recipe}`", *(f"{accuracy('new', test, each):.1f}" for each in engines)])
    print_table(["Classifier", *FIVE_WAY], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="the folder that holds rite-shaped/")
    data = parser.parse_args().data
    report_rte()
    if data:
        report_five_way(data / "rite-shaped")
