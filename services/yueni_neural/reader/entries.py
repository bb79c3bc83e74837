"""Keeps a claim about one row of a table, or one record of a list, from resting on another."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from yueni.text.blocks import is_field
from yueni.text.outline import Cell, name_cell
from yueni_neural.reader.script import Line
from yueni_neural.reader.source import Source
from yueni_neural.reader.terms import find_terms, is_among


class _Entry(NamedTuple):
    name: Cell
    cells: list[Cell]
    # Of the sentences that it takes up.
    numbers: list[int]


def by_named_entries(line: Line, source: Source, passage: list[int]) -> dict[int, str]:
    """The passage's texts by number, without entries that may answer in the named ones' place.

    It is empty if there are no such entries.
    """
    said = {term for each in (*line.frame, line) for term in each.terms}
    texts = {number: source.sentences[number].text for number in passage}
    for entries in (*_rows(source, passage), *_records(source, passage)):
        named = [entry for entry in entries if is_among(entry.name.value, said)]
        others = [entry for entry in entries if entry not in named]
        if named and _may_mislead(line, said, named, others):
            for number in (number for entry in others for number in entry.numbers):
                texts.pop(number, None)
    return texts if 0 < len(texts) < len(passage) else {}


def _may_mislead(line: Line, said: set[str], named: list[_Entry], others: list[_Entry]) -> bool:
    own, rivals = ([cell for entry in each for cell in entry.cells] for each in (named, others))
    if any(cell.is_denial and is_among(cell.column, said) for cell in (*own, *rivals)):
        return True
    held = (find_terms(cell.text) for cell in (*own, *(entry.name for entry in named)))
    lacking = set(line.terms).difference(*held)
    # Beside an entry's own value, that of another entry is a comparison.
    settled = {cell.column for cell in own if line.states(cell)}
    lenders = [*(entry.name for entry in others), *(c for c in rivals if c.column not in settled)]
    return any(lacking.intersection(find_terms(cell.text)) for cell in lenders)


def _rows(source: Source, passage: list[int]) -> Iterator[list[_Entry]]:
    """By table, which its first column's name stands for."""
    tables = defaultdict(list)
    for number in passage:
        if cells := source.sentences[number].cells:
            tables[cells[0].column].append(_Entry(cells[0], list(cells[1:]), [number]))
    yield from tables.values()


def _records(source: Source, passage: list[int]) -> Iterator[list[_Entry]]:
    """Siblings with like fields under them, such as the objects in an array of JSON."""
    fields, under = defaultdict(list), defaultdict(list)
    for number in passage:
        sentence = source.sentences[number]
        for above in source.above(number):
            under[above].append(number)
        if sentence.parent is not None and not sentence.cells and is_field(sentence.text):
            fields[sentence.parent].append(_as_cell(sentence.text))
    siblings = defaultdict(list)
    for number, cells in fields.items():
        name = _as_cell(source.sentences[number].text)
        # A rating or a count that happens to come first names nothing.
        if any(map(str.isalpha, name.value)):
            entry = _Entry(name, cells, [number, *under[number]])
            siblings[source.sentences[number].parent, name.column].append(entry)
    for entries in siblings.values():
        uses = Counter(column for entry in entries for column in {c.column for c in entry.cells})
        yield [entry for entry in entries if all(uses[cell.column] > 1 for cell in entry.cells)]


def _as_cell(field: str) -> Cell:
    column, _, value = field.partition(":") if is_field(field) else ("", "", field.rstrip(":"))
    return name_cell(column, value.strip(), is_japanese=False)
