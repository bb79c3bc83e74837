"""Puts a file through a task, for the commands that do so."""

from pathlib import Path
from typing import Any

from yueni.formats.files import check_writable
from yueni_cli.inputs import file_or_standard_input
from yueni_cli.output import note


def work_through(
    file: str,
    options: dict[str, Any],
    url: str | None,
    output: Path | None,
    format: str | None,
    as_json: bool,
) -> None:
    from yueni.client import Client
    from yueni.contracts.jobs import JobOptions
    from yueni.schema import build
    from yueni.tasks import find_task
    from yueni_cli.job_view import deliver

    with file_or_standard_input(file) as path:
        # Whatever would keep the results from being written is refused before the work.
        task = find_task(build(JobOptions, options).task_for(path, path.name))
        if format:
            task.choose_format(format)
        if output:
            check_writable(output, path)
            format = format or task.format_for(output)
        job = Client(url).submit(path, **options)
    if url:
        note(f"Job {job.id} goes on if this command ends; `yueni jobs` finds it.")
    deliver(job.wait(), output, format, as_json=as_json)
