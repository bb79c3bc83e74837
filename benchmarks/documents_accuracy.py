"""Cross-validates the document heads, and finds reworded support in a million characters.

python -m benchmarks.documents_accuracy --data DIR
"""

import argparse
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from scipy.stats import spearmanr
from sklearn.metrics import balanced_accuracy_score, roc_auc_score

from benchmarks.harness import print_table
from training.document_sets import Case, english_sets, examples, japanese_sets, wice
from training.documents import Row, cross_validate, read_sets
from yueni import Client
from yueni.labels import ENTAILMENT, NEUTRAL, most_probable
from yueni.readings import Finding

SEEDS = range(5)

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
        right = (case.label == label for (case, _), label in zip(judged, labels, strict=True))
        table["Three-way accuracy"] = fmean(right)
    return table


def print_scores(rows: list[Row]) -> None:
    runs: dict[str, list[dict[str, float]]] = defaultdict(list)
    for seed in SEEDS:
        by_set: dict[str, Judged] = defaultdict(list)
        for row, finding in zip(rows, cross_validate(rows, seed), strict=True):
            by_set[row.set].append((row.case, finding))
        for name, judged in by_set.items():
            runs[name].append(scores(name, judged))
    measures = ("Spearman", "Balanced accuracy", "AUC", "Three-way accuracy")
    print_table(
        ("Set", "Claims", *measures),
        (
            (
                name,
                len(by_set[name]),
                *(f"{fmean(t[m] for t in tables):.3f}" if m in tables[0] else "" for m in measures),
            )
            for name, tables in runs.items()
        ),
    )


def print_haystack(data: Path) -> None:
    """The English examples, in the middle of a million characters of WiCE's web pages."""
    cases = examples("en")
    pages = "\n\n".join(dict.fromkeys(case.document for case in wice(data)))
    needles = dict.fromkeys(case.document for case in cases)
    text = "\n\n".join([pages[:500_000], *needles, pages[500_000:1_000_000]])
    verdicts = Client().judge_batch([(text, case.claim) for case in cases], language="en")
    right = defaultdict(list)
    for case, verdict in zip(cases, verdicts, strict=True):
        right[case.kind].append(verdict.label == case.label)
    print_table(
        ("Kind of claim, in a million characters", "Right"),
        ((kind, f"{sum(each)} of {len(each)}") for kind, each in right.items()),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    print_scores(read_sets(english_sets(data), "en"))
    print_scores(read_sets(japanese_sets(data), "ja"))
    print_haystack(data)


if __name__ == "__main__":
    main()
