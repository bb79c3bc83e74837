"""Checks every answer of a file against its own documents."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from pydantic_core import to_json

from yueni.check import check_answers, checking_system
from yueni.check.answer_files import AnswerFile, FileAnswer
from yueni.check.results import CheckResult
from yueni.contracts.jobs import JobOptions
from yueni.contracts.judging import SystemOptions
from yueni.formats.cells import csv_lines
from yueni.schema import Model
from yueni.tasks import Task, Upload
from yueni.verdicts import Problem, Unjudged

if TYPE_CHECKING:
    from yueni.engine import Engine

_CHUNK_ANSWERS = 4
_CSV_HEADER = (
    *("id", "supported", "claim", "label", "probability", "documents", "evidence", "error"),
    *("outcome", "score", "spans"),
)


class CheckHeader(Model):
    options: SystemOptions


class CheckedAnswer(CheckResult):
    id: str


Done = Iterable[tuple[FileAnswer, CheckedAnswer | Unjudged]]


class CheckTask(Task[CheckHeader, FileAnswer, CheckedAnswer]):
    header_type = CheckHeader
    row_type = FileAnswer
    result_type = CheckedAnswer
    formats = MappingProxyType({"jsonl": "application/x-ndjson", "csv": "text/csv"})

    def read(
        self, engine: "Engine", path: Path, name: str, options: JobOptions
    ) -> Upload[CheckHeader, FileAnswer]:
        own = SystemOptions.model_validate(options, from_attributes=True)
        checking_system(engine, own)
        file = AnswerFile(path, name, options)
        return Upload(CheckHeader(options=own), file.total, file, _CHUNK_ANSWERS)

    def process(
        self, engine: "Engine", header: CheckHeader, rows: Sequence[FileAnswer]
    ) -> list[CheckedAnswer | Unjudged]:
        results = check_answers(engine, rows, header.options)
        return [_identified(row, result) for row, result in zip(rows, results, strict=True)]

    def export(self, header: CheckHeader, done: Done, format: str) -> Iterator[bytes]:
        if format == "csv":
            return csv_lines(_claim_rows(done))
        return (to_json({**row.extra, **result.model_dump()}) + b"\n" for row, result in done)


def _identified(row: FileAnswer, result: CheckResult | Problem) -> CheckedAnswer | Unjudged:
    if isinstance(result, Problem):
        message = f"Line {row.line}: {result.message}"
        return Unjudged(id=row.id, error=Problem(code=result.code, message=message))
    return CheckedAnswer(id=row.id, **vars(result))


def _claim_rows(done: Done) -> Iterator[Sequence[object]]:
    yield _CSV_HEADER
    for _, result in done:
        if isinstance(result, Unjudged):
            cells = {"id": result.id, "error": result.error.message}
            yield [cells.get(name) for name in _CSV_HEADER]
            continue
        for claim in result.claims:
            yield (
                result.id,
                result.supported,
                claim.text,
                claim.label,
                (claim.probabilities or {}).get(claim.label),
                ", ".join(dict.fromkeys(each.document for each in claim.evidence)),
                " ".join(each.text for each in claim.evidence),
                None,
                result.outcome,
                result.score,
                " | ".join(span.text for span in claim.spans),
            )
