"""`yueni check`."""

from typing import Annotated

import typer

from yueni_cli.options import (
    EncodingOption,
    JsonOption,
    LanguageOption,
    SystemOption,
    ThresholdOption,
    UrlOption,
)
from yueni_cli.output import ExitStatus, print_json

app = typer.Typer()


@app.command()
def check(
    sources: Annotated[list[str], typer.Argument(help="Text files, or - for standard input.")],
    answer: Annotated[
        str, typer.Option("--answer", "-a", metavar="FILE", help="The answer, or - as above.")
    ],
    question: Annotated[
        str | None, typer.Option("--question", "-q", help="What was asked, for a short answer.")
    ] = None,
    system: SystemOption = "default",
    language: LanguageOption = None,
    threshold: ThresholdOption = None,
    encoding: EncodingOption = None,
    as_json: JsonOption = False,
    url: UrlOption = None,
) -> None:
    """Check each claim of an answer or summary against its sources.

    The exit status is 0 if all are supported, 1 if any is not, and 2 on an error.
    """
    from yueni import limits
    from yueni.check import ANSWER_CHARACTERS
    from yueni.client import Client
    from yueni_cli.check_view import show_check
    from yueni_cli.document_files import read_documents

    if answer in sources:
        message = f"{answer} is also a source, so it would support itself."
        raise typer.BadParameter(message, param_hint="--answer")
    [said] = read_documents([answer], encoding, ANSWER_CHARACTERS)
    documents = read_documents(sources, encoding, limits.PREMISE_CHARACTERS)
    result = Client(url).check(
        documents,
        said.text,
        question=question,
        system=system,
        language=language,
        threshold=threshold,
    )
    if as_json:
        print_json(result)
    else:
        show_check(result, documents)
    raise typer.Exit(ExitStatus.OK if result.supported else ExitStatus.NEGATIVE)
