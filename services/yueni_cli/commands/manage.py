"""`yueni systems` and `yueni jobs`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from yueni_cli.options import FormatOption, JsonOption, OutputOption, UrlOption
from yueni_cli.output import console, note, print_json, table

if TYPE_CHECKING:
    from yueni.contracts.jobs import JobStatus

app = typer.Typer()


@app.command()
def systems(
    upload: Annotated[
        Path | None, typer.Option(help="Store this .system file on a gateway.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="Its name there; by default the file's.")] = None,
    delete: Annotated[str | None, typer.Option(help="Remove this system from a gateway.")] = None,
    as_json: JsonOption = False,
    url: UrlOption = None,
) -> None:
    """List the systems, or store a trained one."""
    from yueni.client import Client
    from yueni.systems.listing import SystemList

    client = Client(url)
    if delete:
        client.delete_system(delete)
        note(f"Removed {delete}")
        return
    listed = [client.upload_system(name or upload.stem, upload)] if upload else client.systems()
    if as_json:
        print_json(SystemList(systems=listed))
        return
    rows = table("system", "languages", "schemes", "ready", "what it is")
    rows.columns[0].no_wrap = True
    for system in listed:
        rows.add_row(
            system.name,
            " ".join(system.languages),
            " ".join(system.schemes) or "its own labels",
            "yes" if system.ready else f"needs {system.needs}",
            system.description,
        )
    console().print(rows)


@app.command()
def jobs(
    id: Annotated[str | None, typer.Argument(help="Wait for this job and get its results.")] = None,
    output: OutputOption = None,
    format: FormatOption = None,
    cancel: Annotated[bool, typer.Option("--cancel", help="Stop it; keep its results.")] = False,
    delete: Annotated[bool, typer.Option("--delete", help="Stop it and remove it.")] = False,
    as_json: JsonOption = False,
    url: UrlOption = None,
) -> None:
    """List a gateway's jobs, or collect, cancel or remove one."""
    from yueni.client import Client
    from yueni_cli.job_view import deliver

    client = Client(url)
    if id is None:
        if cancel or delete or output:
            raise typer.BadParameter("Name the job.", param_hint="ID")
        _show_jobs(client.jobs(), as_json)
        return
    job = client.job(id)
    if delete:
        job.delete()
    elif cancel:
        job.cancel()
    else:
        deliver(job.wait(), output, format, as_json=as_json)
        return
    _show_jobs([job.status], as_json)


def _show_jobs(statuses: list["JobStatus"], as_json: bool) -> None:
    if as_json:
        print_json({"jobs": statuses})
        return
    rows = table("id", "state", "done", "errors", "system", "file", "created")
    rows.columns[0].no_wrap = True
    for job in statuses:
        count = job.progress or job
        progress = f"{count.done:,}/{count.total:,}"
        created = f"{job.created.astimezone():%Y-%m-%d %H:%M}"
        rows.add_row(
            job.id, job.state, progress, str(job.errors), job.system, job.filename, created
        )
    console().print(rows)
