"""Shows a search's matches as grep would: one a line, after the file and line number."""

import re
from bisect import bisect_right

from rich.text import Text

from yueni.documents import Document
from yueni.search import SearchResult
from yueni_cli.output import console, note


def show_search(result: SearchResult, documents: list[Document]) -> None:
    out = console()
    wanted = {match.document for match in result.matches}
    line_ends = {
        document.id: [found.end() for found in re.finditer(r"\r\n?|\n", document.text)]
        for document in documents
        if document.id in wanted
    }
    for match in result.matches:
        line = bisect_right(line_ends[match.document], match.start) + 1
        shown = Text.assemble(
            (f"{match.document}:{line}: ", "cyan"),
            (f"[{_one_line(match.context.text)}] " if match.context else "", "dim"),
            _one_line(match.text),
            ("" if match.confidence is None else f" ({match.confidence:.3f})", "dim"),
        )
        out.print(shown, soft_wrap=True)
    if result.novel:
        out.print("novel: no sentence was found that entails it")
    for each in result.unjudged:
        note(f"error: {each.document}, at character {each.start:,}: {each.error.message}")
    if result.judged + len(result.unjudged) < result.sentences:
        note(
            f"Judged the {result.judged:,} closest of {result.sentences:,} sentences. "
            "--candidates raises that."
        )


def _one_line(text: str) -> str:
    """With no control character that a terminal would act on."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text)
