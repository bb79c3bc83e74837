"""Judges every pair of a file."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from yueni.contracts.jobs import TRAINING_OPTIONS, JobOptions
from yueni.contracts.judging import JudgeOptions
from yueni.contracts.read_options import refuse_options
from yueni.engine import schemes
from yueni.errors import InvalidInput
from yueni.formats.own_table import OWN_TABLE_TYPES
from yueni.formats.pairs import FilePair, Layout
from yueni.formats.predictions import Prediction
from yueni.formats.reading import read_pairs
from yueni.formats.writing import MEDIA_TYPES, Done, write_results
from yueni.labels import LABELS, Scheme
from yueni.plans import knows
from yueni.schema import Model
from yueni.scoring.scores import Scores, common_scheme, score_pairs
from yueni.tasks import Run, Task, Upload
from yueni.tasks.judge_review import own_table, pair_row
from yueni.tasks.review import Review, Row
from yueni.tasks.runs import run_names, side_by_side
from yueni.verdicts import Problem, Unjudged, Verdict

if TYPE_CHECKING:
    from yueni.engine import Engine
    from yueni.scoring.comparison import Comparison


class JudgeHeader(Model):
    layout: Layout
    # Its scheme is the one that the verdicts are in.
    options: JudgeOptions


Runs = Sequence[Run[JudgeHeader, FilePair, Verdict]]


class JudgeTask(Task[JudgeHeader, FilePair, Verdict]):
    header_type = JudgeHeader
    row_type = FilePair
    result_type = Verdict
    score_type = Scores
    formats = MappingProxyType(MEDIA_TYPES | OWN_TABLE_TYPES)

    def read(
        self, engine: "Engine", path: Path, name: str, options: JobOptions
    ) -> Upload[JudgeHeader, FilePair]:
        if options.settings:
            named = ", ".join(options.settings)
            raise InvalidInput("invalid_setting", f"Judging takes no settings, and got: {named}.")
        refuse_options(options, TRAINING_OPTIONS, "judging")
        system = engine.catalog.find(options.system)
        asked = options.judge_options()
        file = read_pairs(path, options, name=name, as_written=system.scheme is None)
        if asked.scheme is None and file.scheme and knows(system, file.scheme):
            asked = asked.model_copy(update={"scheme": file.scheme})
        scheme = schemes.answer_scheme(system, asked)
        header = JudgeHeader(
            layout=file.layout, options=asked.model_copy(update={"scheme": scheme})
        )
        directions = 2 if schemes.needs_both_directions(system, scheme) else 1
        return Upload(header, file.total, file, max(system.chunk_pairs // directions, 1))

    def process(
        self, engine: "Engine", header: JudgeHeader, rows: Sequence[FilePair]
    ) -> list[Verdict | Unjudged]:
        results = engine.judge(rows, header.options)
        return [
            _with_line(result, row.line) if isinstance(result, Unjudged) else result
            for row, result in zip(rows, results, strict=True)
        ]

    def export(self, header: JudgeHeader, done: Done, format: str) -> Iterator[bytes]:
        if format in OWN_TABLE_TYPES:
            return own_table(format, header.layout, _shared_scheme([header]), done)
        return write_results(format, header.layout, header.options.scheme, done)

    def score(self, header: JudgeHeader, done: Done) -> Scores | None:
        if not header.layout.is_labelled:
            return None
        judged = ((pair, Prediction.of(result)) for pair, result in done)
        return score_pairs(header.layout, _shared_scheme([header]), judged)

    def compare(self, runs: Runs) -> "Comparison | None":
        # This brings in numpy, which no other part of a job needs.
        from yueni.scoring.comparison import compare

        layout = runs[0].header.layout
        if not layout.is_labelled:
            return None
        judged = ((pair, list(map(Prediction.of, results))) for pair, results in _joined(runs))
        return compare(layout, _shared_scheme([run.header for run in runs]), _names(runs), judged)

    def review(self, runs: Runs) -> tuple[Review, Iterator[Row]]:
        layout, scheme = runs[0].header.layout, _shared_scheme([run.header for run in runs])
        labels = list(LABELS[scheme] if scheme else layout.spelling)
        whole = Review(runs=_names(runs), scheme=scheme, labels=labels, labelled=layout.is_labelled)
        return whole, (pair_row(pair, results, scheme) for pair, results in _joined(runs))


def _shared_scheme(headers: Sequence[JudgeHeader]) -> Scheme | None:
    """The finest in which the first one's gold labels, and all verdicts, can be stated."""
    gold = [headers[0].layout.scheme] if headers[0].layout.is_labelled else []
    return common_scheme(*gold, *(header.options.scheme for header in headers))


def _names(runs: Runs) -> list[str]:
    return run_names(run.header.options.system for run in runs)


def _joined(runs: Runs) -> Iterator[tuple[FilePair, list[Verdict | Unjudged]]]:
    return side_by_side([run.done for run in runs], lambda pair: (pair.premise, pair.hypothesis))


def _with_line(result: Unjudged, line: int) -> Unjudged:
    message = f"Line {line}: {result.error.message}"
    return Unjudged(id=result.id, error=Problem(code=result.error.code, message=message))
