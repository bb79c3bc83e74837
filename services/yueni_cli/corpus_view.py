"""Shows the scores of a corpus as TAC reports them."""

from typing import TYPE_CHECKING

from yueni.scoring.wording import estimate_cells
from yueni.search.tac.scores import CorpusScores, ScoreTable
from yueni_cli.output import console, table

if TYPE_CHECKING:
    from yueni.search.tac.submissions import SubmissionScores


def show_corpus_runs(runs: list["SubmissionScores"]) -> None:
    against = ("against the first", "95% interval", "p") if len(runs) > 1 else ()
    rows = table("run", "micro F1", "95% interval", *against, title="Resampled by hypothesis")
    for run in runs:
        console().print(run.run, style="bold underline")
        show_corpus_scores(run)
        console().print()
        cells = estimate_cells(run.micro_f1, ".2%")
        if run.difference:
            cells += estimate_cells(run.difference, "+.2%")
        rows.add_row(run.run, *cells)
    console().print(rows)


def show_corpus_scores(scores: CorpusScores) -> None:
    if scores.novelty:
        _show(scores.novelty, "Novel hypotheses")
        console().print()
    _show(scores, f"Entailing sentences, {scores.subtask} task")
    if scores.unjudged:
        console().print(f"Pairs with no verdict, counted as not found: {scores.unjudged:,}")


def _show(scores: ScoreTable, title: str) -> None:
    rows = table("", "precision", "recall", "F1", title=title)
    topics = {f"topic {topic}": score for topic, score in scores.topics.items()}
    for name, score in {"micro": scores.micro, "macro": scores.macro, **topics}.items():
        rows.add_row(name, *(f"{100 * share:.2f}" for share in vars(score).values()))
    for column in rows.columns[1:]:
        column.justify = "right"
    console().print(rows)
