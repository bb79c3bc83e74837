"""Whole files, as jobs: looking at one, submitting it, and following it."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from http import HTTPStatus
from pathlib import Path
from tempfile import NamedTemporaryFile

from apiflask import APIBlueprint
from apiflask.fields import UploadFile
from flask import request
from pydantic import Field

from yueni import limits
from yueni.contracts.jobs import JobList, JobOptions, JobStatus, TaskName
from yueni.schema import Model
from yueni.tasks import find_task
from yueni.tasks.preview import Preview, PreviewOptions, preview
from yueni_gateway.ledger.jobs import Submission
from yueni_gateway.parts import parts

blueprint = APIBlueprint("jobs", __name__, url_prefix="/v1")


class JobForm(JobOptions):
    file: UploadFile = Field(exclude=True)


class PreviewForm(PreviewOptions):
    file: UploadFile = Field(exclude=True)


class JobHeaders(Model):
    idempotency_key: str | None = Field(
        None, max_length=255, description="Sending the same job with the same key makes no second"
    )


@blueprint.before_request
def allow_large_files() -> None:
    request.max_content_length = limits.FILE_BYTES


@blueprint.post("/previews")
@blueprint.input(PreviewForm, location="files", arg_name="form")
@blueprint.output(Preview)
def preview_file(form: PreviewForm) -> Preview:
    """See how a file would be read

    Nothing is stored. A file that a job would refuse still gets its preview, with the `problem`.
    """
    with _saved(form.file) as (path, filename):
        return preview(path, filename, form)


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


@contextmanager
def _saved(file: UploadFile) -> Iterator[tuple[Path, str]]:
    with NamedTemporaryFile() as copy:
        file.save(copy.name)
        yield Path(copy.name), "".join(filter(str.isprintable, file.filename or "upload"))


def _submit(form: JobForm, task: TaskName | None, headers: JobHeaders) -> JobStatus:
    ledger = parts().ledger
    with _saved(form.file) as (path, filename), path.open("rb") as copy:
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
