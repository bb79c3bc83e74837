"""Several jobs' results for the same rows, taken together."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import TypeVar

from yueni.errors import Conflict
from yueni.formats.records import unused_name

Row = TypeVar("Row")
Result = TypeVar("Result")


def run_names(systems: Iterable[str]) -> list[str]:
    names: list[str] = []
    for system in systems:
        names.append(unused_name(system, names))
    return names


def side_by_side(
    runs: Sequence[Iterable[tuple[Row, Result]]], texts: Callable[[Row], object]
) -> Iterator[tuple[Row, list[Result]]]:
    """Each row of the first run with every run's result. All must agree in their `texts`."""
    for number, found in enumerate(zip_longest(*runs), 1):
        if not all(found) or any(texts(row) != texts(found[0][0]) for row, _ in found[1:]):
            raise Conflict(
                "different_rows",
                f"These jobs differ in the texts of row {number:,}. Only jobs on the same rows, "
                "in the same order, can be compared.",
            )
        yield found[0][0], [result for _, result in found]
