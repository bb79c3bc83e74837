"""Cuts a task's rows into chunks, and keeps one bad row from failing the rest of its chunk."""

import logging
from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import Any

from pydantic_core import to_json

from yueni.errors import InvalidInput, Unavailable, WorkerLost, YueniError
from yueni.schema import adapter
from yueni.tasks import Result, Row, Task, Upload
from yueni.verdicts import Problem, Unjudged

# Long texts are slow ones, so a chunk also ends at this many bytes for each row it may hold.
_BYTES_A_ROW = 1000
_PARTS = 8
_TRIES_ALONE = 3

Process = Callable[[Sequence[Row]], Sequence[Result | Unjudged]]

log = logging.getLogger(__name__)


def encode_chunks(upload: Upload[Any, Any]) -> Iterator[tuple[int, bytes]]:
    """Each chunk's number of rows, and those rows as a JSON array."""
    rows: list[bytes] = []
    size = 0
    for row in upload.rows:
        rows.append(to_json(row))
        size += len(rows[-1])
        if len(rows) >= upload.chunk_rows or size >= upload.chunk_rows * _BYTES_A_ROW:
            yield len(rows), b"[%b]" % b",".join(rows)
            rows, size = [], 0
    if rows:
        yield len(rows), b"[%b]" % b",".join(rows)


def decode_rows(task: Task[Any, Row, Any], encoded: bytes) -> list[Row]:
    rows: list[Row] = adapter(list[task.row_type]).validate_json(encoded)  # type: ignore[name-defined]
    return rows


def decode_outcomes(
    task: Task[Any, Row, Result], rows: bytes, results: bytes | None
) -> Iterator[tuple[Row, Result | Unjudged]]:
    """A chunk's rows with their results. Only a cancelled job has chunks with none."""
    decoded = decode_rows(task, rows)
    if results is None:
        outcomes = all_failed(decoded, "cancelled", "The job was cancelled before this row.")
    else:
        outcomes = adapter(list[Unjudged | task.result_type]).validate_json(results)  # type: ignore[name-defined]
    return zip(decoded, outcomes, strict=True)


def all_failed(rows: Sequence[Row], code: str, message: str) -> list[Unjudged]:
    problem = Problem(code=code, message=message)
    return [Unjudged(id=row.id, error=problem) for row in rows]


def process_isolating(
    process: Process[Row, Result],
    rows: Sequence[Row],
    process_suspects: Process[Row, Result] | None = None,
) -> Sequence[Result | Unjudged]:
    """Process `rows`. If that crashes, narrow it down, so that only the rows to blame fail.

    Rows that a worker died with go to `process_suspects`, which should run one batch at a time, or
    they would take the blame for each other's crashes.
    """

    def attempt(rows: Sequence[Row], tries_left: int, suspect: bool) -> Sequence[Result | Unjudged]:
        try:
            return (process_suspects if suspect and process_suspects else process)(rows)
        except InvalidInput as error:
            return all_failed(rows, error.code, error.message)
        except WorkerLost as error:
            suspect = True
            if len(rows) == 1 and tries_left > 1:
                return attempt(rows, tries_left - 1, suspect)
            code, message = "worker_crashed", f"{error.message} It did so each time on this input."
        except Unavailable:
            raise
        except YueniError as error:
            code, message = error.code, error.message
        except Exception as error:
            log.exception("processing failed")
            code, message = "internal_error", f"Processing failed with {type(error).__name__}."
        if len(rows) == 1:
            return all_failed(rows, code, message)
        size = ceil(len(rows) / _PARTS)
        parts = [rows[start : start + size] for start in range(0, len(rows), size)]
        return [result for part in parts for result in attempt(part, _TRIES_ALONE, suspect)]

    return attempt(rows, _TRIES_ALONE, suspect=False)
