"""What a caller can ask about a whole file, and how such a job stands."""

from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import Field, JsonValue, field_validator
from pydantic_core import from_json

from yueni.contracts.judging import JudgeOptions
from yueni.contracts.read_options import ReadOptions
from yueni.schema import Model, optional_field
from yueni.verdicts import Problem

TaskName = Literal["judge", "check", "annotate", "corpus", "train"]
JobState = Literal["queued", "running", "done", "failed", "cancelled"]

# The options that only a training uses.
TRAINING_OPTIONS = ("seed", "name", "trains")

_ARCHIVE_ENDINGS = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")


class JobOptions(JudgeOptions, ReadOptions):
    task: TaskName | None = Field(
        None, description="By default `corpus` for an archive, and `judge` for other files"
    )
    settings: dict[str, JsonValue] = Field({}, description="The task's own settings, as JSON")
    seed: int = Field(0, ge=0, lt=2**32, description="For a training")
    name: str | None = Field(None, description="For a training: the name to store it under")
    trains: Literal["judge", "check"] | None = optional_field(
        "For a training: the task that its system is for; by default `judge`"
    )

    @field_validator("settings", mode="before", json_schema_input_type=str)
    @classmethod
    def _parse_form_field(cls, value: object) -> object:
        return from_json(value) if isinstance(value, str) else value

    def task_for(self, path: Path, name: str) -> TaskName:
        is_corpus = path.is_dir() or name.lower().endswith(_ARCHIVE_ENDINGS)
        return self.task or ("corpus" if is_corpus else "judge")


class Progress(Model):
    step: Literal["reading", "fitting"]
    done: int = Field(description="How many pairs or answers have been read")
    total: int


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
    name: str | None = optional_field("For a training: the name that its system takes")
    progress: Progress | None = optional_field("For a training under way, which is one row")
    created: datetime
    finished: datetime | None = optional_field()
    waiting_for: str | None = optional_field("Why it is not advancing just now")
    error: Problem | None = optional_field("Why it failed")


class JobList(Model):
    jobs: list[JobStatus]
