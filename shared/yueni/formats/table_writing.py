"""Writes a table of results for a spreadsheet, as CSV or as a workbook."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from tempfile import TemporaryFile

from pydantic_core import to_json

from yueni.errors import TooLarge
from yueni.formats import limits
from yueni.formats.cells import csv_lines

TABLE_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

# What XML cannot hold, and an underscore that would pass for the escape of such a character.
_TO_ESCAPE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_CUT = "… [A cell holds no more. The CSV results have the whole text.]"
# A spreadsheet rounds a longer number.
_EXACT_BELOW = 10**15


def write_table(format: str, rows: Iterable[Iterable[object]]) -> Iterator[bytes]:
    """The first row is the header."""
    if format == "xlsx":
        return _workbook(rows)
    # Without this mark, Excel reads CSV in its region's legacy encoding.
    return chain([codecs.BOM_UTF8], csv_lines(rows))


def _workbook(rows: Iterable[Iterable[object]]) -> Iterator[bytes]:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet("results")
    sheet.freeze_panes = "A2"

    def cell(value: object) -> object:
        if value is None or (isinstance(value, int | float) and abs(value) < _EXACT_BELOW):
            return value
        text = WriteOnlyCell(sheet, _fitted(value))
        # openpyxl would take `=1+1` for a formula.
        text.data_type = "s"
        return text

    with TemporaryFile() as file:
        try:
            for number, row in enumerate(rows, 1):
                if number > limits.SHEET_ROWS:
                    message = f"A sheet holds {limits.SHEET_ROWS:,} rows at most. Ask for csv."
                    raise TooLarge("too_many_rows", message)
                sheet.append([cell(value) for value in row])
        finally:
            # Only saving removes openpyxl's own scratch copy of the rows.
            book.save(file)
        file.seek(0)
        yield from iter(lambda: file.read(2**16), b"")


def _fitted(value: object) -> str:
    text = value if isinstance(value, str) else to_json(value).decode()
    text = _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    # Excel counts an emoji as two characters.
    units = text.encode("utf-16-le")
    if len(units) <= 2 * limits.CELL_CHARACTERS:
        return text
    return units[: 2 * (limits.CELL_CHARACTERS - len(_CUT))].decode("utf-16-le", "ignore") + _CUT
