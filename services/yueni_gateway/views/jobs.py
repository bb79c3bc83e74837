"""Whole files, as jobs."""

import hashlib
from dataclasses import replace
from http import HTTPStatus
from pathlib import Path
from tempfile import NamedTemporaryFile

from apiflask import APIBlueprint
from apiflask.fields import UploadFile
from flask import Response, jsonify, request
from pydantic import Field

from yueni import limits
from yueni.check.summary import CheckSummary
from yueni.contracts.jobs import JobList, JobOptions, JobStatus, TaskName
from yueni.errors import Conflict
from yueni.schema import Model, Request
from yueni.tasks import find_task
from yueni_gateway.ledger.jobs import StoredJob, Submission
from yueni_gateway.openapi import answers_with
from yueni_gateway.parts import parts

blueprint = APIBlueprint("jobs", __name__, url_prefix="/v1")


class JobForm(JobOptions):
    file: UploadFile = Field(exclude=True)


class JobHeaders(Model):
    idempotency_key: str | None = Field(
        None, max_length=255, description="Sending the same job with the same key makes no second"
    )


class ResultsQuery(Request):
    format: str | None = Field(None, description="One of the job's `formats`; by default the first")


@blueprint.before_request
def allow_large_files() -> None:
    request.max_content_length = limits.FILE_BYTES


@blueprint.post("/jobs")
@blueprint.input(JobHeaders, location="headers", arg_name="headers")
@blueprint.input(JobForm, location="files", arg_name="form")
@blueprint.output(JobStatus, status_code=HTTPStatus.ACCEPTED)
def submit_job(form: JobForm, headers: JobHeaders) -> JobStatus:
    """Submit a file

    The file is checked and stored before the answer. From then on, each of its rows ends with one
    result or one stated error.
    """
    return _submit(form, form.task, headers)


@blueprint.post("/trainings")
@blueprint.input(JobHeaders, location="headers", arg_name="headers")
@blueprint.input(JobForm, location="files", arg_name="form")
@blueprint.output(JobStatus, status_code=HTTPStatus.ACCEPTED)
def submit_training(form: JobForm, headers: JobHeaders) -> JobStatus:
    """Train a system on a labelled file, as a job

    `system` names what to train, or `task=check` adapts the checker. When the job is done, the
    system can be used as `name`, the job's results are its file, and the job's score is its
    cross-validation.
    """
    return _submit(form, "train", headers)


@blueprint.get("/jobs")
@blueprint.output(JobList)
def list_jobs() -> JobList:
    """List the jobs, newest first"""
    return JobList(jobs=parts().ledger.statuses())


@blueprint.get("/jobs/<job_id>")
@blueprint.output(JobStatus)
def show_job(job_id: str) -> JobStatus:
    """Show a job's progress"""
    return parts().ledger.status(job_id)


@blueprint.post("/jobs/<job_id>/cancel")
@blueprint.output(JobStatus)
def cancel_job(job_id: str) -> JobStatus:
    """Stop a job, and keep the results that it has"""
    status = parts().ledger.cancel(job_id)
    parts().coordinator.wake()
    return status


@blueprint.delete("/jobs/<job_id>")
@blueprint.output(JobStatus)
def delete_job(job_id: str) -> JobStatus:
    """Stop a job, and remove it with its results"""
    status = parts().ledger.delete(job_id)
    parts().coordinator.wake()
    return status


@blueprint.get("/jobs/<job_id>/results")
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


@blueprint.get("/jobs/<job_id>/summary")
@blueprint.output(CheckSummary)
def summarise_job(job_id: str) -> CheckSummary:
    """Sum up a finished check: the share supported, claims by label, and the worst answers"""
    job = _finished(job_id)
    summary = job.task.summary(job.header, parts().ledger.outcomes(job))
    if summary is None:
        raise Conflict("no_summary", "Only a job of the task `check` has a summary.")
    return summary


@blueprint.get("/jobs/<job_id>/score")
@blueprint.doc(responses=answers_with("application/json"))
def score_job(job_id: str) -> Response:
    """Score a finished job whose file had labels"""
    job = _finished(job_id)
    scores = job.task.score(job.header, parts().ledger.outcomes(job))
    if scores is None:
        raise Conflict("no_labels", "This job's file had no labels, so it cannot be scored.")
    return jsonify(scores)


@blueprint.get("/jobs/<job_id>/report")
@blueprint.doc(responses=answers_with("text/html"))
def report_job(job_id: str) -> Response:
    """Get the scores of a finished job of labelled pairs or answers, as a page that stands alone"""
    job = _finished(job_id)
    page = job.task.report(job.header, parts().ledger.outcomes(job))
    if page is None:
        raise Conflict("no_labels", "Only a job of labelled pairs or answers has a report.")
    return Response(page, mimetype="text/html")


def _submit(form: JobForm, task: TaskName | None, headers: JobHeaders) -> JobStatus:
    ledger = parts().ledger
    filename = "".join(filter(str.isprintable, form.file.filename or "upload"))
    with NamedTemporaryFile() as copy:
        form.file.save(copy.name)
        path = Path(copy.name)
        task = task or form.task_for(path, filename)
        fingerprint = hashlib.file_digest(copy, "sha256")
        fingerprint.update(f"{task}{form.model_dump_json()}".encode())
        name = form.name if task == "train" else None
        submission = Submission(
            task,
            form.system,
            filename,
            name,
            headers.idempotency_key or None,
            fingerprint.hexdigest(),
        )
        if earlier := ledger.submitted_before(submission):
            return earlier
        pinned: dict[str, str] = {}
        engine = replace(parts().engine, catalog=parts().systems.catalog(pinned))
        upload = find_task(task).read(engine, path, filename, form)
        status = ledger.add(submission, upload, pinned)
    parts().coordinator.wake()
    return status


def _finished(job_id: str) -> StoredJob:
    status = parts().ledger.status(job_id)
    if not status.finished:
        raise Conflict(
            "job_unfinished",
            f"The job is {status.state}, with {status.done:,} of {status.total:,} done. "
            "Ask again when its state is `done`.",
        )
    return parts().ledger.open(job_id)
