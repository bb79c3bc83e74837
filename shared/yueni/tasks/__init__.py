"""Tasks: the kinds of work that a whole file can be put through, in process or as a job."""

import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from yueni.errors import InvalidInput
from yueni.schema import Model
from yueni.verdicts import Unjudged

if TYPE_CHECKING:
    from yueni.check.summary import CheckSummary
    from yueni.contracts.jobs import JobOptions
    from yueni.engine import Engine
    from yueni.scoring.answers import AnswerComparison
    from yueni.scoring.comparison import Comparison
    from yueni.tasks import review

TASKS = {
    "judge": "yueni.tasks.judge:JudgeTask",
    "check": "yueni.tasks.check:CheckTask",
    "annotate": "yueni.tasks.annotate:AnnotateTask",
    "corpus": "yueni.tasks.corpus:CorpusTask",
    "train": "yueni.tasks.train:TrainTask",
}
_FORMAT_OF_ENDING = {"txt": "run", "ndjson": "jsonl"}
_BLOCK_BYTES = 2**16


class Identified(Protocol):
    @property
    def id(self) -> str: ...


Header = TypeVar("Header", bound=Model)
Row = TypeVar("Row", bound=Identified)
Result = TypeVar("Result", bound=Model)


@dataclass(frozen=True)
class Upload(Generic[Header, Row]):
    """A file that has been checked from end to end."""

    # All that processing and export need beside the rows, the options among it.
    header: Header
    total: int
    rows: Iterable[Row]
    # How many rows make a second or two of work.
    chunk_rows: int


@dataclass(frozen=True)
class Run(Generic[Header, Row, Result]):
    """A job's header, and each of its rows with its result."""

    header: Header
    done: Iterable[tuple[Row, Result | Unjudged]]


class Task(ABC, Generic[Header, Row, Result]):
    """Headers, rows and results are stored as JSON, so their types may only grow compatibly."""

    header_type: type[Header]
    row_type: type[Row]
    result_type: type[Result]
    # What `score` returns, if it returns anything.
    score_type: type[Model] = Model
    # The media type of each output format; the first is the default.
    formats: Mapping[str, str]

    @abstractmethod
    def read(
        self, engine: "Engine", path: Path, name: str, options: "JobOptions"
    ) -> Upload[Header, Row]:
        """Open the file that its owner calls `name`, or refuse it or the options."""

    @abstractmethod
    def process(
        self, engine: "Engine", header: Header, rows: Sequence[Row]
    ) -> Sequence[Result | Unjudged]:
        """One result for each row. A row's result does not depend on the other rows."""

    @abstractmethod
    def export(
        self, header: Header, done: Iterable[tuple[Row, Result | Unjudged]], format: str
    ) -> Iterator[bytes]: ...

    def summary(
        self, header: Header, done: Iterable[tuple[Row, Result | Unjudged]]
    ) -> "CheckSummary | None":
        """What the results come to, labels or none. Only a check has this."""
        return None

    def score(self, header: Header, done: Iterable[tuple[Row, Result | Unjudged]]) -> Model | None:
        """The scores, if the file had labels."""
        return None

    def report(self, header: Header, done: Iterable[tuple[Row, Result | Unjudged]]) -> str | None:
        """The scores as a page of HTML that stands alone, if the file had labels."""
        # This brings in numpy, which no other part of a job needs.
        from yueni.scoring.report import render_report

        comparison = self.compare([Run(header, done)])
        return None if comparison is None else render_report(comparison)

    def compare(
        self, runs: Sequence[Run[Header, Row, Result]]
    ) -> "Comparison | AnswerComparison | None":
        """Each run's scores on the same rows, with intervals, if the first one had labels."""
        return None

    def review(
        self, runs: Sequence[Run[Header, Row, Result]]
    ) -> "tuple[review.Review, Iterable[review.Row]] | None":
        """The rows that these runs share, if they are pairs to judge or answers to check."""
        return None

    def stream(
        self, header: Header, done: Iterable[tuple[Row, Result | Unjudged]], format: str
    ) -> Iterator[bytes]:
        """`export`, in blocks. The first is made at once, so that a refusal precedes any output."""
        blocks = _in_blocks(self.export(header, done, format))
        return chain([next(blocks)], blocks)

    def format_for(self, path: Path) -> str:
        """The format that an output file's ending names."""
        ending = path.suffix.lower().removeprefix(".")
        named = _FORMAT_OF_ENDING.get(ending, ending)
        return self.choose_format(named if named and len(self.formats) > 1 else None)

    def choose_format(self, format: str | None) -> str:
        if format is None:
            return next(iter(self.formats))
        if format not in self.formats:
            raise InvalidInput(
                "unknown_format",
                f"These results have no format {format!r}. Choose from: {', '.join(self.formats)}.",
            )
        return format


def _in_blocks(pieces: Iterable[bytes]) -> Iterator[bytes]:
    block = bytearray()
    for piece in pieces:
        block += piece
        if len(block) >= _BLOCK_BYTES:
            yield bytes(block)
            block.clear()
    yield bytes(block)


@cache
def find_task(name: str) -> Task[Any, Any, Any]:
    task: Task[Any, Any, Any] = pkgutil.resolve_name(TASKS[name])()
    return task
