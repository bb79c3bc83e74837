"""Scores in words and figures, as both the terminal and the HTML report give them."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from yueni.formats.refusals import listed
from yueni.scoring.answers import AnswerComparison, AnswerScores
from yueni.scoring.estimates import Estimate
from yueni.scoring.scores import Scores

if TYPE_CHECKING:
    from yueni.scoring.comparison import Comparison, RunScores

# Headings, and rows.
Table = tuple[list[str], list[list[str]]]

_MEASURES = {"macro_f1": "macro-F1", "f1": "F1", "auc": "AUC", "span_f1": "span F1"}


def measure_name(measure: str) -> str:
    return _MEASURES.get(measure, measure.replace("_", " "))


def comparison_table(comparison: "Comparison | AnswerComparison") -> Table:
    """A row for each run and measure."""
    headings = ["run", "measure", "score", "95% interval"]
    if len(comparison.runs) > 1:
        headings += ["against the first", "95% interval", "p"]
    rows: dict[str, list[list[str]]] = {}
    for run in comparison.runs:
        gains: Mapping[Any, Estimate] = run.differences or {}
        for measure, interval in run.intervals.items():
            row = [run.run, measure_name(measure), *estimate_cells(interval, ".1%")]
            if measure in gains:
                row += estimate_cells(gains[measure], "+.1%")
            rows.setdefault(measure, []).append(row + [""] * (len(headings) - len(row)))
    return headings, [row for own in rows.values() for row in own]


def confusion_table(confusion: Mapping[str, Mapping[str, int]]) -> Table:
    rows = [[gold, *(f"{count:,}" for count in row.values())] for gold, row in confusion.items()]
    return ["gold \\ predicted", *confusion], rows


def threshold_table(scores: AnswerScores) -> Table:
    measures = ("flagged", "precision", "recall", "f1", "balanced_accuracy")
    return ["threshold", *map(measure_name, measures)], [
        [f"{row.threshold:.2f}", *(percent(getattr(row, measure)) for measure in measures)]
        for row in scores.thresholds
    ]


def method(comparison: "Comparison | AnswerComparison") -> str:
    kind = "Paired bootstrap and permutation test" if len(comparison.runs) > 1 else "Bootstrap"
    return f"{kind}: {comparison.resamples:,} resamples, seed {comparison.seed}"


def caveats(scores: Scores) -> list[str]:
    counts = {
        "Pairs with no verdict, counted as wrong": scores.errors,
        "Pairs with no gold label, not scored": scores.unlabelled,
    }
    return counted(counts)


def answer_caveats(scores: AnswerScores) -> list[str]:
    counts = {
        "Answers with no result, counted as wrong": scores.unchecked,
        "Answers with no gold label, not scored": scores.unlabelled,
    }
    return counted(counts)


def counted(counts: Mapping[str, int]) -> list[str]:
    return [f"{what}: {count:,}" for what, count in counts.items() if count]


def mismatches(run: "RunScores | AnswerScores") -> list[str]:
    found = {"Ids missing from the run": run.missing_ids, "Extra ids, not scored": run.extra_ids}
    return [f"{what}: {listed(ids)}" for what, ids in found.items() if ids]


def percent(share: float) -> str:
    return f"{share:.1%}"


def estimate_cells(estimate: Estimate, spec: str) -> list[str]:
    cells = [f"{estimate.value:{spec}}", f"{estimate.lower:{spec}} to {estimate.upper:{spec}}"]
    if estimate.p_value is not None:
        cells.append("<0.0001" if estimate.p_value < 0.0001 else f"{estimate.p_value:.4f}")
    return cells
