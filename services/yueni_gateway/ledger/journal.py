"""Keeps the finished parts of a training, so that it goes on from there after a fault."""

import sqlalchemy as sa

from yueni.contracts.jobs import Progress
from yueni.errors import Abandoned
from yueni_gateway.ledger.room import require_room
from yueni_gateway.ledger.tables import UNFINISHED, jobs, parts


class StoredJournal:
    def __init__(self, database: sa.Engine, job_id: str) -> None:
        self._database = database
        self._job_id = job_id
        self.furthest = -1

    def recall(self, number: int) -> bytes | None:
        query = sa.select(parts.c.content).where(self._part(number))
        with self._database.connect() as connection:
            content: bytes | None = connection.scalar(query)
        return content

    def keep(self, number: int, content: bytes) -> None:
        require_room(self._database, len(content))
        with self._database.begin() as connection:
            self._update_job(connection, waiting_for=None)
            connection.execute(parts.delete().where(self._part(number)))
            connection.execute(
                parts.insert().values(job_id=self._job_id, number=number, content=content)
            )
        self.furthest = max(self.furthest, number)

    def show(self, progress: Progress) -> None:
        with self._database.begin() as connection:
            self._update_job(connection, waiting_for=None, progress=progress.model_dump())

    def _update_job(self, connection: sa.Connection, **values: object) -> None:
        running = jobs.update().where(jobs.c.id == self._job_id, UNFINISHED)
        if not connection.execute(running.values(**values)).rowcount:
            raise Abandoned

    def _part(self, number: int) -> sa.ColumnElement[bool]:
        return (parts.c.job_id == self._job_id) & (parts.c.number == number)
