"""Shows a search's matches as grep would: one a line, after the file and line number."""

from rich.text import Text

from yueni.search import SearchResult
from yueni_cli.excerpts import Locator, one_line
from yueni_cli.output import console, note


def show_search(result: SearchResult, locate: Locator) -> None:
    out = console()
    for match in result.matches:
        shown = Text.assemble(
            (f"{locate(match.document, match.start)}: ", "cyan"),
            (f"[{one_line(match.context.text)}] " if match.context else "", "dim"),
            one_line(match.text),
            ("" if match.confidence is None else f" ({match.confidence:.3f})", "dim"),
        )
        out.print(shown, soft_wrap=True)
    if result.novel:
        out.print("novel: no sentence was found that entails it")
    for each in result.unjudged:
        note(f"error: {locate(each.document, each.start)}: {each.error.message}")
    if result.judged + len(result.unjudged) < result.sentences:
        note(
            f"Judged the {result.judged:,} closest of {result.sentences:,} sentences. "
            "--candidates raises that."
        )
