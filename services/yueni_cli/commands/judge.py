"""`yueni judge`."""

from typing import Annotated

import typer

from yueni_cli.options import (
    ExplainOption,
    JsonOption,
    LanguageOption,
    SchemeOption,
    SystemOption,
    ThresholdOption,
    UrlOption,
)
from yueni_cli.output import print_json

app = typer.Typer()


@app.command()
def judge(
    premise: Annotated[str, typer.Argument(help="The text, or - for standard input.")],
    hypothesis: Annotated[str, typer.Argument(help="What may follow from it.")],
    system: SystemOption = "default",
    scheme: SchemeOption = None,
    language: LanguageOption = None,
    threshold: ThresholdOption = None,
    explain: ExplainOption = False,
    as_json: JsonOption = False,
    url: UrlOption = None,
) -> None:
    """Judge one pair."""
    from yueni.client import Client

    if premise == "-":
        from yueni_cli.inputs import read_standard_input

        premise = read_standard_input()
    verdict = Client(url).judge(
        premise,
        hypothesis,
        system=system,
        scheme=scheme,
        language=language,
        threshold=threshold,
        explain=explain,
    )
    if as_json:
        print_json(verdict)
    else:
        from yueni_cli.verdict_view import show_verdict

        show_verdict(verdict, premise, hypothesis)
