"""What a finished job came to: its results, its rows and its scores, alone or beside another's."""

from typing import TYPE_CHECKING, Any

from apiflask import APIBlueprint
from flask import Response, jsonify
from pydantic import Field

from yueni.check.summary import CheckSummary
from yueni.errors import Conflict
from yueni.schema import Request
from yueni.tasks import Run, Task
from yueni.tasks.review import RowPage, RowQuery, RunsQuery, select_rows
from yueni_gateway.ledger.jobs import StoredJob
from yueni_gateway.openapi import answers_with
from yueni_gateway.parts import parts

if TYPE_CHECKING:
    from yueni.scoring.answers import AnswerComparison
    from yueni.scoring.comparison import Comparison

blueprint = APIBlueprint("results", __name__, url_prefix="/v1/jobs/<job_id>")


class ResultsQuery(Request):
    format: str | None = Field(None, description="One of the job's `formats`; by default the first")


@blueprint.get("/results")
@blueprint.input(ResultsQuery, location="query", arg_name="query")
@blueprint.doc(responses=answers_with("*/*"))
def download_results(job_id: str, query: ResultsQuery) -> Response:
    """Download a finished job's results, in input order"""
    job = _finished(job_id)
    format = job.task.choose_format(query.format)
    content = job.task.stream(job.header, parts().ledger.outcomes(job), format)
    response = Response(content, mimetype=job.task.formats[format])
    response.headers.set("Content-Disposition", "attachment", filename=f"{job.id}.{format}")
    return response


@blueprint.get("/rows")
@blueprint.input(RowQuery, location="query", arg_name="query")
@blueprint.output(RowPage)
def list_rows(job_id: str, query: RowQuery) -> RowPage:
    """Page through a finished job's pairs or answers, such as its mistakes

    Gold labels and verdicts come in one scheme. With `against`, each row has both jobs' results.
    """
    task, runs = _runs(job_id, query.against)
    if (reviewed := task.review(runs)) is None:
        raise Conflict("no_rows", "Only a job of the task `judge` or `check` lists its rows.")
    return select_rows(*reviewed, query)


@blueprint.get("/summary")
@blueprint.output(CheckSummary)
def summarise_job(job_id: str) -> CheckSummary:
    """Sum up a finished check: the share supported, claims by label, and the worst answers"""
    job = _finished(job_id)
    summary = job.task.summary(job.header, parts().ledger.outcomes(job))
    if summary is None:
        raise Conflict("no_summary", "Only a job of the task `check` has a summary.")
    return summary


@blueprint.get("/score")
@blueprint.doc(responses=answers_with("application/json"))
def score_job(job_id: str) -> Response:
    """Score a finished job whose file had labels"""
    job = _finished(job_id)
    scores = job.task.score(job.header, parts().ledger.outcomes(job))
    if scores is None:
        raise Conflict("no_labels", "This job's file had no labels, so it cannot be scored.")
    return jsonify(scores)


@blueprint.get("/comparison")
@blueprint.input(RunsQuery, location="query", arg_name="query")
@blueprint.doc(responses=answers_with("application/json"))
def compare_jobs(job_id: str, query: RunsQuery) -> Response:
    """Score a job with 95% intervals, and set another against it in a paired test

    The gold labels are this job's. The second of the `runs` has `differences`, each with its
    interval and `p_value`.
    """
    return jsonify(_compare(job_id, query.against))


@blueprint.get("/report")
@blueprint.input(RunsQuery, location="query", arg_name="query")
@blueprint.doc(responses=answers_with("text/html"))
def report_job(job_id: str, query: RunsQuery) -> Response:
    """Get the scores of a finished job of labelled pairs or answers, as a page that stands alone"""
    from yueni.scoring.report import render_report

    return Response(render_report(_compare(job_id, query.against)), mimetype="text/html")


def _compare(job_id: str, against: str | None) -> "Comparison | AnswerComparison":
    task, runs = _runs(job_id, against)
    if (comparison := task.compare(runs)) is None:
        raise Conflict("no_labels", "Only a job of labelled pairs or answers has such scores.")
    return comparison


def _runs(job_id: str, against: str | None) -> tuple[Task[Any, Any, Any], list[Run[Any, Any, Any]]]:
    jobs = [_finished(each) for each in filter(None, (job_id, against))]
    if jobs[-1].task is not jobs[0].task:
        raise Conflict("different_rows", "These jobs have different tasks, so they do not compare.")
    return jobs[0].task, [Run(job.header, parts().ledger.outcomes(job)) for job in jobs]


def _finished(job_id: str) -> StoredJob:
    status = parts().ledger.status(job_id)
    if not status.finished:
        raise Conflict(
            "job_unfinished",
            f"The job is {status.state}, with {status.done:,} of {status.total:,} done. "
            "Ask again when its state is `done`.",
        )
    return parts().ledger.open(job_id)
