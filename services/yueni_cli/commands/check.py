"""`yueni check`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from yueni_cli.options import (
    EncodingOption,
    JsonOption,
    LanguageOption,
    SystemOption,
    ThresholdOption,
    UrlOption,
)
from yueni_cli.output import ExitStatus, note, print_json

app = typer.Typer()


@app.command()
def check(
    answer: Annotated[
        str, typer.Option("--answer", "-a", metavar="FILE", help="A file, or - for standard input.")
    ],
    sources: Annotated[
        list[str] | None, typer.Argument(help="Files and folders, or - for standard input.")
    ] = None,
    each: Annotated[
        bool, typer.Option("--each", help="Check against each source on its own, in one table.")
    ] = False,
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
    from yueni.check import ANSWER_CHARACTERS, MOST_DOCUMENTS
    from yueni.check.each import MOST_CHARACTERS
    from yueni.check.results import CheckResult
    from yueni.client import Client
    from yueni.formats.source_files import Limits
    from yueni_cli.check_view import show_check, show_each
    from yueni_cli.document_files import read_sources
    from yueni_cli.excerpts import Locator

    _check_answer_file(answer, sources or [])
    [said] = read_sources([answer], encoding, Limits(1, ANSWER_CHARACTERS)).documents
    room = Limits(MOST_DOCUMENTS, MOST_CHARACTERS if each else limits.PREMISE_CHARACTERS)
    # In a folder of sources, the answer would support itself.
    read = read_sources(sources or [], encoding, room, besides=answer)
    if each and not read.documents:
        raise typer.BadParameter("There is no file to check.", param_hint="SOURCES")
    if not any(document.text.strip() for document in read.documents):
        cause = "The sources hold no text" if sources else "No source was named"
        note(f"{cause}, so no claim is supported.")
    client = Client(url)
    options: dict[str, Any] = {"system": system, "language": language, "threshold": threshold}
    ask = client.check_each if each else client.check
    result = ask(read.documents, said.text, question=question, **options)
    if as_json:
        print_json(result)
    elif isinstance(result, CheckResult):
        show_check(result, Locator(read))
    else:
        show_each(result, Locator(read))
    raise typer.Exit(ExitStatus.OK if result else ExitStatus.NEGATIVE)


def _check_answer_file(answer: str, sources: list[str]) -> None:
    if Path(answer).is_dir():
        raise typer.BadParameter(f"{answer} is a folder.", param_hint="--answer")
    if Path(answer).absolute() in (Path(source).absolute() for source in sources):
        message = f"{answer} is also a source, so it would support itself."
        raise typer.BadParameter(message, param_hint="--answer")
