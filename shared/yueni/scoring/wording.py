"""Scores in words and figures, as both the terminal and the HTML report give them."""

from typing import TYPE_CHECKING

from yueni.formats.refusals import listed
from yueni.scoring.scores import Scores

if TYPE_CHECKING:
    from yueni.scoring.bootstrap import Estimate
    from yueni.scoring.comparison import Comparison, RunScores


def comparison_table(comparison: "Comparison") -> tuple[list[str], list[list[str]]]:
    """A row for each run and measure."""
    headings = ["run", "measure", "score", "95% interval"]
    if len(comparison.runs) > 1:
        headings += ["against the first", "95% interval", "p"]
    rows = []
    for metric in comparison.runs[0].intervals:
        for run in comparison.runs:
            measure = "macro-F1" if metric == "macro_f1" else metric
            row = [run.run, measure, *estimate_cells(run.intervals[metric], ".1%")]
            if run.differences:
                row += estimate_cells(run.differences[metric], "+.1%")
            rows.append(row + [""] * (len(headings) - len(row)))
    return headings, rows


def method(comparison: "Comparison") -> str:
    kind = "Paired bootstrap and permutation test" if len(comparison.runs) > 1 else "Bootstrap"
    return f"{kind}: {comparison.resamples:,} resamples, seed {comparison.seed}"


def caveats(scores: Scores) -> list[str]:
    counts = {
        "Pairs with no verdict, counted as wrong": scores.errors,
        "Pairs with no gold label, not scored": scores.unlabelled,
    }
    return [f"{what}: {count:,}" for what, count in counts.items() if count]


def mismatches(run: "RunScores") -> list[str]:
    found = {"Ids missing from the run": run.missing_ids, "Extra ids, not scored": run.extra_ids}
    return [f"{what}: {listed(ids)}" for what, ids in found.items() if ids]


def percent(share: float) -> str:
    return f"{share:.1%}"


def estimate_cells(estimate: "Estimate", spec: str) -> list[str]:
    cells = [f"{estimate.value:{spec}}", f"{estimate.lower:{spec}} to {estimate.upper:{spec}}"]
    if estimate.p_value is not None:
        cells.append("<0.0001" if estimate.p_value < 0.0001 else f"{estimate.p_value:.4f}")
    return cells
