"""Rows of cells under a header, whether from delimited text or a workbook."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from yueni.contracts.read_options import ReadOptions
from yueni.formats import limits
from yueni.formats.records import Names, Recogniser, Record, key
from yueni.formats.refusals import listed, refusal, shown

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


def table_records(
    rows: Iterable[Row], header: Record, recognise: Recogniser, name: str, advice: str
) -> Iterator[Record]:
    """The `rows` of trimmed cells that hold data. A short row has fewer values than names."""
    names, width = header.names, len(header.names)
    keys = [key(each) for each in names]
    # A quick first test, since a header seldom comes again.
    spellings = {spelling for each in names for spelling in (each, each.lower(), each.upper())}
    spellings |= {each.capitalize() for each in names}
    for line, values in rows:
        if not any(values):
            continue
        if not spellings.isdisjoint(values):
            if [key(each) for each in column_names(values)] == keys:
                continue
            if recognise(tuple(each for each in values if key(each) in keys)):
                message = (
                    f"this is a second header, with other columns than {listed(list(names))}. "
                    "Give all rows the same columns, or split the file here."
                )
                raise refusal("invalid_row", name, line, message)
        if len(values) > width and (stray := next(filter(None, values[width:]), None)):
            message = f"{shown(stray)} lies beyond the header's {width} columns. {advice}"
            raise refusal("invalid_row", name, line, message)
        yield Record(line, names, values[:width])
