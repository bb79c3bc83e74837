"""The commands that work through a whole file: `run` and `train`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from yueni_cli.file_work import work_through
from yueni_cli.inputs import FileArgument, with_read_options
from yueni_cli.options import (
    ExplainOption,
    FormatOption,
    JsonOption,
    LanguageOption,
    OutputOption,
    SchemeOption,
    SetOption,
    SystemOption,
    ThresholdOption,
    UrlOption,
    parse_settings,
)

if TYPE_CHECKING:
    from yueni.contracts.read_options import ReadOptions

app = typer.Typer()


@app.command()
@with_read_options
def run(
    file: FileArgument,
    read_options: "ReadOptions",
    output: OutputOption = None,
    format: FormatOption = None,
    system: SystemOption = "default",
    scheme: SchemeOption = None,
    language: LanguageOption = None,
    threshold: ThresholdOption = None,
    explain: ExplainOption = False,
    task: Annotated[str | None, typer.Option(help="judge, check, annotate or corpus.")] = None,
    settings: SetOption = None,
    fail_under: Annotated[
        float | None,
        typer.Option(help="For a check: exit 1 if a smaller share, such as 0.9, is supported."),
    ] = None,
    html: Annotated[Path | None, typer.Option(help="With labels: write a report here.")] = None,
    as_json: JsonOption = False,
    url: UrlOption = None,
) -> None:
    """Judge a whole file, and score it if it has labels."""
    if fail_under is not None and not 0 <= fail_under <= 1:
        raise typer.BadParameter("Give a share from 0 to 1.", param_hint="--fail-under")
    options = read_options.model_dump() | {
        "system": system,
        "scheme": scheme,
        "language": language,
        "threshold": threshold,
        "explain": explain,
        "task": task,
        "settings": parse_settings(settings),
    }
    work_through(file, options, url, output, format, as_json, html=html, fail_under=fail_under)


@app.command()
@with_read_options
def train(
    file: FileArgument,
    read_options: "ReadOptions",
    output: Annotated[Path, typer.Option("--output", "-o", help="Such as my.system.")],
    system: Annotated[str, typer.Option("--system", "-s", help="What to train.")] = "default",
    task: Annotated[
        Literal["judge", "check"], typer.Option(help="Learn to judge pairs, or to check answers.")
    ] = "judge",
    scheme: SchemeOption = None,
    language: LanguageOption = None,
    settings: SetOption = None,
    seed: int = 0,
    name: Annotated[str | None, typer.Option(help="With --url: its name there.")] = None,
    as_json: JsonOption = False,
    url: UrlOption = None,
) -> None:
    """Train a system on a labelled file."""
    if output.suffix != ".system":
        raise typer.BadParameter("The file's name must end in .system", param_hint="--output")
    if name and not url:
        raise typer.BadParameter(
            "It names the system on a gateway: add --url.", param_hint="--name"
        )
    options = read_options.model_dump() | {
        "system": system,
        "scheme": scheme,
        "language": language,
        "task": "train",
        "trains": task,
        "settings": parse_settings(settings),
        "seed": seed,
        "name": name,
    }
    work_through(file, options, url, output, None, as_json)
