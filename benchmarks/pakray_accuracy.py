"""The accuracy of the systems of Pakray et al.: fitted on each dev set, scored on its test set."""

import argparse
from pathlib import Path
from statistics import fmean
from types import SimpleNamespace

from nltk.classify import MaxentClassifier
from nltk.classify.rte_classify import rte_features

from benchmarks.harness import print_table
from yueni.contracts.judging import JudgeOptions
from yueni.engine import Engine
from yueni.formats import datasets
from yueni.formats.reading import PairFile
from yueni.scoring.labels import score_labels
from yueni.systems.catalog import Catalog
from yueni.training import train
from yueni.verdicts import Verdict

BINARY_SYSTEMS = ("rite-mt", "rite-ngram", "rite-vote", "rite-exam", "neural")
FIVE_WAY_SYSTEMS = ("rite-mc", "neural")


def percent_right(test: PairFile, predicted: list[str | None]) -> float:
    return 100 * score_labels([pair.label for pair in test], predicted).accuracy


def accuracy(system: str, test: PairFile, engine: Engine | None = None) -> float:
    options = JudgeOptions(system=system, scheme=test.scheme)
    results = (engine or Engine()).judge(list(test), options)
    return percent_right(test, [r.label if isinstance(r, Verdict) else None for r in results])


def fitted_accuracy(recipe: str, dev: PairFile, test: PairFile) -> float:
    trained = train(Engine(), list(dev), [pair.label for pair in dev], system=recipe)
    return accuracy("fitted", test, Engine(catalog=Catalog(lambda _name: trained)))


def nltk_accuracy(dev: PairFile, test: PairFile) -> float:
    def features(pair) -> dict[str, int]:
        return rte_features(SimpleNamespace(text=pair.premise, hyp=pair.hypothesis))

    examples = [(features(pair), pair.label) for pair in dev]
    classifier = MaxentClassifier.train(examples, "IIS", trace=0)
    return percent_right(test, [classifier.classify(features(pair)) for pair in test])


def report_rte() -> None:
    sets = [(datasets.load(f"rte{n}-dev"), datasets.load(f"rte{n}-test")) for n in (1, 2, 3)]
    scores = {
        "`lexical`, the paper's thresholds": [accuracy("lexical", test) for _, test in sets],
        "`lexical`, fitted": [fitted_accuracy("lexical", *both) for both in sets],
        "NLTK's `rte_classify`, fitted": [nltk_accuracy(*both) for both in sets],
    }
    rows = [[name, *(f"{x:.1f}" for x in (*row, fmean(row)))] for name, row in scores.items()]
    print_table(["System", "RTE-1", "RTE-2", "RTE-3", "Mean"], rows)


def report_rite(folder: Path) -> None:
    rows = []
    for task, systems in (("bc", BINARY_SYSTEMS), ("mc", FIVE_WAY_SYSTEMS)):
        dev, test = (datasets.load(folder / f"{task}_{part}.xml") for part in ("dev", "test"))
        for system in systems:
            needs_training = system in ("rite-exam", "rite-mc")
            shipped = "" if needs_training else f"{accuracy(system, test):.1f}"
            fitted = f"{fitted_accuracy(system, dev, test):.1f}" if system != "neural" else ""
            rows.append([f"`{system}`", task.upper(), shipped, fitted])
    print_table(["System", "Task", "As shipped", "Fitted on dev"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="the folder that holds rite-shaped/")
    data = parser.parse_args().data
    report_rte()
    if data:
        report_rite(data / "rite-shaped")
