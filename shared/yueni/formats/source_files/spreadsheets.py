"""Workbooks, CSV and TSV as Markdown tables."""

import csv
import io
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from yueni.errors import InvalidInput, TooLarge
from yueni.formats.decoding import TextFile
from yueni.formats.limits import RECORD_CHARACTERS, TITLE_ROWS
from yueni.formats.records import UnsavedFormula
from yueni.formats.refusals import listed
from yueni.formats.source_files import limits
from yueni.formats.source_files.draft import Draft
from yueni.formats.source_files.grids import grid_lines

csv.field_size_limit(max(csv.field_size_limit(), RECORD_CHARACTERS))


def read_workbook(file: TextFile, draft: Draft) -> None:
    from yueni.formats.sheets import completed, read_structure, sheet_rows
    from yueni.formats.workbook import awaits_calculation, open_workbook

    hidden = []
    with open_workbook(file) as book:
        zero_is_unsaved = awaits_calculation(file)
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                hidden.append(sheet.title)
                continue
            structure = read_structure(sheet, zero_is_unsaved=zero_is_unsaved)
            rows = completed(sheet_rows(sheet, file.name), structure, file.name)
            if table := _markdown((cells for _, cells in rows), file.name, draft):
                draft.begin(sheet=sheet.title)
                draft.write(f"# {sheet.title}\n\n{table}\n\n")
    if hidden:
        draft.notices.append(
            f"{file.name} has hidden sheets, which are not read: {listed(hidden)}."
        )


def read_delimited(file: TextFile, draft: Draft) -> None:
    with file.open() as stream:
        text = stream.read(draft.room + 1)
    draft.require_room(len(text))
    try:
        separator = max("\t;,|", key=lambda each: _regularity(text, each))
        try:
            table = _markdown(_rows(text, separator, strict=True), file.name, draft)
        except csv.Error:
            # Corpora leave the quotation marks of a TSV file bare.
            if separator != "\t":
                raise
            table = _markdown((line.split("\t") for line in text.splitlines()), file.name, draft)
    except csv.Error:
        message = f"In {file.name}, a cell opens with a quotation mark and does not end with one."
        raise InvalidInput("invalid_row", f"{message} Save it again as CSV.") from None
    draft.write(table)


def _rows(text: str, separator: str, *, strict: bool) -> Iterable[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _regularity(text: str, separator: str) -> int:
    """How many of the first rows it cuts into the same number of cells."""
    rows = islice(_rows(text, separator, strict=False), 2 * TITLE_ROWS)
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _markdown(rows: Iterable[list[str]], name: str, draft: Draft) -> str:
    held, characters, width = [], 0, 0
    for row in rows:
        for cell in row:
            if isinstance(cell, UnsavedFormula):
                raise cell.refusal
        held.append(row if any(row) else [])
        characters += sum(map(len, row))
        width = max(width, len(row))
        draft.require_room(characters)
        if len(held) * width > limits.CELLS:
            message = f"{name} has a table past the limit of {limits.CELLS:,} cells. Split it."
            raise TooLarge("file_too_large", message)
    return "".join(grid_lines(held)).strip().replace("\n\n\n", "\n\n")
