"""Spreadsheets' cells: their error values, and CSV that they show as text and never run."""

import csv
import re
from collections.abc import Iterable, Iterator

from pydantic_core import to_json

# What a cell holds, in a workbook or once saved as text, when its formula has failed.
ERROR_VALUE = re.compile(
    r"#(?:N/A|NAME\?|GETTING_DATA"
    r"|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|FIELD|BLOCKED|CONNECT|BUSY|UNKNOWN|ERROR)!)"
)
# An apostrophe that is already there is matched too, so that escaping can be undone exactly.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[-+=@－＋＝＠])")
_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")


class _Echo:
    def write(self, line: str) -> str:
        return line


def csv_lines(rows: Iterable[Iterable[object]]) -> Iterator[bytes]:
    writer = csv.writer(_Echo())
    for row in rows:
        yield writer.writerow(map(_cell, row)).encode()


def unescape_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _cell(value: object) -> object:
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) and not _NUMBER.fullmatch(value) else value
    return to_json(value).decode() if isinstance(value, dict | list | bool) else value
