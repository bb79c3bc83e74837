"""Rows of cells under a header, whether from delimited text or a workbook."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from yueni.contracts.read_options import ReadOptions
from yueni.formats import limits
from yueni.formats.records import Names, Recogniser, Record
from yueni.formats.refusals import refusal, shown

# A line number and the cells that begin there.
Row = tuple[int, list[str]]


def find_header(rows: Iterable[Row], recognise: Recogniser) -> Row | None:
    """The first row near the top that names the wanted columns. Those above it are titles."""
    top = islice(rows, limits.TITLE_ROWS)
    return next((row for row in top if recognise(column_names(row[1]))), None)


def likeliest_header(rows: Iterable[Row]) -> Row:
    """The row to name in a message when none is recognised: the first of the widest."""
    top = chain([(1, [])], islice(rows, limits.TITLE_ROWS))
    return max(top, key=lambda row: sum(1 for cell in row[1] if cell.strip()))


def stated_header(options: ReadOptions) -> Row | None:
    # Line 0 puts it above every row of the file.
    return (0, options.header.split(",")) if options.header else None


def column_names(cells: list[str]) -> Names:
    names = [cell.strip() for cell in cells]
    while names and not names[-1]:
        names.pop()
    return tuple(name or f"column_{number}" for number, name in enumerate(names, 1))


def header_record(header: Row) -> Record:
    return Record(header[0], column_names(header[1]), [])


def table_records(rows: Iterable[Row], header: Record, name: str, advice: str) -> Iterator[Record]:
    """The rows below `header` that are not empty. A short row has fewer values than names."""
    header_line, names = header.line, header.names
    width = len(names)
    for line, cells in rows:
        values = [cell.strip() for cell in cells]
        if line <= header_line or not any(values):
            continue
        if len(values) > width and (stray := next(filter(None, values[width:]), None)):
            message = f"{shown(stray)} lies beyond the header's {width} columns. {advice}"
            raise refusal("invalid_row", name, line, message)
        yield Record(line, names, values[:width])
