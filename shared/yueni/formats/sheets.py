"""Reads one sheet of a workbook, each cell as the spreadsheet shows it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from typing import Any

from lxml import etree
from openpyxl.utils import coordinate_to_tuple, get_column_letter, range_boundaries
from openpyxl.utils.datetime import from_excel
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import SHEET_MAIN_NS

from yueni.formats import limits
from yueni.formats.number_formats import show_moment, show_number
from yueni.formats.records import ShownNumber, UnsavedFormula, as_text
from yueni.formats.refusals import refusal, too_many_columns
from yueni.formats.tables import Row

_ROW, _FORMULA, _VALUE, _MERGE = (f"{{{SHEET_MAIN_NS}}}{x}" for x in ("row", "f", "v", "mergeCell"))
# A file gives these formats by number alone, and the reader's region decides how they look.
_REGIONAL_FORMATS = {
    14: "yyyy-mm-dd",
    22: "yyyy-mm-dd h:mm",
    **dict.fromkeys((27, 30, 36, 50, 57), "yyyy-mm-dd"),
    **dict.fromkeys((28, 29, 31, 51, 54, 58), "yyyy年m月d日"),
    32: "h時mm分",
    33: "h時mm分ss秒",
    **dict.fromkeys((34, 52, 55), "yyyy年m月"),
    **dict.fromkeys((35, 53, 56), "m月d日"),
    # openpyxl's own codes for these two lack a separator.
    44: '"$"#,##0.00;("$"#,##0.00)',
    47: "mm:ss.0",
}


@dataclass
class Structure:
    """What openpyxl leaves out when it streams a sheet's values. Places count from 1."""

    # By row and column, the last row of a merge that begins there.
    merges: dict[int, dict[int, int]] = field(default_factory=dict)
    # By row, the columns whose formulas were never calculated.
    unsaved: dict[int, list[int]] = field(default_factory=dict)


def read_structure(sheet: Any, *, zero_is_unsaved: bool) -> Structure:
    structure, number = Structure(), 0
    with sheet._get_source() as source:
        for _, element in etree.iterparse(source, tag=(_ROW, _MERGE), resolve_entities=False):
            if element.tag == _MERGE:
                left, top, _, bottom = range_boundaries(element.get("ref"))
                if left and top and bottom and bottom > top:
                    structure.merges.setdefault(top, {})[left] = bottom
            else:
                number = int(float(element.get("r", number + 1)))
                for cell in (formula.getparent() for formula in element.iter(_FORMULA)):
                    value = cell.findtext(_VALUE)
                    is_missing = not value or (zero_is_unsaved and value == "0")
                    if is_missing and cell.get("t", "n") == "n":
                        place = cell.get("r")
                        column = coordinate_to_tuple(place)[1] if place else element.index(cell) + 1
                        structure.unsaved.setdefault(number, []).append(column)
            element.clear()
            if (previous := element.getprevious()) is not None:
                element.getparent().remove(previous)
    return structure


def sheet_rows(sheet: Any, file: str, width: int = 0) -> Iterator[Row]:
    # Some programs state a size smaller than the sheet's, which would hide rows.
    sheet.reset_dimensions()
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if number > limits.SHEET_ROWS:
            raise ValueError("more rows than a sheet can have")
        if len(cells) > limits.COLUMNS:
            raise too_many_columns(file, number)
        yield number, [_shown(cell) for cell in cells] + [""] * (width - len(cells))


def completed(rows: Iterator[Row], structure: Structure, file: str) -> Iterator[Row]:
    """The rows, with formulas that have no value marked, and merged cells in each of their rows."""
    # By column, a merged cell's text and its last row.
    carried: dict[int, tuple[str, int]] = {}
    for number, cells in rows:
        for column in structure.unsaved.get(number, ()):
            cells[column - 1] = _unsaved(file, number, column)
        carried = {column: each for column, each in carried.items() if each[1] >= number}
        # A row with nothing of its own only makes the one above it taller.
        if any(cells):
            for column, (text, _) in carried.items():
                cells += [""] * (column - len(cells))
                cells[column - 1] = text
        for column, last in structure.merges.get(number, {}).items():
            if column <= len(cells):
                carried[column] = cells[column - 1], last
        yield number, cells


def _unsaved(file: str, row: int, column: int) -> UnsavedFormula:
    message = (
        f"the formula in cell {get_column_letter(column)}{row} has no saved value. "
        "Open the workbook in a spreadsheet program, let it calculate, and save it."
    )
    return UnsavedFormula(refusal("unsaved_formula", file, row, message))


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, str):
        # An emoji may be escaped as its two UTF-16 halves.
        halves = unescape(value).encode("utf-16-le", "surrogatepass")
        return halves.decode("utf-16-le", "replace").strip()
    if value is None or isinstance(value, bool):
        return as_text(value)
    regional = _REGIONAL_FORMATS.get(cell.style_array.numFmtId)
    format = regional or cell.number_format
    if isinstance(value, date | time | timedelta):
        return show_moment(value, format) or str(value)
    if regional and "#" not in regional:
        return show_moment(from_excel(value, cell.parent.parent.epoch), format)
    return ShownNumber(show_number(value, format), value)
