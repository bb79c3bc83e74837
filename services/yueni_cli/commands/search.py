"""`yueni search`."""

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
def search(
    hypothesis: Annotated[str, typer.Argument(help="What to find support for.")],
    files: Annotated[list[str], typer.Argument(help="Text files, or - for standard input.")],
    candidates: Annotated[
        int | None, typer.Option(help="How many sentences to judge; 50 by default.")
    ] = None,
    system: SystemOption = "default",
    language: LanguageOption = None,
    threshold: ThresholdOption = None,
    encoding: EncodingOption = None,
    as_json: JsonOption = False,
    url: UrlOption = None,
) -> None:
    """Find the sentences that entail a hypothesis.

    The exit status is 0 if there are any, 1 if there are none, and 2 on an error.
    """
    from yueni.client import Client
    from yueni.search import DEFAULT_CANDIDATES, MOST_CHARACTERS
    from yueni_cli.document_files import read_documents
    from yueni_cli.search_view import show_search

    documents = read_documents(files, encoding, MOST_CHARACTERS)
    result = Client(url).search(
        documents,
        hypothesis,
        candidates=DEFAULT_CANDIDATES if candidates is None else candidates,
        system=system,
        language=language,
        threshold=threshold,
    )
    if as_json:
        print_json(result)
    else:
        show_search(result, documents)
    if result.unjudged:
        raise typer.Exit(ExitStatus.ERROR)
    raise typer.Exit(ExitStatus.NEGATIVE if result.novel else ExitStatus.OK)
