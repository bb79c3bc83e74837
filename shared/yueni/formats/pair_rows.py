"""Picks the id, texts and label out of each record."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from yueni.contracts.read_options import ReadOptions
from yueni.formats import limits
from yueni.formats.columns import Columns, find_columns
from yueni.formats.decoding import TextFile
from yueni.formats.records import Names, Record, as_text, unused_name
from yueni.formats.refusals import refusal, shown, too_many_columns
from yueni.formats.sources import open_records


class Shape(NamedTuple):
    """What records with the same names have in common."""

    columns: Columns
    # The position of each value that is carried through, under a name that no other has.
    extra: dict[str, int]


# A record and its shape, then its id, premise, hypothesis and label as written.
PairRow = tuple[Record, Shape, str, str, str, str]


class PairRows:
    def __init__(self, file: TextFile, options: ReadOptions) -> None:
        self.name, self.options = file.name, options
        self._shape_of = lru_cache(maxsize=256)(self._find_shape)
        self.records = open_records(file, options, lambda x: find_columns(x, options).has_texts)

    def __iter__(self) -> Iterator[PairRow]:
        names, shape, text = None, None, self._text
        for number, record in enumerate(self.records, 1):
            if shape is None or record.names != names:
                if len(record.names) > limits.COLUMNS:
                    raise too_many_columns(self.name, record.line)
                names, shape = record.names, self._shape_of(record.names)
            columns = shape.columns
            yield (
                record,
                shape,
                text(record, columns.id).strip() or str(number),
                text(record, columns.premise, may_be_list=True),
                text(record, columns.hypothesis),
                text(record, columns.label).strip(),
            )

    def _text(self, record: Record, position: int | None, may_be_list: bool = False) -> str:
        if position is None or position >= len(record.values):
            return ""
        value = record.values[position]
        if type(value) is str:
            return value
        if may_be_list and isinstance(value, list) and all(isinstance(each, str) for each in value):
            return " ".join(value)
        if isinstance(value, list | dict):
            message = f"{shown(record.names[position])} must be text, and is {shown(value)}."
            raise refusal("invalid_row", self.name, record.line, message)
        return as_text(value)

    def _find_shape(self, names: Names) -> Shape:
        columns = find_columns(names, self.options)
        used = (columns.premise, columns.hypothesis, columns.id, columns.label)
        extra: dict[str, int] = {}
        for position, name in enumerate(names):
            if position not in used:
                extra[unused_name(name, extra)] = position
        return Shape(columns, extra)
