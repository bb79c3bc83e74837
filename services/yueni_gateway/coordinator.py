"""Keeps a window of chunks in the executor, shared fairly among the unfinished jobs."""

import logging
import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from sqlalchemy.exc import SQLAlchemyError

from yueni.engine import Engine
from yueni.errors import Conflict, NotFound, Unavailable, WorkerLost
from yueni.logs import request_id
from yueni.tasks.chunks import process_isolating
from yueni_gateway import metrics
from yueni_gateway.dispatch import Abandoned, Queue, QueueRunner
from yueni_gateway.ledger.jobs import JobLedger, StoredJob
from yueni_gateway.ledger.lease import Lease
from yueni_gateway.ledger.systems import SystemStore
from yueni_gateway.settings import GatewaySettings

_POLL_SECONDS = 1.0
_TIDY_SECONDS = 600
_LONGEST_PAUSE_SECONDS = 8
# While a chunk has run for longer than this, the window has one more place for other jobs.
_SLOW_SECONDS = 5

log = logging.getLogger(__name__)


@dataclass
class _ActiveJob:
    job: StoredJob
    engine: Engine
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
        self._stopping = False
        self._next_tidy = 0.0
        self._thread = threading.Thread(target=self._run, name="coordinator", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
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
        unfinished = self._ledger.unfinished()
        # A training holds a worker's thread for minutes, so trainings take turns.
        later_trainings = [job.id for job in unfinished if job.task == "train"][1:]
        due = [job.id for job in unfinished if job.id not in later_trainings]
        self._follow(due if due and self._lease.hold() else [])
        if self._active:
            self._fill_window()
        if time.monotonic() > self._next_tidy:
            self._next_tidy = time.monotonic() + _TIDY_SECONDS
            self._ledger.tidy(self._settings.retention_days)

    def _follow(self, job_ids: list[str]) -> None:
        for job_id in self._active.keys() - job_ids:
            self._active.pop(job_id).abandoned.set()
        for job_id in job_ids:
            if job_id not in self._active:
                with suppress(NotFound, Conflict):
                    self._active[job_id] = self._activate(self._ledger.open(job_id))

    def _activate(self, job: StoredJob) -> _ActiveJob:
        runner = QueueRunner(self._queue, self._settings)
        engine = Engine(runner, self._systems.catalog_as_of(job.pinned), urgent=False)
        return _ActiveJob(job, engine, runner.abandoned, deque(self._ledger.pending_chunks(job.id)))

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
            rows = self._ledger.rows(active.job, number)
            process = partial(self._process_patiently, active)
            outcomes = process_isolating(
                partial(process, nullcontext()), rows, partial(process, self._quarantine)
            )
            self._report(active, None)
            self._ledger.record(active.job.id, number, outcomes)
            metrics.count_outcomes("job", outcomes)
        except (Abandoned, NotFound):
            pass
        except Exception:
            log.exception("a chunk could not be read or stored, and will be tried again")
            active.abandoned.wait(_LONGEST_PAUSE_SECONDS)
            active.pending.appendleft(number)
        finally:
            active.in_flight.pop(number, None)
            self.wake()

    def _process_patiently(
        self, active: _ActiveJob, turn: AbstractContextManager[object], rows: Sequence[Any]
    ) -> Sequence[Any]:
        """Process rows, waiting out any outage of Redis, a service, a vendor or the database."""
        job, pause = active.job, 0.5
        while not active.abandoned.is_set():
            try:
                with turn:
                    return job.task.process(active.engine, job.header, rows)
            except (WorkerLost, Abandoned):
                raise
            except (Unavailable, SQLAlchemyError) as error:
                reason = error.message if isinstance(error, Unavailable) else "The database."
                self._report(active, reason)
                active.abandoned.wait(pause)
                pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
        raise Abandoned

    def _report(self, active: _ActiveJob, waiting_for: str | None) -> None:
        if waiting_for != active.waiting_for:
            active.waiting_for = waiting_for
            self.wake()
            with suppress(SQLAlchemyError):
                self._ledger.report(active.job.id, waiting_for)
