"""Comma- or tab-separated rows as a Markdown table."""

import csv
import re

from yueni.text.rewriting import Rewriting

_DELIMITERS = "\t,;"
_LINE = re.compile(r"[^\r\n]+")
# Unlike a piece of a sentence, a price or a list's number, which a comma or a tab may also set off.
_NAME = re.compile(r"[^\W\d][^:：。、,]{0,38}(?<![.!?\d])|[^\W\d]{1,8}\d\d?")


def transcribe_csv(text: str) -> Rewriting | None:
    lines = [line for line in _LINE.finditer(text) if line[0].strip()]
    has_title = bool(lines) and not any(delimiter in lines[0][0] for delimiter in _DELIMITERS)
    lines = lines[has_title:]
    if len(lines) < 2:
        return None
    delimiter = max(_DELIMITERS, key=lines[0][0].count)
    names = _cells(lines[0][0].lstrip("\ufeff"), delimiter)
    # The first column may have no name.
    if len(names) < 2 or not all(map(_NAME.fullmatch, names if names[0] else names[1:])):
        return None
    table = Rewriting.unchanged(text[: lines[0].start()])
    for line in lines:
        cells = _cells(line[0], delimiter)
        if len(cells) != len(names):
            return None
        table.write(f"| {' | '.join(cell.replace('|', '/') for cell in cells)} |", *line.span())
        table.write("\n|---|\n" if line is lines[0] else "\n", line.end(), line.end())
    return table


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter))
    except csv.Error:  # A field past the library's limit of size is no cell.
        return []
