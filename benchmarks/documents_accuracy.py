"""Scores `check`, with default settings, on answers that the reader was not fitted on.

python -m benchmarks.documents_accuracy --data DIR [SET ...]
"""

import argparse
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean

from scipy.stats import spearmanr
from sklearn.metrics import balanced_accuracy_score, f1_score, recall_score, roc_auc_score

from benchmarks.answer_sets import twins
from benchmarks.harness import print_table
from training.reader.answers import LEFT_OUT, TALK, Answer, is_set_aside, public, qags, wice
from yueni import Client
from yueni.check.results import CheckResult
from yueni.labels import ENTAILMENT
from yueni_neural.processor import usable_cores

MEASURES = (
    "Faithful flagged",
    "Wrong caught",
    "Balanced accuracy",
    "F1",
    "AUC",
    "Span F1",
    "Spearman",
)

Checked = Sequence[tuple[Answer, CheckResult]]


def sets(data: Path) -> dict[str, Callable[[], list[Answer]]]:
    def set_aside(name: str) -> list[Answer]:
        return [each for each in public(data, name) if is_set_aside(each.group)]

    return {
        "ragtruth": lambda: set_aside("ragtruth"),
        "recent": lambda: set_aside("recent"),
        "summedits": lambda: [e for e in public(data, "summedits") if e.kind == LEFT_OUT][1::2],
        "qags-cnndm": lambda: qags(data, "cnndm"),
        "qags-xsum": lambda: qags(data, "xsum"),
        "wice": lambda: wice(data),
        "twins-en": lambda: twins("en"),
        "limits-en": lambda: twins("en", "limits"),
        "jhars": lambda: public(data, "jhars"),
        "twins-ja": lambda: twins("ja"),
        "limits-ja": lambda: twins("ja", "limits"),
    }


def check_all(answers: list[Answer]) -> Checked:
    client = Client()

    def check(answer: Answer) -> tuple[Answer, CheckResult]:
        return answer, client.check(list(answer.documents), answer.text, question=answer.question)

    with ThreadPoolExecutor(usable_cores()) as pool:
        return list(pool.map(check, answers))


def span_f1(checked: Checked) -> float:
    """By characters, over all answers."""
    gold, found = set(), set()
    for number, (answer, result) in enumerate(checked):
        marks = [mark for mark in answer.marks or () if mark.label != TALK]
        spans = [span for claim in result.claims for span in claim.spans]
        gold |= {(number, at) for mark in marks for at in range(mark.start, mark.end)}
        found |= {(number, at) for span in spans for at in range(span.start, span.end)}
    return 2 * len(gold & found) / (len(gold) + len(found))


def spearman(checked: Checked) -> float:
    """By summary: the mean support of its claims, against the share of its sentences that hold."""
    ours = [
        fmean([c.probabilities[ENTAILMENT] for c in result.claims if c.probabilities] or [1])
        for _, result in checked
    ]
    theirs = [fmean(mark.label == ENTAILMENT for mark in answer.marks) for answer, _ in checked]
    return float(spearmanr(ours, theirs).statistic)


def scores(name: str, checked: Checked) -> dict[str, float]:
    """An unsupported answer is the positive class."""
    gold = [not answer.supported for answer, _ in checked]
    flagged = [not result.supported for _, result in checked]
    table = {
        "Faithful flagged": 1 - recall_score(gold, flagged, pos_label=False),
        "Wrong caught": recall_score(gold, flagged),
        "Balanced accuracy": balanced_accuracy_score(gold, flagged),
        "F1": f1_score(gold, flagged),
        "AUC": roc_auc_score(gold, [1 - result.score for _, result in checked]),
    }
    if name.startswith("qags"):
        table["Spearman"] = spearman(checked)
    if name.startswith(("ragtruth", "twins")):
        table["Span F1"] = span_f1(checked)
    return table


def report(data: Path, names: Sequence[str] = ()) -> None:
    rows = []
    for name, load in sets(data).items():
        if names and name not in names:
            continue
        checked = check_all(load())
        parts = {name: checked}
        if name == "ragtruth":
            kinds = sorted({answer.kind for answer, _ in checked})
            parts |= {f"{name}, {k}": [e for e in checked if e[0].kind == k] for k in kinds}
        for title, part in parts.items():
            table, wrong = scores(name, part), sum(not answer.supported for answer, _ in part)
            cells = (f"{table[each]:.3f}" if each in table else "" for each in MEASURES)
            rows.append((title, len(part), wrong, *cells))
    print_table(("Set", "Answers", "Wrong", *MEASURES), rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("sets", nargs="*", help=f"of {', '.join(sets(Path()))}; by default, all")
    arguments = parser.parse_args()
    report(arguments.data, arguments.sets)


if __name__ == "__main__":
    main()
