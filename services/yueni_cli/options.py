"""Options that several commands share."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from yueni.labels import Scheme

UrlOption = Annotated[
    str | None,
    typer.Option(
        "--url", envvar="YUENI_URL", help="Use this gateway. Without it, work in this process."
    ),
]
SystemOption = Annotated[
    str,
    typer.Option(
        "--system", "-s", help="A name from `yueni systems`, a .system file, or e.g. all:A,B."
    ),
]
SchemeOption = Annotated[
    Scheme | None, typer.Option("--scheme", help="The labels to answer in.", show_default=False)
]
LanguageOption = Annotated[
    str | None, typer.Option("--language", help="Such as en or ja. Detected when absent.")
]
ThresholdOption = Annotated[
    float | None,
    typer.Option("--threshold", help="Answer entailment from this probability upwards."),
]
EncodingOption = Annotated[str | None, typer.Option("--encoding", help="Detected when absent.")]
ExplainOption = Annotated[bool, typer.Option("--explain", help="Show why.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
OutputOption = Annotated[
    Path | None,
    typer.Option("--output", "-o", help="Write the results here, in the format of its ending."),
]
FormatOption = Annotated[
    str | None,
    typer.Option("--format", help="The results' format: jsonl, csv, xlsx, run, xml or table.csv."),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="A setting of the task. May be repeated."),
]


def parse_settings(assignments: list[str] | None) -> dict[str, Any]:
    """Read `--set` options. A value is JSON where it can be, and text otherwise."""
    settings = {}
    for assignment in assignments or ():
        key, equals, value = assignment.partition("=")
        if not equals:
            raise typer.BadParameter(f"{assignment!r} is not KEY=VALUE.", param_hint="--set")
        try:
            settings[key] = json.loads(value)
        except ValueError:
            settings[key] = value
    return settings
