"""Keeps a window of chunks in the executor, shared fairly among the unfinished jobs."""

import logging
import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy.exc import SQLAlchemyError

from yueni.engine import Engine
from yueni.errors import NotFound, Unavailable, WorkerLost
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
# A chunk that takes longer, such as a training, no longer keeps other jobs out of the window.
_SLOW_SECONDS = 10
_MOST_SLOW_CHUNKS = 32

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
        unfinished = [status.id for status in self._ledger.unfinished()]
        self._follow(unfinished if unfinished and self._lease.hold() else [])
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
                with suppress(NotFound):
                    self._active[job_id] = self._activate(self._ledger.open(job_id))

    def _activate(self, job: StoredJob) -> _ActiveJob:
        runner = QueueRunner(self._queue, self._settings.chunk_timeout)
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
        window, now = self._window(), time.monotonic()
        jobs = list(self._active.values())
        began = [start for active in jobs for start in list(active.in_flight.values())]
        slow = sum(now - start > _SLOW_SECONDS for start in began)
        for _ in range(window + min(slow, _MOST_SLOW_CHUNKS) - len(began)):
            ready = [
                active
                for active in jobs
                # One chunk is enough to find out when an outage ends.
                if active.pending and len(active.in_flight) < (1 if active.waiting_for else window)
            ]
            if not ready:
                return
            active = min(ready, key=lambda each: (len(each.in_flight), each.last_served))
            if not active.last_served:
                self._ledger.report(active.job.id, None)
            number = active.pending.popleft()
            active.in_flight[number] = active.last_served = now
            threading.Thread(target=self._work, args=(active, number), daemon=True).start()

    def _work(self, active: _ActiveJob, number: int) -> None:
        request_id.set(active.job.id)
        try:
            rows = self._ledger.rows(active.job, number)
            outcomes = process_isolating(
                lambda part: self._process_patiently(active, part), rows, self._quarantine
            )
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

    def _process_patiently(self, active: _ActiveJob, rows: Sequence[Any]) -> Sequence[Any]:
        """Process rows, waiting out any outage of Redis, a service, a vendor or the database."""
        job, pause = active.job, 0.5
        while not active.abandoned.is_set():
            try:
                outcomes = job.task.process(active.engine, job.header, rows)
            except (WorkerLost, Abandoned):
                raise
            except (Unavailable, SQLAlchemyError) as error:
                reason = error.message if isinstance(error, Unavailable) else "The database."
                self._report(active, reason)
                active.abandoned.wait(pause)
                pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
            else:
                self._report(active, None)
                return outcomes
        raise Abandoned

    def _report(self, active: _ActiveJob, waiting_for: str | None) -> None:
        if waiting_for != active.waiting_for:
            active.waiting_for = waiting_for
            with suppress(SQLAlchemyError):
                self._ledger.report(active.job.id, waiting_for)
