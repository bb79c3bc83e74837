"""Keeps a claim about one column of a table from resting on another.

The model takes a row to be about one thing. Where things stand side by side instead, as plans or
years do, it confuses them, unless each cell is told under its own thing.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import takewhile
from statistics import fmean

from yueni.text.outline import Cell, name_cell
from yueni_neural.reader.script import Line
from yueni_neural.reader.source import Source
from yueni_neural.reader.terms import FIGURE, find_terms

Row = Sequence[Cell]

# So many rows show how a table is laid out.
_SAMPLE = 30


def by_named_columns(line: Line, source: Source, passage: list[int]) -> dict[int, str]:
    """The passage's texts by number, with such tables retold. It is empty if there are none."""
    tables = defaultdict(list)
    for number in passage:
        if source.sentences[number].cells and (header := source.header(number)) is not None:
            tables[header].append(number)
    told: dict[int, str] = {}
    for header, numbers in tables.items():
        following = (each.cells for each in source.sentences[header + 1 : header + 1 + _SAMPLE])
        sample = list(takewhile(bool, following))
        columns = list(dict.fromkeys(cell.column for row in sample for cell in row[1:]))
        if len(columns) < 2 or not _is_side_by_side(sample, columns):
            continue
        if named := _named_columns(line, columns):
            for number in numbers:
                row = source.sentences[number].cells
                if row[0].column == sample[0][0].column:
                    told[number] = _retold(row[0], _bearing(line, row, named), source.language)
            told[header] = ""
    texts = {number: told.get(number, source.sentences[number].text) for number in passage}
    return {number: text for number, text in texts.items() if text} if any(told.values()) else {}


def _is_side_by_side(rows: Sequence[Row], columns: list[str]) -> bool:
    """Values of one kind then lie along the rows, and not down the columns."""
    cells = [cell for row in rows for cell in row[1:]]
    along = _likeness(row[1:] for row in rows)
    down = _likeness([cell for cell in cells if cell.column == each] for each in columns)
    if along != down and len(rows) > 1:
        return along > down
    if all(cell.is_mark for cell in cells):  # Things have shorter names than their features.
        return fmean(map(len, columns)) < fmean(len(row[0].value) for row in rows)
    return all(map(FIGURE.search, columns))


def _likeness(groups: Iterable[Row]) -> float:
    counts = [Counter(map(_kind, cells)) for cells in groups if len(cells) > 1]
    return fmean([max(each.values()) / each.total() for each in counts] or [1])


def _kind(cell: Cell) -> str:
    if cell.is_mark:
        return "mark"
    # Accounts put a loss in brackets.
    return FIGURE.sub("0", cell.value).strip("()+-−") if FIGURE.search(cell.value) else "words"


def _named_columns(line: Line, columns: list[str]) -> set[str]:
    """By the line or its frame, or failing that by the sentence before."""
    whole = {column: Counter(find_terms(column)) for column in columns}
    shared = set.intersection(*map(set, whole.values()))
    for context in line.frame, line.context:
        said = Counter(term for each in (*context, line) for term in each.terms)
        found = [
            c
            for c, terms in whole.items()
            if terms and (set(terms) - shared or shared) <= said.keys()
        ]
        # The Nova 12 is not named by the words "Nova 12 Pro".
        if named := {
            column
            for column in found
            if all(whole[column] <= said - whole[c] for c in found if whole[column] < whole[c])
        }:
            return named
    return set()


def _bearing(line: Line, row: Row, named: set[str]) -> Row:
    """The other columns' cells count only where the line may be comparing."""
    label, *cells = row
    own = [cell for cell in cells if cell.column in named]
    stated = [cell for cell in cells if line.states(cell)]
    if {*own} & {*stated}:
        return [cell for cell in cells if cell in own or cell in stated]
    is_topic = bool(line.query.keys() & {*find_terms(label.value)} - {*find_terms(" ".join(named))})
    return cells if is_topic and not stated and not all(cell.is_mark for cell in cells) else own


def _retold(label: Cell, cells: Row, language: str) -> str:
    return " ".join(_under_column(label, cell, language) for cell in cells)


def _under_column(label: Cell, cell: Cell, language: str) -> str:
    # The English model overlooks a bare "No" that has a sentence after it.
    if cell.is_mark and language == "en":
        return f"{cell.column} has {'no ' * cell.is_denial}{label.value}."
    named = name_cell(label.value, cell.value, is_japanese=language == "ja")
    return f"{cell.column}, {named.text}{'。' if language == 'ja' else '.'}"
