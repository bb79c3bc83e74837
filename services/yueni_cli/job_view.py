"""Hands over a finished job's results and scores."""

import codecs
import sys
from contextlib import redirect_stdout
from itertools import chain
from pathlib import Path

import typer

from yueni.check.summary import CheckSummary
from yueni.client.job import Job
from yueni.errors import InvalidInput
from yueni.formats.files import write_whole
from yueni.schema import Model
from yueni.scoring.answers import AnswerScores
from yueni.scoring.scores import Scores
from yueni.scoring.wording import comparison_table
from yueni.search.tac.scores import CorpusScores
from yueni.systems.trained import TrainingReport
from yueni_cli.corpus_view import show_corpus_scores
from yueni_cli.evaluation_view import show_answer_scores, show_summary
from yueni_cli.output import ExitStatus, console, note, print_data, print_json, table
from yueni_cli.score_view import show_scores, show_table


def deliver(
    job: Job,
    output: Path | None,
    format: str | None,
    *,
    as_json: bool,
    html: Path | None = None,
    fail_under: float | None = None,
) -> None:
    """Write the results, then the summary and scores.

    Standard output gets the scores if there are any and no `format` is asked for, since that is
    what a labelled file is run for; otherwise it gets the results.
    """
    scores, summary = job.score(), job.summary()
    prints_results = not output and (format or scores is None)
    if output:
        job.save(output, format)
        note(f"Wrote {output}")
    elif prints_results:
        refuse_workbook_on_terminal(format)
        blocks = job.download(format)
        # What reads a pipe is a program, to which Excel's mark would be part of the header.
        print_data(chain([next(blocks, b"").removeprefix(codecs.BOM_UTF8)], blocks))
    if figures := [each for each in (summary, scores) if each is not None]:
        with redirect_stdout(sys.stderr if prints_results else sys.stdout):
            _show_all(figures, as_json)
    if html:
        _write_report(job, html)
    if job.status.errors:
        note(f"{job.status.errors:,} of {job.status.total:,} rows have an error and no result.")
    if summary and fail_under is not None:
        if summary.supported_share < fail_under:
            note(f"{summary.supported:,} of {summary.answers:,} is a share under {fail_under}.")
            raise typer.Exit(ExitStatus.NEGATIVE)
    elif job.status.errors:
        raise typer.Exit(ExitStatus.NEGATIVE)


def refuse_workbook_on_terminal(format: str | None) -> None:
    if format in ("xlsx", "table.xlsx") and sys.stdout.isatty():
        raise typer.BadParameter("A workbook needs a file: use --output.", param_hint="--format")


def _write_report(job: Job, path: Path) -> None:
    if (page := job.report()) is None:
        raise InvalidInput("no_labels", f"Only a file with labels has a report for {path}.")
    write_whole(path, [page.encode()])
    note(f"Wrote {path}")


def _show_all(figures: list[Model], as_json: bool) -> None:
    if as_json:
        print_json({name: x for each in figures for name, x in each.model_dump().items()})
        return
    for number, each in enumerate(figures):
        if number:
            console().print()
        _show(each)


def _show(figures: Model) -> None:
    match figures:
        case Scores():
            show_scores(figures)
        case CorpusScores():
            show_corpus_scores(figures)
        case CheckSummary():
            show_summary(figures)
        case AnswerScores():
            show_answer_scores(figures)
        case TrainingReport():
            _show_training(figures)
        case _:
            print_json(figures)


def _show_training(report: TrainingReport) -> None:
    if report.comparison:
        console().print(f"Finding the unsupported among {report.pairs:,} answers")
        show_table(*comparison_table(report.comparison))
    else:
        _show_accuracies(report)
    for remark in report.notes:
        console().print(remark)


def _show_accuracies(report: TrainingReport) -> None:
    rows = table("system", "accuracy", "macro-F1", title=f"On {report.pairs:,} pairs")
    named = {
        "this one, cross-validated": report.cross_validated,
        report.baseline: report.baseline_scores,
    }
    for name, scores in named.items():
        if scores:
            rows.add_row(name, f"{scores.accuracy:.1%}", f"{scores.macro_f1:.1%}")
    console().print(rows)
