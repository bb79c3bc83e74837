"""Puts a file through a task, for the commands that do so."""

from pathlib import Path
from typing import Any

import typer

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
    *,
    html: Path | None = None,
    fail_under: float | None = None,
) -> None:
    from yueni.client import Client
    from yueni.contracts.jobs import JobOptions
    from yueni.schema import build
    from yueni.tasks import find_task
    from yueni_cli.job_view import deliver, refuse_workbook_on_terminal

    with file_or_standard_input(file) as path:
        # Whatever would keep the results from being written is refused before the work.
        task_name = build(JobOptions, options).task_for(path, path.name)
        task = find_task(task_name)
        if fail_under is not None and task_name != "check":
            raise typer.BadParameter("It goes with --task check.", param_hint="--fail-under")
        if html:
            if task_name not in ("judge", "check"):
                raise typer.BadParameter(
                    f"The task {task_name} has no report.", param_hint="--html"
                )
            check_writable(html, path)
            if output and html.resolve() == output.resolve():
                raise typer.BadParameter("It would replace the results.", param_hint="--html")
        if format:
            task.choose_format(format)
        if output:
            check_writable(output, path)
            format = format or task.format_for(output)
        else:
            refuse_workbook_on_terminal(format)
        job = Client(url).submit(path, **options)
    if url:
        note(f"Job {job.id} goes on if this command ends; `yueni jobs` finds it.")
    deliver(job.wait(), output, format, as_json=as_json, html=html, fail_under=fail_under)
