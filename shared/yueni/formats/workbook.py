"""Reads the sheet of an Excel workbook that holds the pairs."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from yueni.contracts.read_options import ReadOptions, option
from yueni.errors import InvalidInput, TooLarge, YueniError
from yueni.formats import limits, tables
from yueni.formats.decoding import TextFile
from yueni.formats.records import Recogniser, Record, RecordFile, as_text
from yueni.formats.refusals import listed, shown, too_many_columns
from yueni.formats.tables import Row

# It warns of styles and extensions that it would lose on saving, which nothing here does.
warnings.filterwarnings("ignore", module="openpyxl")

_EXCEL_ROWS = 2**20


class WorkbookFile(RecordFile):
    header: Record

    def __init__(self, file: TextFile, options: ReadOptions, recognise: Recogniser) -> None:
        self._file = file
        with self._open() as book:
            sheets = {sheet.title: sheet for sheet in book.worksheets}
            if options.sheet is not None:
                if options.sheet not in sheets:
                    raise self._choose_sheet(f"has no sheet {shown(options.sheet)}", list(sheets))
                sheets = {options.sheet: sheets[options.sheet]}
            stated = tables.stated_header(options)
            headers = {
                title: header
                for title, sheet in sheets.items()
                if (header := stated or tables.find_header(self._rows(sheet), recognise))
            }
            if len(headers) > 1:
                raise self._choose_sheet("has pairs on several sheets", list(headers))
            self._sheet = next(iter(headers or sheets))
            header = headers.get(self._sheet) or tables.likeliest_header(
                self._rows(sheets[self._sheet])
            )
        self.header = tables.header_record(header)

    def __iter__(self) -> Iterator[Record]:
        with self._open() as book:
            rows = self._rows(book[self._sheet], len(self.header.names))
            advice = "Give its column a name."
            yield from tables.table_records(rows, self.header, self._file.name, advice)

    @contextmanager
    def _open(self) -> Iterator[openpyxl.Workbook]:
        name = self._file.name
        try:
            with self._file.path.open("rb") as stream:
                size = sum(member.file_size for member in zipfile.ZipFile(stream).infolist())
                if size > limits.WORKBOOK_BYTES:
                    raise TooLarge(
                        "file_too_large",
                        f"{name} unpacks to {size:,} bytes; the limit for a workbook is "
                        f"{limits.WORKBOOK_BYTES:,}. Save it as CSV.",
                    )
                book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
                with closing(book):
                    yield book
        except YueniError:
            raise
        except Exception as error:  # A damaged workbook fails in openpyxl in any number of ways.
            message = f"{name} is not a readable xlsx workbook. Save it again as xlsx or CSV."
            raise InvalidInput("invalid_file", message) from error

    def _choose_sheet(self, trouble: str, titles: list[str]) -> InvalidInput:
        return InvalidInput(
            "ambiguous_sheet",
            f"{self._file.name} {trouble}. Set {option('sheet')} to one of: {listed(titles)}.",
        )

    def _rows(self, sheet: Any, width: int = 0) -> Iterator[Row]:
        # Some programs state a size smaller than the sheet's, which would hide rows.
        sheet.reset_dimensions()
        for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
            if number > _EXCEL_ROWS:
                raise ValueError("more rows than a sheet can have")
            if len(cells) > limits.COLUMNS:
                raise too_many_columns(self._file.name, number)
            texts = ["" if cell is None else unescape(as_text(cell)) for cell in cells]
            yield number, texts + [""] * (width - len(texts))
