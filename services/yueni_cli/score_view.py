"""Shows scores on a terminal."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from yueni.scoring.scores import Scores
from yueni.scoring.wording import (
    caveats,
    comparison_table,
    confusion_table,
    method,
    mismatches,
    percent,
)
from yueni_cli.output import console, table

if TYPE_CHECKING:
    from yueni.scoring.comparison import Comparison

_CATEGORIES_SHOWN = 20


def show_scores(scores: Scores) -> None:
    lines = []
    if ranking := scores.ranking:
        lines.append(
            f"Top1 {percent(ranking.top1)}, MRR {ranking.mrr:.3f}; questions: "
            f"{ranking.questions:,}, with a right answer: {ranking.answerable:,}"
        )
    if scores.calibration:
        lines.append(f"Calibration error (ECE) {percent(scores.calibration.ece)}")
    console().print(
        f"Accuracy {percent(scores.accuracy)} ({scores.correct:,} of {scores.pairs:,}), "
        f"macro-F1 {percent(scores.macro_f1)}, {scores.scheme or 'own labels'}",
        style="bold",
    )
    for line in lines + caveats(scores):
        console().print(line)
    show_table(
        ["label", "precision", "recall", "F1", "pairs"],
        (
            [label, *map(percent, (each.precision, each.recall, each.f1)), f"{each.support:,}"]
            for label, each in scores.per_label.items()
        ),
    )
    show_table(*confusion_table(scores.confusion))
    if scores.categories:
        _show_categories(scores)


def show_comparison(comparison: "Comparison") -> None:
    for run in comparison.runs:
        console().print(run.run, style="bold underline")
        for line in mismatches(run):
            console().print(line, style="yellow")
        show_scores(run)
        console().print()
    console().print(method(comparison))
    show_table(*comparison_table(comparison))


def _show_categories(scores: Scores) -> None:
    show_table(
        [scores.category_column or "", "accuracy", "macro-F1", "pairs"],
        (
            [each.name, percent(each.accuracy), percent(each.macro_f1), f"{each.pairs:,}"]
            for each in scores.categories[:_CATEGORIES_SHOWN]
        ),
    )
    if (hidden := len(scores.categories) - _CATEGORIES_SHOWN) > 0:
        console().print(f"The JSON and HTML reports have {hidden} more.")


def show_table(headings: list[str], rows: Iterable[list[str]]) -> None:
    grid = table(*headings)
    grid.columns[0].overflow = "fold"
    for column in grid.columns[1:]:
        column.justify = "right"
    for row in rows:
        grid.add_row(*row)
    console().print("", grid)
