"""The prover's accuracy, and the annotation tables of Toledo et al., on RTE-1 to 3.

python -m benchmarks.proof_accuracy [--data DIR]

With `--data`, also how the prover treats polarity on MED and FraCaS.
"""

import argparse
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import print_table
from yueni import Client
from yueni.annotation.gate_xml.agreement import compare
from yueni.annotation.gate_xml.coverage import PAPER_ROW, PROOF_RULES, Application, measure_coverage
from yueni.annotation.gate_xml.files import read_marked, read_rule_log
from yueni.annotation.gate_xml.marks import MarkedPair
from yueni.annotation.gate_xml.statistics import count_phenomena
from yueni.formats import datasets
from yueni.labels import ENTAILMENT

TEST_SETS = ("rte1-test", "rte2-test", "rte3-test")
SYSTEMS = ("proof-syntax", "proof")
# The paper's table 5.
BIUTEE = {"BIUTEE C1": ("55.38", "61.38", "66.13"), "BIUTEE C2": ("55.88", "61.75", "65.75")}
# 100 test entailments drawn at random, labelled by a language model that had not seen Yueni's
# annotations of them. Ids and offsets only.
MODEL_LABELLED = Path(__file__).with_name("data") / "rte_model_labelled.jsonl"


def percent(share: float) -> str:
    return f"{100 * share:.2f}"


def prove(system: str, scratch: Path) -> tuple[list[str], list[Application]]:
    """The accuracy on each test set, and the rule log of all three."""
    accuracies, log = [], []
    for name in TEST_SETS:
        job = Client().submit(name, system=system, explain=True).wait()
        accuracies.append(percent(job.score().accuracy))
        job.save(scratch)
        log += [
            each.model_copy(update={"id": f"{name}/{each.id}"}) for each in read_rule_log(scratch)
        ]
    return accuracies, log


def annotate(name: str, scratch: Path) -> list[MarkedPair]:
    Client().submit(name, task="annotate").wait().save(scratch)
    return [pair.model_copy(update={"id": f"{name}/{pair.id}"}) for pair in read_marked(scratch)]


def report_statistics(annotated: dict[str, list[MarkedPair]]) -> None:
    everything = [pair for pairs in annotated.values() for pair in pairs]
    rows = [
        [
            name,
            *(f"{f.annotations} / {f.pairs} / {f.share:.1%}" for f in counted.phenomena.values()),
        ]
        for name, pairs in (annotated | {"all": everything}).items()
        if (counted := count_phenomena(pairs))
    ]
    print_table(["Annotations / pairs / share", "APP", "CONJ", "RMOD", "Any"], rows)


def report_agreement(labelled: list[MarkedPair], found: list[MarkedPair]) -> None:
    def only(phenomenon: str, pairs: list[MarkedPair]) -> list[MarkedPair]:
        return [
            pair.model_copy(
                update={"annotations": [a for a in pair.annotations if a.phenomenon == phenomenon]}
            )
            for pair in pairs
        ]

    compared = {
        "All, spans overlap": compare(labelled, found),
        "All, spans overlap by half": compare(labelled, found, least_overlap=0.5),
        **{
            name: compare(only(name, labelled), only(name, found))
            for name in ("APP", "CONJ", "RMOD")
        },
    }
    rows = [
        [
            name,
            percent(each.precision),
            percent(each.recall),
            each.identical,
            each.minor,
            each.major,
        ]
        for name, each in compared.items()
    ]
    print_table(["Model-labelled", "Precision", "Recall", "Identical", "Minor", "Major"], rows)


def report_coverage(sets: dict[str, list[MarkedPair]], logs: dict[str, list[Application]]) -> None:
    rows = []
    for name, pairs in sets.items():
        measured = [measure_coverage(pairs, log, PROOF_RULES) for log in logs.values()]
        covered = [each.phenomena[PAPER_ROW] for each in measured]
        shares = [covered[0].annotated_share, *(each.covered_share for each in covered)]
        rows.append([name, *map(percent, shares)])
    print_table(["APP or CONJ", "Annotated", *logs], rows)


def report_polarity(data: Path) -> None:
    rows = []
    for name, path in (("MED", data / "med/MED.tsv"), ("FraCaS", data / "fracas/fracas.xml")):
        results = Client().submit(path, system="proof", scheme="two-way").wait().results()
        groups = defaultdict(list)
        for pair, result in zip(datasets.load(path), results, strict=True):
            genre = str((pair.extra or {}).get("genre", ""))
            direction = next((d for d in ("downward", "upward") if f"{d}_monotone" in genre), None)
            for group in (name, f"{name}, {direction}") if direction else (name,):
                if pair.label:
                    answer = getattr(result, "label", None)
                    groups[group].append((pair.label == ENTAILMENT, answer == ENTAILMENT))
        for group, outcomes in sorted(groups.items()):
            right = sum(truth == answer for truth, answer in outcomes) / len(outcomes)
            accepted = [[a for truth, a in outcomes if truth == kind] for kind in (True, False)]
            shares = [right, *(sum(answers) / len(answers) for answers in accepted)]
            rows.append([group, len(outcomes), *map(percent, shares)])
    print_table(["`proof`", "Pairs", "Accuracy", "Entailments accepted", "Others accepted"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="the folder that holds med/ and fracas/")
    data = parser.parse_args().data
    with TemporaryDirectory() as folder:
        scratch = Path(folder) / "results.jsonl"
        proved = {system: prove(system, scratch) for system in SYSTEMS}
        annotated = {name: annotate(name, scratch) for name in datasets.NAMES}
    accuracies = BIUTEE | {system: figures for system, (figures, _) in proved.items()}
    print_table(["Accuracy", *TEST_SETS], [[name, *row] for name, row in accuracies.items()])
    report_statistics(annotated)
    labelled = read_marked(MODEL_LABELLED)
    tests = {name: annotated[name] for name in TEST_SETS}
    found = [pair for pairs in tests.values() for pair in pairs]
    report_agreement(labelled, found)
    sets = tests | {"all three": found, "100 model-labelled": labelled}
    report_coverage(sets, {system: log for system, (_, log) in proved.items()})
    if data:
        report_polarity(data)


if __name__ == "__main__":
    main()
