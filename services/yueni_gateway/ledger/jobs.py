"""Jobs: inputs stored before they are accepted, and each chunk's results written once."""

import time
import uuid
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
from pydantic_core import to_json
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from yueni.contracts.jobs import JobStatus, TaskName
from yueni.errors import Conflict, NotFound
from yueni.schema import Model
from yueni.tasks import Task, Upload, find_task
from yueni.tasks.chunks import all_failed, decode_outcomes, decode_rows, encode_chunks
from yueni.verdicts import Problem, Unjudged
from yueni_gateway.ledger.journal import StoredJournal
from yueni_gateway.ledger.removal import remove_content, write_even_if_full
from yueni_gateway.ledger.room import DISK_FULL, even_if_full, give_back, has_room, require_room
from yueni_gateway.ledger.systems import drop_unused_files, store_system
from yueni_gateway.ledger.tables import UNFINISHED, chunks, jobs, parts, results

FORMAT_VERSION = 1
# A job has this state until all of its inputs are stored, and again while it is being removed.
_HIDDEN = "receiving"
_DAY = 24 * 3600
# An upload is stored in pieces of this size, so that other jobs can write in between.
_TRANSACTION_BYTES = 4 * 2**20

_STATUS_COLUMNS = [column for column in jobs.c if column.name in JobStatus.model_fields]

# These run for every chunk, and building a statement costs more than running it.
_THIS_JOB = jobs.c.id == sa.bindparam("job")
_ROWS, _RESULTS = (
    sa.select(table.c.content).where(
        table.c.job_id == sa.bindparam("job"), table.c.number == sa.bindparam("number")
    )
    for table in (chunks, results)
)
_COUNT = (
    jobs.update()
    .where(_THIS_JOB, UNFINISHED)
    .values(done=jobs.c.done + sa.bindparam("rows"), errors=jobs.c.errors + sa.bindparam("failed"))
)
_COUNTED = sa.select(
    jobs.c.done, jobs.c.errors, jobs.c.total, jobs.c.name, _RESULTS.exists().label("has_results")
).where(_THIS_JOB)


@dataclass(frozen=True)
class Submission:
    task: TaskName
    system: str
    filename: str
    name: str | None
    idempotency_key: str | None
    # A hash of the file and the options.
    fingerprint: str


@dataclass(frozen=True)
class StoredJob:
    id: str
    task: Task[Any, Any, Any]
    header: Model
    pinned: dict[str, str]


class JobLedger:
    def __init__(self, database: sa.Engine) -> None:
        self._database = database

    def add(
        self, submission: Submission, upload: Upload[Any, Any], pinned: dict[str, str]
    ) -> JobStatus:
        self.require_room()
        job_id = uuid.uuid4().hex
        unnamed_training = submission.task == "train" and not submission.name
        self._write(
            jobs.insert().values(
                id=job_id,
                state=_HIDDEN,
                task=submission.task,
                system=submission.system,
                filename=submission.filename,
                format_version=FORMAT_VERSION,
                header=to_json(upload.header),
                pinned=pinned,
                name=f"trained-{job_id[:8]}" if unnamed_training else submission.name,
                total=0,
                done=0,
                errors=0,
                created=time.time(),
                fingerprint=submission.fingerprint,
            )
        )
        try:
            total = self._store_rows(job_id, upload)
            state = {"state": "queued"} if total else {"state": "done", "finished": time.time()}
            key = submission.idempotency_key
            self._write(self._update(job_id).values(total=total, idempotency_key=key, **state))
        except Exception as error:
            with suppress(SQLAlchemyError):
                self._remove(job_id)
            if isinstance(error, IntegrityError) and (twin := self.submitted_before(submission)):
                return twin
            raise
        return self.status(job_id)

    def submitted_before(self, submission: Submission) -> JobStatus | None:
        key = submission.idempotency_key
        query = sa.select(jobs.c.id, jobs.c.fingerprint).where(jobs.c.idempotency_key == key)
        for job_id, fingerprint in self._read(query) if key else ():
            if fingerprint != submission.fingerprint:
                raise Conflict(
                    "idempotency_conflict",
                    f"The job {job_id} has this Idempotency-Key, with another file or other "
                    "options. Use a new key.",
                )
            return self.status(job_id)
        return None

    def status(self, job_id: str) -> JobStatus:
        # PostgreSQL refuses even to compare some characters.
        for status in self._statuses(jobs.c.id == job_id) if job_id.isalnum() else ():
            return status
        raise NotFound("unknown_job", f"There is no job {job_id!r}. GET /v1/jobs lists them.")

    def statuses(self) -> list[JobStatus]:
        return self._statuses(sa.true())[::-1]

    def unfinished(self) -> list[JobStatus]:
        return self._statuses(UNFINISHED)

    def open(self, job_id: str) -> StoredJob:
        query = jobs.select().where(jobs.c.id == job_id)
        job = self._read_one(query)
        if job.format_version != FORMAT_VERSION:
            raise Conflict("newer_job", "A later release stored this job. Upgrade this gateway.")
        task = find_task(job.task)
        return StoredJob(job_id, task, task.header_type.model_validate_json(job.header), job.pinned)

    def pending_chunks(self, job_id: str) -> list[int]:
        answered = sa.select(results.c.number).where(results.c.job_id == job_id)
        query = sa.select(chunks.c.number).where(
            chunks.c.job_id == job_id, chunks.c.number.not_in(answered)
        )
        return sorted(number for (number,) in self._read(query))

    def rows(self, job: StoredJob, number: int) -> list[Any]:
        return decode_rows(job.task, self._read_one(_ROWS, job=job.id, number=number).content)

    def record(self, job_id: str, number: int, outcomes: Sequence[Model]) -> None:
        """Store a chunk's results, unless it has some already or its job has ended."""
        problems = [outcome.error for outcome in outcomes if isinstance(outcome, Unjudged)]
        counts = {"job": job_id, "rows": len(outcomes), "failed": len(problems)}
        content = to_json(outcomes)
        self.require_room(len(content))
        with self._database.begin() as connection:
            # Counting first locks the job's row, so that writers of one job take turns.
            if not connection.execute(_COUNT, counts).rowcount:
                return
            # RETURNING would save this query, but SQLite has it only from 3.35.
            job = connection.execute(_COUNTED, {"job": job_id, "number": number}).one()
            if job.has_results:
                connection.rollback()
                return
            connection.execute(
                results.insert(), {"job_id": job_id, "number": number, "content": content}
            )
            if job.done < job.total:
                return
            ending = self._ending(job_id)
            if job.errors == job.total:
                connection.execute(ending.values(state="failed", error=problems[0].model_dump()))
            else:
                connection.execute(ending.values(state="done"))
                if job.name:
                    store_system(connection, job.name, to_json(outcomes[0]))
        self._drop_parts(job_id)

    def journal(self, job_id: str) -> StoredJournal:
        return StoredJournal(self._database, job_id)

    def require_room(self, size: int = 0) -> None:
        require_room(self._database, size)

    def report(self, job_id: str, waiting_for: str | None) -> None:
        running = self._update(job_id).where(UNFINISHED)
        self._write(running.values(state="running", waiting_for=waiting_for))

    def outcomes(self, job: StoredJob) -> Iterator[tuple[Any, Any]]:
        """Each row with its result, in input order, a chunk in memory at a time."""
        count = sa.select(sa.func.count()).where(chunks.c.job_id == job.id)
        error = self.status(job.id).error
        for number in range(self._read_one(count)[0]):
            stored = self._read(_RESULTS, job=job.id, number=number)
            [rows] = self._read_one(_ROWS, job=job.id, number=number)
            if error and not stored:
                unreached = decode_rows(job.task, rows)
                yield from zip(unreached, all_failed(unreached, **vars(error)), strict=True)
            else:
                yield from decode_outcomes(job.task, rows, stored[0].content if stored else None)

    def cancel(self, job_id: str) -> JobStatus:
        self._stop(self.status(job_id).id, state="cancelled")
        return self.status(job_id)

    def fail(self, job_id: str, problem: Problem) -> None:
        self._stop(job_id, state="failed", error=problem.model_dump())

    def delete(self, job_id: str) -> JobStatus:
        status = self.status(job_id)
        self._remove(job_id)
        return status if status.finished else status.model_copy(update={"state": "cancelled"})

    def tidy(self, retention_days: float | None) -> None:
        """Remove uploads and removals that broke off and, if asked, old finished jobs."""
        stale = (jobs.c.state == _HIDDEN) & (jobs.c.created < time.time() - _DAY)
        if retention_days:
            stale |= jobs.c.finished < time.time() - retention_days * _DAY
        for (job_id,) in self._read(sa.select(jobs.c.id).where(stale)):
            self._remove(job_id)
        for (job_id,) in self._read(sa.select(jobs.c.id).join(parts).where(~UNFINISHED).distinct()):
            remove_content(self._database, parts, job_id)
        even_if_full(self._database, drop_unused_files)
        give_back(self._database)

    def _stop(self, job_id: str, **values: object) -> None:
        stopping = self._ending(job_id).where(UNFINISHED).values(**values)
        write_even_if_full(self._database, stopping)
        self._drop_parts(job_id)

    def _drop_parts(self, job_id: str) -> None:
        # The job has ended all the same, and `tidy` will come to them.
        with suppress(SQLAlchemyError):
            remove_content(self._database, parts, job_id)

    def _remove(self, job_id: str) -> None:
        hiding = self._update(job_id).values(state=_HIDDEN, created=0, idempotency_key=None)
        write_even_if_full(self._database, hiding)
        for table in (parts, results, chunks):
            remove_content(self._database, table, job_id)
        write_even_if_full(self._database, jobs.delete().where(jobs.c.id == job_id))
        give_back(self._database)

    def _store_rows(self, job_id: str, upload: Upload[Any, Any]) -> int:
        total = size = 0
        piece: list[dict[str, object]] = []
        for number, (count, content) in enumerate(encode_chunks(upload)):
            if size >= _TRANSACTION_BYTES:
                self._store_piece(piece, size)
                piece, size = [], 0
            piece.append({"job_id": job_id, "number": number, "content": content})
            total, size = total + count, size + len(content)
        if piece:
            self._store_piece(piece, size)
        return total

    def _store_piece(self, piece: list[dict[str, object]], size: int) -> None:
        self.require_room(size)
        with self._database.begin() as connection:
            connection.execute(chunks.insert(), piece)

    def _statuses(self, condition: sa.ColumnElement[bool]) -> list[JobStatus]:
        query = sa.select(*_STATUS_COLUMNS).where(condition, jobs.c.state != _HIDDEN)
        statuses = [
            JobStatus(**job._mapping, formats=list(find_task(job.task).formats))
            for job in self._read(query.order_by(jobs.c.created))
        ]
        if all(status.finished for status in statuses) or has_room(self._database):
            return statuses
        # This is the one reason for waiting that may not have been stored.
        waiting = {"waiting_for": DISK_FULL}
        return [each if each.finished else each.model_copy(update=waiting) for each in statuses]

    def _ending(self, job_id: str) -> sa.Update:
        return self._update(job_id).values(finished=time.time(), waiting_for=None, progress=None)

    @staticmethod
    def _update(job_id: str) -> sa.Update:
        return jobs.update().where(jobs.c.id == job_id)

    def _write(self, statement: sa.Executable) -> None:
        with self._database.begin() as connection:
            connection.execute(statement)

    def _read(self, query: sa.Executable, **values: object) -> Sequence[Any]:
        with self._database.connect() as connection:
            return connection.execute(query, values).all()

    def _read_one(self, query: sa.Executable, **values: object) -> Any:
        for row in self._read(query, **values):
            return row
        raise NotFound("unknown_job", "The job has been deleted.")
