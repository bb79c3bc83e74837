"""A job as the client sees it, wherever it runs."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any, Self, TypeVar

from yueni.check.batches import Unchecked
from yueni.check.summary import CheckSummary
from yueni.contracts.jobs import JobStatus
from yueni.errors import YueniError
from yueni.formats.files import write_whole
from yueni.formats.terminal import escape_controls
from yueni.schema import adapter
from yueni.tasks import find_task
from yueni.verdicts import Unjudged

Result = TypeVar("Result")


class Results(list[Result]):
    def to_pandas(self) -> Any:
        """A data frame with a row for each result, and a column for each probability."""
        import pandas

        return pandas.json_normalize(adapter(list[Any]).dump_python(list(self)))


class Job(ABC):
    # As it stood when last seen.
    status: JobStatus

    @property
    def id(self) -> str:
        return self.status.id

    def wait(self, *, progress: bool = True) -> Self:
        """Block until the job ends, and raise if it failed. `progress` goes to standard error."""
        from tqdm import tqdm

        shown = progress and (sys.stderr.isatty() or "ipykernel" in sys.modules)
        with tqdm(total=self.status.total, unit="", leave=False, disable=not shown) as bar:
            told = None
            for status in self._advance():
                count = status.progress or status
                step = f" ({status.progress.step})" if status.progress else ""
                bar.total, bar.n = count.total, count.done
                bar.set_description(escape_controls(status.filename) + step)
                if progress and status.waiting_for not in (None, told):
                    told = status.waiting_for
                    bar.write(f"Waiting: {told}", file=sys.stderr)
        if error := self.status.error:
            raise YueniError(error.code, error.message)
        return self

    def results(self) -> Results[Any]:
        """A typed result, or an `Unjudged`, for each row of the file."""
        error = Unchecked if self.status.task == "check" else Unjudged
        result = adapter(error | find_task(self.status.task).result_type)
        format = "system" if self.status.task == "train" else "jsonl"
        return Results(map(result.validate_json, b"".join(self.download(format)).splitlines()))

    def save(self, path: str | PathLike[str], format: str | None = None) -> None:
        """Write the results, by default in the format that the path's ending names."""
        format = format or find_task(self.status.task).format_for(Path(path))
        write_whole(Path(path), self.download(format))

    @abstractmethod
    def download(self, format: str | None = None) -> Iterator[bytes]: ...

    @abstractmethod
    def score(self) -> Any:
        """The task's typed scores, or None if the file had no labels."""

    @abstractmethod
    def summary(self) -> CheckSummary | None:
        """For a check, what its results come to."""

    @abstractmethod
    def report(self) -> str | None:
        """The scores as a page of HTML, or None if the file had no labels."""

    @abstractmethod
    def cancel(self) -> None:
        """Stop the job, and keep the results that it has."""

    @abstractmethod
    def delete(self) -> None:
        """Stop the job, and remove it with its results."""

    @abstractmethod
    def _advance(self) -> Iterator[JobStatus]:
        """Keep `status` current until the job ends."""
