"""Starts stages as Celery tasks, waits for their replies, and notices when one will never come."""

import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import cast

from redis import RedisError

from yueni import limits
from yueni.engine.executor import Session
from yueni.errors import Abandoned, TooLarge, Unavailable, WorkerLost, error_for_status
from yueni.logs import request_id
from yueni.plans import Weights, service_of
from yueni.queue import broker, leases
from yueni.queue.lanes import Lane
from yueni.queue.messages import CallFailure, CallMessage, PackedColumn, Reply
from yueni.queue.presence import Roster, try_subscribing
from yueni.stages import Call, Column
from yueni_gateway import metrics
from yueni_gateway.settings import GatewaySettings

_CHECK_SECONDS = 0.5
_FIRST_RESEND_SECONDS, _LAST_RESEND_SECONDS = 4, 32
_WEIGHTS_SECONDS = 3600


@contextmanager
def _reaching_redis() -> Iterator[None]:
    try:
        yield
    except RedisError as error:
        raise Unavailable("queue_unavailable", broker.describe_failure(error)) from error


class Queue:
    """The gateway's end of Redis."""

    def __init__(self, redis_url: str) -> None:
        self.redis = broker.connect(redis_url)
        self._roster = Roster({})
        self._roster_read = 0.0

    def roster(self, *, max_age: float = 0) -> Roster:
        if time.monotonic() - self._roster_read >= max_age:
            with _reaching_redis():
                self._roster = Roster.read(self.redis)
            self._roster_read = time.monotonic()
        return self._roster

    def depth(self, service: str) -> int:
        with _reaching_redis():
            return sum(self.redis.llen(broker.queue_key(lane.queue(service))) for lane in Lane)

    def check_rights(self) -> None:
        with _reaching_redis():
            try_subscribing(self.redis)

    def require_worker(self, stage: str) -> None:
        if self.roster(max_age=_CHECK_SECONDS).workers(stage) or self.roster().workers(stage):
            return
        service = service_of(stage)
        raise Unavailable(
            "service_unavailable",
            f"No worker of the {service} service is ready to run {stage}. If it is still "
            "starting, try again shortly. If it has ended or frozen, start one with "
            f"`yueni worker {service}`.",
        )

    def send(self, message: CallMessage, weights: Weights | None, lane: Lane) -> None:
        if weights and not self.redis.expire(broker.weights_key(weights.digest), _WEIGHTS_SECONDS):
            self.redis.set(broker.weights_key(weights.digest), weights.json, ex=_WEIGHTS_SECONDS)
        queue = lane.queue(service_of(message.stage))
        sending = self.redis.pipeline(transaction=False)
        leases.open_lease(sending, message.call_id)
        sending.lpush(broker.queue_key(queue), broker.task_message(queue, message.encode()))
        sending.execute()


@dataclass(frozen=True)
class QueueRunner:
    queue: Queue
    settings: GatewaySettings
    lane: Lane
    abandoned: threading.Event = field(default_factory=threading.Event)
    # Asked whenever a reply is slow to come.
    caller_hung_up: Callable[[], bool] = lambda: False

    @contextmanager
    def session(self) -> Iterator[Session]:
        session = _QueueSession(self)
        try:
            with _reaching_redis():
                yield session
        finally:
            session.close()


@dataclass
class _Pending:
    key: str
    message: CallMessage
    weights: Weights | None
    started: float
    sent: float
    patience: float = _FIRST_RESEND_SECONDS


class _QueueSession:
    def __init__(self, runner: QueueRunner) -> None:
        self._runner = runner
        self._queue = runner.queue
        self._replies = f"yueni:replies:{uuid.uuid4().hex}"
        self._pending: dict[str, _Pending] = {}

    def start(self, key: str, call: Call) -> None:
        self._queue.require_worker(call.stage)
        columns = [PackedColumn.of(column) for column in call.columns]
        if sum(len(column.values) for column in columns) > limits.MESSAGE_BYTES:
            raise TooLarge(
                "too_large",
                f"What {call.stage} has to read is more than the queue carries at once "
                f"({limits.MESSAGE_BYTES >> 20} MiB). Use fewer pairs, or work in process.",
            )
        message = CallMessage(
            call_id=uuid.uuid4().hex,
            reply_to=self._replies,
            request_id=request_id.get(),
            stage=call.stage,
            columns=columns,
            options=dict(call.options),
            weights_digest=call.weights.digest if call.weights else None,
            explain=call.explain,
            urgent=call.urgent,
            hung_after=self._runner.settings.chunk_timeout,
        )
        now = time.monotonic()
        self._pending[message.call_id] = _Pending(key, message, call.weights, now, now)
        self._queue.send(message, call.weights, self._runner.lane)

    def next_result(self) -> tuple[str, Column]:
        while not self._runner.abandoned.is_set():
            popped = self._queue.redis.blpop([self._replies], timeout=_CHECK_SECONDS)
            if popped is None:
                if self._runner.caller_hung_up():
                    break
                for pending in self._pending.values():
                    self._look_after(pending)
                continue
            reply = Reply.decode(cast(list[bytes], popped)[1])
            if answered := self._pending.pop(reply.call_id, None):
                seconds = time.monotonic() - answered.started
                metrics.STAGE_SECONDS.labels(answered.message.stage).observe(seconds)
                outcome = reply.outcome
                if isinstance(outcome, CallFailure):
                    raise error_for_status(outcome.status, outcome.code, outcome.message)
                return answered.key, outcome.unpack()
        raise Abandoned

    def close(self) -> None:
        if self._pending:
            with suppress(RedisError):
                leases.close(self._queue.redis, self._pending)

    def _look_after(self, pending: _Pending) -> None:
        stage, now = pending.message.stage, time.monotonic()
        holder = leases.renew(self._queue.redis, pending.message.call_id)
        alive = not holder or holder in self._queue.roster().workers(stage)
        if self._queue.redis.exists(self._replies):
            return
        if not alive:
            message = f"A {service_of(stage)} worker died or froze running {stage}."
            raise WorkerLost("worker_lost", message)
        self._enforce_time_limit(pending, now, taken=bool(holder))
        if holder:
            return
        self._queue.require_worker(stage)
        # An open lease may only be queued behind others, so it is resent ever more slowly.
        if holder is None or now - pending.sent > pending.patience:
            pending.sent, pending.patience = now, min(2 * pending.patience, _LAST_RESEND_SECONDS)
            metrics.RESENT.labels(stage).inc()
            self._queue.send(pending.message, pending.weights, self._runner.lane)

    def _enforce_time_limit(self, pending: _Pending, now: float, *, taken: bool) -> None:
        settings, urgent = self._runner.settings, pending.message.urgent
        limit = settings.request_timeout if urgent else settings.chunk_timeout
        if now - pending.started <= limit:
            return
        message = f"{pending.message.stage} did not answer in {limit:g} seconds."
        if urgent:
            raise Unavailable("timed_out", f"{message} Send less at once, or submit a job.")
        raise (WorkerLost if taken else Unavailable)("timed_out", message)
