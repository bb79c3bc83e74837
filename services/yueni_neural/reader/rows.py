"""Keeps a claim about one row of a table from resting on another row."""

from yueni.text.outline import DENIALS
from yueni_neural.reader.script import Line
from yueni_neural.reader.source import Source
from yueni_neural.reader.terms import find_terms


def misleading_rows(line: Line, source: Source, passage: list[int]) -> set[int]:
    """The rows that the line does not name, if they may hold what its own rows lack or deny."""
    rows = [number for number in passage if source.sentences[number].kind == "row"]
    said = {term for each in (*line.frame, line) for term in each.terms}
    named = [row for row in rows if (name := _name(source, row)) and name <= said]
    if not named:
        return set()
    lacking = set(line.terms).difference(*(find_terms(source.sentences[r].text) for r in named))
    others = set(rows).difference(named)
    is_borrowed = any(others.intersection(source.holders(term)) for term in lacking)
    is_denied = any(column <= said for row in named for column in _denied_columns(source, row))
    return others if is_borrowed or is_denied else set()


def _denied_columns(source: Source, row: int) -> list[set[str]]:
    cells = source.sentences[row].text.split(", ")
    names = (cell.removesuffix(end) for cell in cells for end in DENIALS if cell.endswith(end))
    return [set(terms) for terms in map(find_terms, names) if terms]


def _name(source: Source, row: int) -> set[str]:
    """The terms of its first cell."""
    first_cell = source.sentences[row].text.partition(", ")[0]
    return set(find_terms(first_cell.rpartition(": ")[2]))
