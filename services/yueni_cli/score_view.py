"""Shows scores on a terminal."""

from collections.abc import Iterable

from rich import box
from rich.console import Console, Group
from rich.table import Table
from rich.text import Text

from yueni.scoring.scores import Scores

_CATEGORIES_SHOWN = 20


def show_scores(scores: Scores, console: Console | None = None) -> None:
    console = console or Console()
    console.print(Text(headline(scores), style="bold"))
    for note in notes(scores):
        console.print(Text(note))
    console.print(_label_tables(scores))
    if scores.categories:
        rows = [
            [each.name, f"{each.pairs:,}", percent(each.accuracy), percent(each.macro_f1)]
            for each in scores.categories[:_CATEGORIES_SHOWN]
        ]
        console.print(table([scores.category_column or "", "pairs", "accuracy", "macro-F1"], rows))
        if (hidden := len(scores.categories) - _CATEGORIES_SHOWN) > 0:
            console.print(Text(f"{hidden} smaller ones are in the JSON and HTML reports."))


def headline(scores: Scores) -> str:
    return (
        f"Accuracy {percent(scores.accuracy)} ({scores.correct:,} of {scores.pairs:,}), "
        f"macro-F1 {percent(scores.macro_f1)}, {scores.scheme or 'own labels'}"
    )


def notes(scores: Scores) -> list[str]:
    lines = []
    if ranking := scores.ranking:
        lines.append(
            f"Top1 {percent(ranking.top1)}, MRR {ranking.mrr:.3f}; questions: "
            f"{ranking.questions:,}, with a right answer: {ranking.answerable:,}"
        )
    if scores.calibration:
        lines.append(f"Calibration error (ECE) {percent(scores.calibration.ece)}")
    return lines + caveats(scores)


def caveats(scores: Scores) -> list[str]:
    counts = {
        "Pairs with no verdict, counted as wrong": scores.errors,
        "Pairs with no gold label, not scored": scores.unlabelled,
    }
    return [f"{what}: {count:,}" for what, count in counts.items() if count]


def percent(share: float) -> str:
    return f"{share:.1%}"


def table(header: list[str], rows: Iterable[list[str]]) -> Table:
    """Names on the left and figures to their right. No cell is read as markup."""
    grid = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for index, name in enumerate(header):
        grid.add_column(Text(name), justify="right" if index else "left", overflow="fold")
    for row in rows:
        grid.add_row(*map(Text, row))
    return grid


def _label_tables(scores: Scores) -> Group:
    per_label = [
        [
            label,
            percent(each.precision),
            percent(each.recall),
            percent(each.f1),
            f"{each.support:,}",
        ]
        for label, each in scores.per_label.items()
    ]
    confusion = [
        [gold, *(f"{count:,}" for count in row.values())] for gold, row in scores.confusion.items()
    ]
    return Group(
        table(["label", "precision", "recall", "F1", "pairs"], per_label),
        table(["gold \\ said", *scores.labels], confusion),
    )
