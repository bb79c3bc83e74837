"""Keeps a window of chunks in the executor, shared fairly among the unfinished jobs."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from pydantic import ValidationError
from sqlalchemy.exc import SQLAlchemyError

from yueni.engine import Engine
from yueni.errors import Abandoned, Conflict, NotFound, Unavailable, WorkerLost
from yueni.logs import request_id
from yueni.queue.lanes import Lane
from yueni.tasks.chunks import process_isolating
from yueni.verdicts import Problem
from yueni_gateway import metrics
from yueni_gateway.dispatch import Queue, QueueRunner
from yueni_gateway.ledger.database import is_outage
from yueni_gateway.ledger.jobs import JobLedger, StoredJob
from yueni_gateway.ledger.journal import StoredJournal
from yueni_gateway.ledger.lease import Lease
from yueni_gateway.ledger.systems import SystemStore
from yueni_gateway.settings import GatewaySettings

_POLL_SECONDS = 1.0
_TIDY_SECONDS = 600
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.5, 8
# While a chunk has run for longer than this, the window has one more place for other jobs.
_SLOW_SECONDS = 5

Done = TypeVar("Done")

log = logging.getLogger(__name__)


@dataclass
class _ActiveJob:
    job: StoredJob
    engine: Engine
    journal: StoredJournal
    abandoned: threading.Event
    pending: deque[int]
    # When each chunk in flight began.
    in_flight: dict[int, float] = field(default_factory=dict)
    last_served: float = 0.0
    waiting_for: str | None = None


class Coordinator:
    def __init__(
        self,
        settings: GatewaySettings,
        queue: Queue,
        ledger: JobLedger,
        systems: SystemStore,
        lease: Lease,
    ) -> None:
        self._settings = settings
        self._queue = queue
        self._ledger = ledger
        self._systems = systems
        self._lease = lease
        self._active: dict[str, _ActiveJob] = {}
        self._quarantine = threading.Lock()
        self._wake = threading.Event()
        self._jobs_changed = self._stopping = False
        self._next_look = self._next_tidy = 0.0
        self._thread = threading.Thread(target=self._run, name="coordinator", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        """Have it look at the ledger now, since a job began or ended."""
        self._jobs_changed = True
        self._wake.set()

    def stop(self) -> None:
        self._stopping = True
        self.wake()
        self._thread.join()
        self._follow([])
        self._lease.release()

    def _run(self) -> None:
        while not self._stopping:
            self._wake.clear()
            try:
                self._advance()
            except Exception:
                log.exception("the coordinator could not advance, and will try again")
            self._wake.wait(_POLL_SECONDS)

    def _advance(self) -> None:
        if self._jobs_changed or time.monotonic() >= self._next_look:
            self._jobs_changed, self._next_look = False, 0.0
            self._follow_ledger()
            self._next_look = time.monotonic() + _POLL_SECONDS
        if self._active:
            self._fill_window()
        if time.monotonic() > self._next_tidy:
            self._next_tidy = time.monotonic() + _TIDY_SECONDS
            self._ledger.tidy(self._settings.retention_days)

    def _follow_ledger(self) -> None:
        unfinished = self._ledger.unfinished()
        # A training holds a worker's thread for minutes, so trainings take turns.
        later_trainings = [job.id for job in unfinished if job.task == "train"][1:]
        due = [job.id for job in unfinished if job.id not in later_trainings]
        self._follow(due if due and self._lease.hold() else [])

    def _follow(self, job_ids: list[str]) -> None:
        for job_id in self._active.keys() - job_ids:
            self._active.pop(job_id).abandoned.set()
        for job_id in job_ids:
            if job_id not in self._active:
                try:
                    self._active[job_id] = self._activate(self._ledger.open(job_id))
                except (NotFound, Conflict):
                    pass
                except ValidationError as damage:
                    self._fail(job_id, damage)

    def _activate(self, job: StoredJob) -> _ActiveJob:
        runner = QueueRunner(self._queue, self._settings, Lane.JOB)
        catalog, journal = self._systems.catalog_as_of(job.pinned), self._ledger.journal(job.id)
        engine = Engine(runner, catalog, urgent=False, journal=journal)
        pending = deque(self._ledger.pending_chunks(job.id))
        return _ActiveJob(job, engine, journal, runner.abandoned, pending)

    def _window(self) -> int:
        """Two chunks for each worker of the largest service, and one on its way."""
        workers = 1
        with suppress(Unavailable):
            by_stage = self._queue.roster(max_age=_POLL_SECONDS).workers_by_stage
            workers = max(map(len, by_stage.values()), default=1)
        return 2 * workers + 1

    def _fill_window(self) -> None:
        # A job that waits out an outage keeps one chunk trying, and takes no place in the window.
        for active in self._active.values():
            if active.waiting_for and active.pending and not active.in_flight:
                self._start_chunk(active)
        jobs = [active for active in self._active.values() if not active.waiting_for]
        began = [start for active in jobs for start in list(active.in_flight.values())]
        window = self._window()
        any_slow = any(time.monotonic() - start > _SLOW_SECONDS for start in began)
        for _ in range(window + any_slow - len(began)):
            ready = [each for each in jobs if each.pending and len(each.in_flight) < window]
            if ready:
                self._start_chunk(min(ready, key=lambda job: (len(job.in_flight), job.last_served)))

    def _start_chunk(self, active: _ActiveJob) -> None:
        if not active.last_served:
            self._ledger.report(active.job.id, None)
        number = active.pending.popleft()
        active.in_flight[number] = active.last_served = time.monotonic()
        threading.Thread(target=self._work, args=(active, number), daemon=True).start()

    def _work(self, active: _ActiveJob, number: int) -> None:
        request_id.set(active.job.id)
        try:
            rows = self._patiently(active, partial(self._ledger.rows, active.job, number))
            process = partial(self._process, active)
            outcomes = process_isolating(
                partial(process, nullcontext()), rows, partial(process, self._quarantine)
            )
            self._patiently(active, partial(self._ledger.record, active.job.id, number, outcomes))
            self._report(active, None)
            metrics.count_outcomes("job", outcomes)
        except (Abandoned, NotFound):
            pass
        except Exception as error:
            with suppress(Abandoned):
                self._patiently(active, partial(self._fail, active.job.id, error))
        finally:
            active.in_flight.pop(number, None)
            if active.pending:
                self._wake.set()
            else:
                self.wake()

    def _fail(self, job_id: str, error: Exception) -> None:
        """End a job whose trouble with the database will not pass."""
        log.error("a job could not be read or stored", exc_info=error)
        message = (
            f"The gateway could not read this job or store its results ({type(error).__name__}). "
            "Its log has the details."
        )
        self._ledger.fail(job_id, Problem(code="storage_failed", message=message))
        self.wake()

    def _process(
        self, active: _ActiveJob, turn: AbstractContextManager[object], rows: Sequence[Any]
    ) -> Sequence[Any]:
        def attempt() -> Sequence[Any]:
            furthest = active.journal.furthest
            try:
                with turn:
                    return active.job.task.process(active.engine, active.job.header, rows)
            except WorkerLost as error:
                # A training that got further is not what ended its worker, as far as we know.
                if active.journal.furthest > furthest:
                    raise Unavailable(error.code, error.message) from error
                raise

        return self._patiently(active, attempt)

    def _patiently(self, active: _ActiveJob, work: Callable[[], Done]) -> Done:
        """Do `work`, waiting out any outage of Redis, a service, a vendor or the database."""
        pause = _FIRST_PAUSE_SECONDS
        while not active.abandoned.is_set():
            try:
                return work()
            except (WorkerLost, Abandoned):
                raise
            except Unavailable as error:
                self._report(active, error.message)
            except SQLAlchemyError as error:
                if not is_outage(error):
                    raise
                self._report(active, "The gateway's database is down, or its disk is full.")
            active.abandoned.wait(pause)
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
        raise Abandoned

    def _report(self, active: _ActiveJob, waiting_for: str | None) -> None:
        changed = waiting_for != active.waiting_for
        if changed:
            active.waiting_for = waiting_for
            self.wake()
            if waiting_for:
                log.warning("a job waits", extra={"fields": {"waiting_for": waiting_for}})
        # A reason is stored each time, since a training's progress clears it.
        if changed or waiting_for:
            with suppress(SQLAlchemyError):
                self._ledger.report(active.job.id, waiting_for)
