"""A job's rows beside their results, or beside those of two jobs, to be read a page at a time."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Literal

from pydantic import Field

from yueni.check.results import CheckedClaim
from yueni.labels import Scheme
from yueni.schema import Model, Request, optional_field
from yueni.text.normalization import fold

_MOST_ROWS = 200
# The rows before a page are held in memory while it is sorted out.
_MOST_OFFSET = 10_000


class RowResult(Model):
    label: str | None = optional_field("For an answer, its `outcome`")
    score: float | None = optional_field("A verdict's confidence, or an answer's score")
    correct: bool | None = optional_field("Present where there are both a label and a gold label")
    error: str | None = optional_field()
    claims: list[CheckedClaim] | None = optional_field()


class Row(Model):
    id: str
    line: int
    texts: dict[str, str] = Field(description="`premise` and `hypothesis`, or `question`, `answer`")
    gold: str | None
    results: list[RowResult] = Field(description="This job's, and then that of `against`")


class Review(Model):
    """What holds for all the rows."""

    runs: list[str] = Field(description="The name of each job's system")
    scheme: Scheme | None = Field(description="For pairs: the one that all labels here are in")
    labels: list[str]
    labelled: bool


class RowPage(Review):
    counts: dict[str, int] = Field(description="How many rows each value of `show` holds in all")
    found: int = Field(description="How many rows match the whole query")
    rows: list[Row]


class RunsQuery(Request):
    against: str | None = Field(None, description="The id of another job on the same rows")


class RowQuery(RunsQuery):
    show: Literal["all", "mistakes", "differences", "errors"] = "all"
    label: str | None = Field(None, description="Only rows to which this job gave this label")
    gold: str | None = Field(None, description="Only rows with this gold label")
    search: str = Field("", max_length=1000, description="Only rows whose id or texts hold this")
    order: Literal["file", "lowest", "highest"] = Field("file", description="By line, or by score")
    offset: int = Field(0, ge=0, le=_MOST_OFFSET, description="To go further, download the results")
    limit: int = Field(25, ge=1, le=_MOST_ROWS)


def select_rows(review: Review, rows: Iterable[Row], query: RowQuery) -> RowPage:
    counts = dict.fromkeys(("all", "mistakes", "differences", "errors"), 0)
    wanted, found = fold(query.search).strip(), count()

    def matching() -> Iterator[tuple[tuple[bool, float], int, Row]]:
        for row in rows:
            kinds = _kinds(row.results)
            for kind in counts:
                counts[kind] += kinds[kind]
            if (
                kinds[query.show]
                and query.label in (None, row.results[0].label)
                and query.gold in (None, row.gold)
                and (not wanted or any(wanted in fold(x) for x in (row.id, *row.texts.values())))
            ):
                yield _rank(row.results[0].score, query.order), next(found), row

    first = heapq.nsmallest(query.offset + query.limit, matching())
    page = [row for *_, row in first[query.offset :]]
    return RowPage(**vars(review), counts=counts, found=next(found), rows=page)


def _kinds(results: Sequence[RowResult]) -> dict[str, bool]:
    return {
        "all": True,
        "mistakes": any(each.correct is False for each in results),
        "differences": len({each.label for each in results}) > 1,
        "errors": any(each.error for each in results),
    }


def _rank(score: float | None, order: str) -> tuple[bool, float]:
    """Rows with no score come last in either direction."""
    if order == "file":
        return False, 0
    return score is None, (score or 0) * (1 if order == "lowest" else -1)
