"""Comma- or tab-separated rows as a Markdown table."""

import csv
import re

from yueni.text.rewriting import Rewriting

_LINE = re.compile(r"[^\r\n]+")
_LONGEST_NAME = 40


def transcribe_csv(text: str) -> Rewriting | None:
    lines = [line for line in _LINE.finditer(text) if line[0].strip()]
    if len(lines) < 2:
        return None
    delimiter = max("\t,;", key=lines[0][0].count)
    names = _cells(lines[0][0], delimiter)
    # In prose a space follows each comma.
    if len(names) < 2 or not all(0 < len(name.strip()) < _LONGEST_NAME for name in names[1:]):
        return None
    if names[1].startswith(" "):
        return None
    table = Rewriting()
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
