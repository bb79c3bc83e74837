"""What every input format comes down to: named values, and the line where they begin."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

Names = tuple[str, ...]
# Whether a record with these names is one that the caller is looking for.
Recogniser = Callable[[Names], bool]


class Record(NamedTuple):
    line: int
    names: Names
    values: list[Any]


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """What remains of a name or label without its case, width, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name[:200]).casefold())


def as_text(value: object) -> str:
    """A cell or JSON scalar as its owner would have typed it."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
