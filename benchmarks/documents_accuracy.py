"""Cross-validates the heads that judge claims against documents.

python -m benchmarks.documents_accuracy --data DIR [--windows]
"""

import argparse
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from scipy.stats import spearmanr
from sklearn.metrics import balanced_accuracy_score, roc_auc_score

from benchmarks.harness import print_table
from training.document_sets import Case, english_sets, japanese_sets
from training.documents import Row, cross_validate, read_sets
from yueni import Client
from yueni.contracts.readings import Finding
from yueni.labels import ENTAILMENT, NEUTRAL, most_probable

SEEDS = range(5)
# The last three are the accuracy on one kind of claim.
MEASURES = (
    *("Spearman", "Balanced accuracy", "AUC", "Three-way accuracy"),
    *("Reworded", "Spread", "Contradicted"),
)

Judged = list[tuple[Case, Finding]]


def support(finding: Finding) -> float:
    return finding.probabilities[ENTAILMENT]


def spearman(judged: Judged) -> float:
    """By summary: the mean probability of its sentences, against the share that are supported."""
    summaries = defaultdict(list)
    for case, finding in judged:
        summaries[case.group].append((support(finding), case.label == ENTAILMENT))
    means = [map(fmean, zip(*summary, strict=True)) for summary in summaries.values()]
    return float(spearmanr(*zip(*means, strict=True)).statistic)


def scores(name: str, judged: Judged) -> dict[str, float]:
    gold = [case.label == ENTAILMENT for case, _ in judged]
    labels = [most_probable(finding.probabilities) for _, finding in judged]
    table = {
        "AUC": roc_auc_score(gold, [support(finding) for _, finding in judged]),
        "Balanced accuracy": balanced_accuracy_score(gold, [x == ENTAILMENT for x in labels]),
    }
    if name.startswith("QAGS"):
        table["Spearman"] = spearman(judged)
    if any(case.label == NEUTRAL for case, _ in judged):
        right = defaultdict(list)
        for (case, _), label in zip(judged, labels, strict=True):
            right["Three-way accuracy"].append(case.label == label)
            right[case.kind.capitalize()].append(case.label == label)
        table |= {measure: fmean(each) for measure, each in right.items()}
    return table


def print_scores(rows: list[Row]) -> None:
    runs: dict[str, list[dict[str, float]]] = defaultdict(list)
    for seed in SEEDS:
        by_set: dict[str, Judged] = defaultdict(list)
        for row, finding in zip(rows, cross_validate(rows, seed), strict=True):
            by_set[row.set].append((row.case, finding))
        for name, judged in by_set.items():
            runs[name].append(scores(name, judged))
    print_table(
        ("Set", "Claims", *MEASURES),
        (
            (
                name,
                len(by_set[name]),
                *(f"{fmean(t[m] for t in tables):.3f}" if m in tables[0] else "" for m in MEASURES),
            )
            for name, tables in runs.items()
        ),
    )


def print_every_window(sets: dict[str, list[Case]]) -> None:
    """The bare model on each window of each document, with nothing fitted."""
    rows = []
    for name in "QAGS CNN/DM", "QAGS XSum", "WiCE":
        pairs = [(case.document, case.claim) for case in sets[name]]
        findings = [
            Finding(probabilities=verdict.probabilities, support=[], conflict=[])
            for verdict in Client().judge_many(pairs, system="neural", language="en")
        ]
        table = scores(name, list(zip(sets[name], findings, strict=True)))
        rows.append((name, *(f"{table[m]:.3f}" if m in table else "" for m in MEASURES[:3])))
    print_table(("`neural`, every window", *MEASURES[:3]), rows)


def report(data: Path) -> None:
    print_scores(read_sets(english_sets(data), "en"))
    print_scores(read_sets(japanese_sets(data), "ja"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--windows", action="store_true", help="also score `neural`, slowly")
    arguments = parser.parse_args()
    report(arguments.data)
    if arguments.windows:
        print_every_window(english_sets(arguments.data))


if __name__ == "__main__":
    main()
