"""Judges every pair of a file."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from yueni.contracts.jobs import TRAINING_OPTIONS, JobOptions
from yueni.contracts.judging import JudgeOptions
from yueni.contracts.read_options import refuse_options
from yueni.engine import schemes
from yueni.errors import InvalidInput
from yueni.formats.pairs import FilePair, Layout
from yueni.formats.predictions import Prediction
from yueni.formats.reading import read_pairs
from yueni.formats.writing import MEDIA_TYPES, Done, write_results
from yueni.labels import Scheme
from yueni.plans import knows
from yueni.schema import Model
from yueni.scoring.scores import Scores, common_scheme, score_pairs
from yueni.tasks import Task, Upload
from yueni.verdicts import Problem, Unjudged, Verdict

if TYPE_CHECKING:
    from yueni.engine import Engine


class JudgeHeader(Model):
    layout: Layout
    # Its scheme is the one that the verdicts are in.
    options: JudgeOptions

    @property
    def scoring_scheme(self) -> Scheme | None:
        return common_scheme(self.layout.scheme, self.options.scheme)


class JudgeTask(Task[JudgeHeader, FilePair, Verdict]):
    header_type = JudgeHeader
    row_type = FilePair
    result_type = Verdict
    score_type = Scores
    formats = MEDIA_TYPES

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
        return write_results(format, header.layout, header.options.scheme, done)

    def score(self, header: JudgeHeader, done: Done) -> Scores | None:
        if not header.layout.is_labelled:
            return None
        judged = ((pair, Prediction.of(result)) for pair, result in done)
        return score_pairs(header.layout, header.scoring_scheme, judged)

    def report(self, header: JudgeHeader, done: Done) -> str | None:
        # These bring in numpy, which no other part of a job needs.
        from yueni.scoring.comparison import compare
        from yueni.scoring.report import render_report

        if not header.layout.is_labelled:
            return None
        judged = ((pair, [Prediction.of(result)]) for pair, result in done)
        names = [header.options.system]
        return render_report(compare(header.layout, header.scoring_scheme, names, judged))


def _with_line(result: Unjudged, line: int) -> Unjudged:
    message = f"Line {line}: {result.error.message}"
    return Unjudged(id=result.id, error=Problem(code=result.error.code, message=message))
