"""What every input format comes down to: named values, and the line where they begin."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterator
from functools import lru_cache
from itertools import chain, count
from typing import Any, NamedTuple, Self

from yueni.errors import InvalidInput
from yueni.text.normalization import fold

Names = tuple[str, ...]
# Whether a record with these names is one that the caller is looking for.
Recogniser = Callable[[Names], bool]


class Record(NamedTuple):
    line: int
    names: Names
    values: list[Any]


class ShownNumber(str):
    """A workbook's number as its cell shows it, which may be rounded."""

    exact: float

    def __new__(cls, text: str, exact: float) -> Self:
        shown = super().__new__(cls, text)
        shown.exact = exact
        return shown


class UnsavedFormula(str):
    """A workbook's formula with no value. It is carried through, but cannot be read as text."""

    refusal: InvalidInput

    def __new__(cls, refusal: InvalidInput) -> Self:
        formula = super().__new__(cls, "#UNCALCULATED")
        formula.refusal = refusal
        return formula


class Root(NamedTuple):
    tag: str
    attributes: dict[str, str]


class RecordFile(ABC):
    """Streams its records from the disk each time that it is iterated over."""

    # A table's header, which has no values.
    header: Record | None = None
    # An XML file's root, known once a record has been read.
    root: Root | None = None

    @abstractmethod
    def __iter__(self) -> Iterator[Record]: ...


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """What remains of a name or label without its case, width, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", fold(name[:200]))


def as_text(value: object) -> str:
    """A cell or JSON scalar as its owner would have typed it."""
    if isinstance(value, UnsavedFormula):
        raise value.refusal
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def unused_name(name: str, taken: Container[str]) -> str:
    """`name`, numbered from 2 if another column has it."""
    candidates = chain([name], (f"{name}_{number}" for number in count(2)))
    return next(each for each in candidates if each not in taken)
