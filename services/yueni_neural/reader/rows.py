"""Keeps a claim about one row of a table from resting on another row."""

from yueni_neural.reader.script import Line
from yueni_neural.reader.source import Source
from yueni_neural.reader.terms import find_terms


def misleading_rows(line: Line, source: Source, passage: list[int]) -> set[int]:
    """The rows that the line does not name, if it has words of theirs that its own rows lack."""
    rows = [number for number in passage if source.sentences[number].kind == "row"]
    said = {term for each in (*line.frame, line) for term in each.terms}
    named = [row for row in rows if (name := _name(source, row)) and name <= said]
    if not named:
        return set()
    lacking = set(line.terms).difference(*(find_terms(source.sentences[r].text) for r in named))
    others = set(rows).difference(named)
    is_borrowed = any(others.intersection(source.holders(term)) for term in lacking)
    return others if is_borrowed else set()


def _name(source: Source, row: int) -> set[str]:
    """The terms of its first cell."""
    first_cell = source.sentences[row].text.partition(", ")[0]
    return set(find_terms(first_cell.rpartition(": ")[2]))
