"""What a caller can ask about a whole file, and how such a job stands."""

from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import Field, JsonValue

from yueni.formats.options import ReadOptions
from yueni.judging import JudgeOptions
from yueni.model import Model, optional_field
from yueni.verdicts import Problem

TaskName = Literal["judge", "check", "annotate", "corpus", "train"]
JobState = Literal["queued", "running", "done", "failed", "cancelled"]

_ARCHIVE_ENDINGS = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")


class JobOptions(JudgeOptions, ReadOptions):
    task: TaskName | None = Field(
        None, description="By default `corpus` for an archive, and `judge` for other files"
    )
    settings: dict[str, JsonValue] = Field({}, description="The task's own settings")

    def task_for(self, path: Path, name: str) -> TaskName:
        is_corpus = path.is_dir() or name.lower().endswith(_ARCHIVE_ENDINGS)
        return self.task or ("corpus" if is_corpus else "judge")

    def judge_options(self) -> JudgeOptions:
        return JudgeOptions(**{name: getattr(self, name) for name in JudgeOptions.model_fields})


class JobStatus(Model):
    id: str
    state: JobState
    done: int
    total: int
    errors: int = Field(description="How many of the finished rows hold an error")
    task: TaskName
    system: str
    filename: str
    formats: list[str] = Field(description="The formats in which its results can be had")
    created: datetime
    finished: datetime | None = optional_field()
    waiting_for: str | None = optional_field("Why it is not advancing just now")
    error: Problem | None = optional_field("Why it failed")


class JobList(Model):
    jobs: list[JobStatus]
