"""Shows the summary and scores of checked answers on a terminal."""

from yueni.check.summary import CheckSummary
from yueni.scoring import wording
from yueni.scoring.answers import AnswerComparison, AnswerScores
from yueni_cli.output import console, table
from yueni_cli.score_view import show_table


def show_summary(summary: CheckSummary) -> None:
    share = wording.percent(summary.supported_share)
    console().print(
        f"Supported: {summary.supported:,} of {summary.answers:,} answers ({share})", style="bold"
    )
    counts = {
        "Answers with no claims, counted as supported": summary.no_claims,
        "Answers with an error, counted as unsupported": summary.errors,
    }
    for line in wording.counted(counts):
        console().print(line)
    console().print("Claims:", ", ".join(f"{n:,} {label}" for label, n in summary.claims.items()))
    if summary.worst:
        rows = table("id", "score", "label", "weakest claim", title="The worst answers")
        for each in summary.worst:
            score = "" if each.score is None else f"{each.score:.2f}"
            rows.add_row(each.id, score, each.label, " ".join(each.claim.split()))
        console().print("", rows)


def show_answer_scores(scores: AnswerScores) -> None:
    console().print(
        f"Finding the unsupported among {scores.labelled:,} labelled answers", style="bold"
    )
    for line in wording.mismatches(scores) + wording.answer_caveats(scores):
        console().print(line, style="yellow")
    show_table(
        ["measure", "score", "95% interval"],
        (
            [wording.measure_name(measure), *wording.estimate_cells(interval, ".1%")]
            for measure, interval in scores.intervals.items()
        ),
    )
    show_table(*wording.confusion_table(scores.confusion))
    if scores.thresholds:
        show_table(*wording.threshold_table(scores))


def show_answer_comparison(comparison: AnswerComparison) -> None:
    for run in comparison.runs:
        console().print(run.run, style="bold underline")
        show_answer_scores(run)
        console().print()
    console().print(wording.method(comparison))
    if len(comparison.runs) > 1:
        show_table(*wording.comparison_table(comparison))
