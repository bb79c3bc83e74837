"""The commands that work through a whole file: `run` and `train`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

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
    as_json: JsonOption = False,
    url: UrlOption = None,
) -> None:
    """Judge a whole file, and score it if it has labels."""
    options = read_options.model_dump() | {
        "system": system,
        "scheme": scheme,
        "language": language,
        "threshold": threshold,
        "explain": explain,
        "task": task,
        "settings": parse_settings(settings),
    }
    work_through(file, options, url, output, format, as_json)


@app.command()
@with_read_options
def train(
    file: FileArgument,
    read_options: "ReadOptions",
    output: Annotated[Path, typer.Option("--output", "-o", help="Such as my.system.")],
    system: Annotated[str, typer.Option("--system", "-s", help="What to train.")] = "default",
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
    options = read_options.model_dump() | {
        "system": system,
        "scheme": scheme,
        "language": language,
        "task": "train",
        "settings": parse_settings(settings),
        "seed": seed,
        "name": name,
    }
    work_through(file, options, url, output, None, as_json)
