"""Hands over a finished job's results and scores."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import typer

from yueni.client.job import Job
from yueni.scoring.scores import Scores
from yueni.search.tac.scores import CorpusScores
from yueni.systems.trained import TrainingReport
from yueni_cli.corpus_view import show_corpus_scores
from yueni_cli.output import ExitStatus, console, note, print_data, print_json, table
from yueni_cli.score_view import show_scores


def deliver(job: Job, output: Path | None, format: str | None, *, as_json: bool) -> None:
    """Write the results, then the scores.

    Standard output gets the scores if there are any and no `format` is asked for, since that is
    what a labelled file is run for; otherwise it gets the results.
    """
    scores = job.score()
    if output:
        job.save(output, format)
        note(f"Wrote {output}")
    elif format or scores is None:
        print_data(job.download(format))
    if scores is not None:
        with redirect_stdout(sys.stderr if format and not output else sys.stdout):
            if as_json:
                print_json(scores)
            else:
                _show(scores)
    if job.status.errors:
        note(f"{job.status.errors:,} of {job.status.total:,} rows have an error and no result.")
        raise typer.Exit(ExitStatus.NEGATIVE)


def _show(scores: Any) -> None:
    match scores:
        case Scores():
            show_scores(scores)
        case CorpusScores():
            show_corpus_scores(scores)
        case TrainingReport():
            _show_training(scores)
        case _:
            print_json(scores)


def _show_training(report: TrainingReport) -> None:
    rows = table("system", "accuracy", "macro-F1", title=f"On {report.pairs:,} pairs")
    named = {
        "this one, cross-validated": report.cross_validated,
        report.baseline: report.baseline_scores,
    }
    for name, scores in named.items():
        if scores:
            rows.add_row(name, f"{scores.accuracy:.1%}", f"{scores.macro_f1:.1%}")
    console().print(rows)
    for remark in report.notes:
        console().print(remark)
