"""Reads the sheet of an Excel workbook that holds the pairs."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice

import openpyxl

from yueni.contracts.read_options import ReadOptions, option
from yueni.errors import InvalidInput, TooLarge, YueniError
from yueni.formats import limits, tables
from yueni.formats.decoding import TextFile
from yueni.formats.records import Recogniser, Record, RecordFile
from yueni.formats.refusals import listed, shown
from yueni.formats.sheets import completed, read_structure, sheet_rows

# It warns of styles and extensions that it would lose on saving, which nothing here does.
warnings.filterwarnings("ignore", module="openpyxl")


class WorkbookFile(RecordFile):
    header: Record

    def __init__(self, file: TextFile, options: ReadOptions, recognise: Recogniser) -> None:
        self._file, self._recognise = file, recognise
        with open_workbook(self._file) as book:
            sheets = {sheet.title: sheet for sheet in book.worksheets}
            if options.sheet is not None:
                if options.sheet not in sheets:
                    raise self._choose_sheet(f"has no sheet {shown(options.sheet)}", list(sheets))
                sheets = {options.sheet: sheets[options.sheet]}
            used = {name: sheet for name, sheet in sheets.items() if _is_used(sheet, file.name)}
            sheets = used or sheets
            stated = tables.stated_header(options)
            headers = {
                title: header
                for title, sheet in sheets.items()
                if (header := stated or tables.find_header(sheet_rows(sheet, file.name), recognise))
            }
            if len(headers) > 1:
                raise self._choose_sheet("has tables on several sheets", list(headers))
            if not headers and len(sheets) > 1:
                trouble = "has several sheets, and none has column names that are known"
                raise self._choose_sheet(trouble, list(sheets))
            self.sheet = next(iter(headers or sheets))
            header = headers.get(self.sheet) or tables.likeliest_header(
                sheet_rows(sheets[self.sheet], file.name)
            )
            self._structure = read_structure(
                sheets[self.sheet], zero_is_unsaved=awaits_calculation(file)
            )
        self.header = tables.header_record(header)

    def __iter__(self) -> Iterator[Record]:
        with open_workbook(self._file) as book:
            name, header = self._file.name, self.header
            below = islice(sheet_rows(book[self.sheet], name, len(header.names)), header.line, None)
            rows = completed(below, self._structure, name)
            advice = "Give its column a name."
            yield from tables.table_records(rows, header, self._recognise, name, advice)

    def _choose_sheet(self, trouble: str, titles: list[str]) -> InvalidInput:
        return InvalidInput(
            "ambiguous_sheet",
            f"{self._file.name} {trouble}. Set {option('sheet')} to one of: {listed(titles)}.",
        )


def used_sheets(file: TextFile) -> list[str]:
    with open_workbook(file) as book:
        return [sheet.title for sheet in book.worksheets if _is_used(sheet, file.name)]


def _is_used(sheet: object, name: str) -> bool:
    return any(any(cells) for _, cells in sheet_rows(sheet, name))


@contextmanager
def open_workbook(file: TextFile) -> Iterator[openpyxl.Workbook]:
    name = file.name
    try:
        with file.path.open("rb") as stream:
            members = zipfile.ZipFile(stream).infolist()
            if not any(member.filename.startswith("xl/") for member in members):
                raise InvalidInput(
                    "unsupported_format",
                    f"{name} is a zip archive or a document, and no Excel workbook. Unpack it, "
                    "or save its table as CSV or xlsx.",
                )
            size = sum(member.file_size for member in members)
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


def awaits_calculation(file: TextFile) -> bool:
    """Libraries such as XlsxWriter save 0 for each formula, and ask Excel to calculate them all."""
    with zipfile.ZipFile(file.path) as archive:
        path = "xl/workbook.xml"
        settings = archive.read(path) if path in archive.namelist() else b""
    return re.search(rb'fullCalcOnLoad="(?:1|true)"', settings) is not None
