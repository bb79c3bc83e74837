"""What the client needs from a gateway, or from this process."""

from pathlib import Path
from typing import Protocol, TypeVar

from yueni.client.job import Job
from yueni.contracts.jobs import JobOptions
from yueni.schema import Model
from yueni.systems.listing import SystemInfo

Result = TypeVar("Result", bound=Model)


class Transport(Protocol):
    def ask(self, operation: str, request: Model, answer: type[Result]) -> Result: ...

    def submit(self, path: Path, options: JobOptions, idempotency_key: str | None) -> Job: ...

    def systems(self) -> list[SystemInfo]: ...
