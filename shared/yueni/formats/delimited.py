"""Reads CSV and TSV, with any usual separator and with or without quoting."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from yueni.contracts.read_options import ReadOptions, option
from yueni.formats import limits, tables
from yueni.formats.decoding import TextFile
from yueni.formats.records import Recogniser, Record, RecordFile
from yueni.formats.refusals import record_too_large, refusal
from yueni.formats.tables import Row

csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_CHARACTERS))

_SEPARATORS = "\t,;|"
_HEADER_CHARACTERS = 2**16
_CELL = r'(?:"(?:[^"]++|"")*+"|[^"\t\r\n]*+)'
_WELL_QUOTED_TSV = re.compile(rf"{_CELL}(?:\t{_CELL})*+[\r\n]*")


class DelimitedFile(RecordFile):
    header: Record

    def __init__(self, file: TextFile, options: ReadOptions, recognise: Recogniser) -> None:
        self._file, self._recognise = file, recognise
        top = [line[:_HEADER_CHARACTERS] for line in islice(file.lines(), limits.TITLE_ROWS)]
        self._separator, header = _find_layout(top, options, recognise)
        self.header = tables.header_record(header)
        if options.quoting:
            self._quoted = options.quoting == "standard"
        else:
            self._quoted = self._separator != "\t" or self._tabs_are_quoted()

    def __iter__(self) -> Iterator[Record]:
        advice = f"Put quotation marks around a cell that holds {self._separator!r}."
        return tables.table_records(
            self._rows(), self.header, self._recognise, self._file.name, advice
        )

    def _rows(self) -> Iterator[Row]:
        above = self.header.line
        reader = csv.reader(
            islice(self._file.lines(), above, None),
            delimiter=self._separator,
            quoting=csv.QUOTE_MINIMAL if self._quoted else csv.QUOTE_NONE,
            skipinitialspace=True,
            strict=True,
        )
        line = above + 1
        try:
            for cells in reader:
                yield line, [cell.strip() for cell in cells]
                line = above + reader.line_num + 1
        except csv.Error as error:
            if "field limit" in str(error):
                raise record_too_large(self._file.name, line) from None
            message = (
                "a cell opens with a quotation mark and does not end with one. If the marks in "
                f"this file are plain text, set {option('quoting')} to none."
            )
            raise refusal("invalid_row", self._file.name, line, message) from None

    def _tabs_are_quoted(self) -> bool:
        """Spreadsheets quote the cells of a TSV file; most corpora leave quotation marks bare.

        It is quoted if every mark fits that reading, and some cell had a reason to be quoted.
        """
        lines = islice(enumerate(self._file.lines(), 1), max(self.header.line - 1, 0), None)
        tabs = len(self.header.names) - 1
        has_reason, doubtful_line = False, None
        for number, line in lines:
            if '"' not in line:
                continue
            row = _until_quotes_close(line, (following for _, following in lines))
            text = "".join(row)
            if not _WELL_QUOTED_TSV.fullmatch(text):
                return False
            if len(row) > 1 and all(each.count("\t") >= tabs for each in row):
                doubtful_line = doubtful_line or number
            elif number == self.header.line or _needed_quotes(text):
                has_reason = True
        if doubtful_line and not has_reason:
            message = (
                "the quotation mark here may open a cell of several lines, or be plain text. "
                f"Set {option('quoting')} to standard or none."
            )
            raise refusal("ambiguous_quoting", self._file.name, doubtful_line, message)
        return has_reason


def _until_quotes_close(line: str, following: Iterator[str]) -> list[str]:
    row, marks, size = [line], line.count('"'), len(line)
    while marks % 2 and size < limits.RECORD_CHARACTERS and (line := next(following, "")):
        row.append(line)
        marks += line.count('"')
        size += len(line)
    return row


def _needed_quotes(row: str) -> bool:
    cells = re.findall(r'"((?:[^"]++|"")*+)"', row)
    return any(not cell or re.search('["\t\r\n,]', cell) for cell in cells)


def _find_layout(top: list[str], options: ReadOptions, recognise: Recogniser) -> tuple[str, Row]:
    """The separator and the header. If no header is recognised, the likeliest."""
    stated = {"tab": "\t", r"\t": "\t"}.get(options.separator or "", options.separator)
    separators = stated or ("\t" if options.input_format == "tsv" else _SEPARATORS)
    readings = {separator: list(_split(top, separator)) for separator in separators}
    if header := tables.stated_header(options):
        width = len(header[1])
        fits = {each: sum(len(row[1]) == width for row in readings[each]) for each in separators}
        return max(fits, key=fits.__getitem__), header
    found = [
        (separator, header)
        for separator, rows in readings.items()
        if (header := tables.find_header(rows, recognise))
    ]
    guesses = [(separator, tables.likeliest_header(rows)) for separator, rows in readings.items()]
    if found:
        return min(found, key=lambda layout: layout[1][0])
    return min(guesses, key=lambda layout: (len(layout[1][1]) < 2, layout[1][0]))


def _split(lines: Iterable[str], separator: str) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        with suppress(csv.Error):
            yield number, next(csv.reader([line], delimiter=separator, skipinitialspace=True))
