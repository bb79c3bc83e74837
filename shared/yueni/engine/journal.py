"""Where work that cannot be cut into a job's chunks keeps what it has finished."""

from typing import Protocol

from yueni.contracts.jobs import Progress


class Journal(Protocol):
    def recall(self, number: int) -> bytes | None: ...

    def keep(self, number: int, content: bytes) -> None: ...

    def show(self, progress: Progress) -> None: ...
