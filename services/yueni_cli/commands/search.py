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
    files: Annotated[list[str], typer.Argument(help="Files and folders, or - for standard input.")],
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
    from yueni.formats.source_files import Limits
    from yueni.search import DEFAULT_CANDIDATES, MOST_CHARACTERS, MOST_DOCUMENTS
    from yueni_cli.document_files import read_sources
    from yueni_cli.excerpts import Locator
    from yueni_cli.search_view import show_search

    sources = read_sources(files, encoding, Limits(MOST_DOCUMENTS, MOST_CHARACTERS))
    if not sources.documents:
        raise typer.BadParameter("There is no file to search.", param_hint="FILES")
    result = Client(url).search(
        sources.documents,
        hypothesis,
        candidates=DEFAULT_CANDIDATES if candidates is None else candidates,
        system=system,
        language=language,
        threshold=threshold,
    )
    if as_json:
        print_json(result)
    else:
        show_search(result, Locator(sources))
    if result.unjudged:
        raise typer.Exit(ExitStatus.ERROR)
    raise typer.Exit(ExitStatus.NEGATIVE if result.novel else ExitStatus.OK)
