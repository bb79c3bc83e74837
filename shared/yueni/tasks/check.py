"""Checks every answer of a file against its own documents."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from yueni.check import check_answers, checking_system
from yueni.check.answer_files import AnswerFile, FileAnswer
from yueni.check.results import CheckResult
from yueni.check.summary import CheckSummary, summarise
from yueni.contracts.jobs import TRAINING_OPTIONS, JobOptions
from yueni.contracts.judging import SystemOptions
from yueni.contracts.read_options import refuse_options
from yueni.formats.answer_runs import predict
from yueni.formats.own_table import OWN_TABLE_TYPES
from yueni.formats.table_writing import TABLE_TYPES, write_table
from yueni.schema import Model
from yueni.scoring.answers import AnswerComparison, AnswerScores
from yueni.tasks import Run, Task, Upload
from yueni.tasks.check_export import claim_table, json_lines
from yueni.tasks.check_review import OUTCOMES, answer_row, own_table
from yueni.tasks.review import Review, Row
from yueni.tasks.runs import run_names, side_by_side
from yueni.verdicts import Problem, Unjudged

if TYPE_CHECKING:
    from yueni.engine import Engine

_CHUNK_ANSWERS = 4


class CheckHeader(Model):
    options: SystemOptions
    name: str = ""
    # The file's columns, but for the id.
    columns: list[str] = []
    # The position and name of that one.
    id_column: tuple[int, str] | None = None
    is_labelled: bool = False


class CheckedAnswer(CheckResult):
    id: str


Done = Iterable[tuple[FileAnswer, CheckedAnswer | Unjudged]]
Runs = Sequence[Run[CheckHeader, FileAnswer, CheckedAnswer]]


class CheckTask(Task[CheckHeader, FileAnswer, CheckedAnswer]):
    header_type = CheckHeader
    row_type = FileAnswer
    result_type = CheckedAnswer
    score_type = AnswerScores
    formats = MappingProxyType({"jsonl": "application/x-ndjson", **TABLE_TYPES, **OWN_TABLE_TYPES})

    def read(
        self, engine: "Engine", path: Path, name: str, options: JobOptions
    ) -> Upload[CheckHeader, FileAnswer]:
        refuse_options(options, ("scheme", "explain", "settings", *TRAINING_OPTIONS), "a check")
        own = SystemOptions.model_validate(options, from_attributes=True)
        checking_system(engine, own)
        file = AnswerFile(path, name, options)
        header = CheckHeader(
            options=own,
            name=name,
            columns=list(file.rows.columns),
            id_column=file.rows.id_column,
            is_labelled=bool(file.rows.labelled),
        )
        return Upload(header, file.rows.total, file, _CHUNK_ANSWERS)

    def process(
        self, engine: "Engine", header: CheckHeader, rows: Sequence[FileAnswer]
    ) -> list[CheckedAnswer | Unjudged]:
        sound = [row for row in rows if not row.failed_formula]
        results = iter(check_answers(engine, sound, header.options))
        return [_identified(row, row.failed_formula or next(results)) for row in rows]

    def export(self, header: CheckHeader, done: Done, format: str) -> Iterator[bytes]:
        if format in OWN_TABLE_TYPES:
            return own_table(format, header.columns, header.id_column, header.is_labelled, done)
        if format in TABLE_TYPES:
            return write_table(format, claim_table(header.columns, done))
        return json_lines(header.columns, done)

    def summary(self, header: CheckHeader, done: Done) -> CheckSummary:
        return summarise((row.id, None if isinstance(x, Unjudged) else x) for row, x in done)

    def score(self, header: CheckHeader, done: Done) -> AnswerScores | None:
        comparison = self.compare([Run(header, done)])
        return None if comparison is None else comparison.runs[0]

    def compare(self, runs: Runs) -> AnswerComparison | None:
        # This brings in numpy, which no other part of a job needs.
        from yueni.scoring.answer_comparison import compare_answers

        if not runs[0].header.is_labelled:
            return None
        judged = (
            (row, [None if isinstance(x, Unjudged) else predict(x.model_dump()) for x in results])
            for row, results in _joined(runs)
        )
        return compare_answers(runs[0].header.name, _names(runs), judged)

    def review(self, runs: Runs) -> tuple[Review, Iterator[Row]]:
        labelled = runs[0].header.is_labelled
        whole = Review(runs=_names(runs), scheme=None, labels=OUTCOMES, labelled=labelled)
        return whole, (answer_row(row, results) for row, results in _joined(runs))


def _identified(row: FileAnswer, result: CheckResult | Problem) -> CheckedAnswer | Unjudged:
    if isinstance(result, Problem):
        message = f"Line {row.line}: {result.message}"
        return Unjudged(id=row.id, error=Problem(code=result.code, message=message))
    return CheckedAnswer(id=row.id, **vars(result))


def _names(runs: Runs) -> list[str]:
    return run_names(run.header.options.system for run in runs)


def _joined(runs: Runs) -> Iterator[tuple[FileAnswer, list[CheckedAnswer | Unjudged]]]:
    return side_by_side([run.done for run in runs], lambda row: row.answer)
