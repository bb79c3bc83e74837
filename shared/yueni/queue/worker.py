"""A service's worker: the one thin wrapper that makes stages Celery tasks."""

import logging
import os
import signal
import sys
import threading
import time
import warnings
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import cast

from celery import signals
from celery.exceptions import SecurityWarning
from redis import RedisError

from yueni.errors import Unavailable, YueniError
from yueni.logs import request_id
from yueni.plans import Weights, service_of
from yueni.queue import broker, leases
from yueni.queue.messages import CallFailure, CallMessage, PackedColumn, Reply
from yueni.queue.presence import Announcer, Roster
from yueni.settings import Settings
from yueni.stages import Call, Stage, find_stage, stages_of

# A coordinator gives one worker about three chunks, which leaves a thread for waiting callers.
THREADS = 4
CANNOT_START = 2
_HEALTH_SECONDS = 5

log = logging.getLogger(__name__)


class Worker:
    def __init__(self, service: str, redis_url: str) -> None:
        self._service = service
        self._stages = {name: find_stage(name) for name in stages_of(service)}
        self._redis = broker.connect(redis_url)
        self._celery = broker.create_celery(redis_url)
        self._announcer = Announcer(self._redis)
        self._offered: set[str] = set()
        self._has_a_stage = threading.Event()
        self._weights = lru_cache(maxsize=16)(self._fetch_weights)

    def serve(self) -> None:
        # Each stage is offered as soon as its own resources are in, whatever others still fetch.
        for named_stage in self._stages.items():
            threading.Thread(target=self._prepare, args=named_stage, daemon=True).start()
        if health_file := Settings().health_file:
            threading.Thread(target=self._show_health, args=(health_file,), daemon=True).start()
        self._has_a_stage.wait()

        def run_stage(encoded: bytes) -> None:
            self._handle(CallMessage.decode(encoded))

        self._celery.task(name=broker.RUN_STAGE)(run_stage)
        # A receiver of this signal is how Celery is told to leave logging alone.
        signals.setup_logging.connect(lambda **_: None, weak=False)
        # Its warning about root concerns pickled messages, which are never accepted.
        warnings.simplefilter("ignore", SecurityWarning)
        self._celery.Worker(
            hostname=f"{self._service}@{self._announcer.worker_id}",
            queues=[broker.queue_name(self._service)],
            pool_cls="threads",
            concurrency=THREADS,
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        ).start()

    def _prepare(self, name: str, stage: Stage) -> None:
        try:
            switched_off = stage.prepare()
        except Exception as error:
            print(f"error: {name} cannot start: {error}", file=sys.stderr, flush=True)
            os._exit(CANNOT_START)
        self._offered.add(name)
        self._announcer.offer(name, switched_off.setting if switched_off else "")
        self._has_a_stage.set()
        log.info("stage ready", extra={"fields": {"stage": name}})

    def _show_health(self, file: Path) -> None:
        while True:
            with suppress(RedisError):
                roster = Roster.read(self._redis)
                if all(self._announcer.worker_id in roster.workers(name) for name in self._stages):
                    file.touch()
            time.sleep(_HEALTH_SECONDS)

    def _handle(self, message: CallMessage) -> None:
        request_id.set(message.request_id)
        try:
            if message.stage not in self._offered:
                leases.decline(self._redis, message.call_id)
            elif leases.take(self._redis, message.call_id, self._announcer.worker_id):
                self._answer(message)
        except RedisError:
            log.warning("Redis failed during a call; its sender will send it again")

    def _answer(self, message: CallMessage) -> None:
        watchdog = threading.Timer(message.hung_after, _end_hung_worker, (message.stage,))
        watchdog.start()
        try:
            reply = Reply(call_id=message.call_id, outcome=self._outcome(message))
            with self._redis.pipeline() as pipeline:
                pipeline.rpush(message.reply_to, reply.encode())
                pipeline.expire(message.reply_to, leases.LIFETIME_SECONDS)
                pipeline.execute()
        finally:
            watchdog.cancel()
            leases.close(self._redis, [message.call_id])

    def _outcome(self, message: CallMessage) -> PackedColumn | CallFailure:
        started = time.perf_counter()
        weights = message.weights_digest
        try:
            call = Call(
                message.stage,
                [column.unpack() for column in message.columns],
                message.options,
                self._weights(weights) if weights else None,
                message.explain,
                message.urgent,
            )
            column = self._stages[message.stage].run(call)
            packed = PackedColumn.of(column)
        except RedisError:
            raise
        except YueniError as error:
            return CallFailure(status=error.status, code=error.code, message=error.message)
        except Exception as error:
            log.exception("stage failed", extra={"fields": {"stage": message.stage}})
            return CallFailure(
                status=YueniError.status,
                code="stage_failed",
                message=f"The stage {message.stage} failed with {type(error).__name__}. "
                f"The {service_of(message.stage)} worker's log has the details.",
            )
        seconds = round(time.perf_counter() - started, 4)
        fields = {"stage": message.stage, "rows": len(column.values), "seconds": seconds}
        log.info("stage ran", extra={"fields": fields})
        return packed

    def _fetch_weights(self, digest: str) -> Weights:
        content = cast(bytes | None, self._redis.get(broker.weights_key(digest)))
        if content is None:
            raise Unavailable("queue_unavailable", "Redis lost the system's weights. Try again.")
        return Weights(content)


def _end_hung_worker(stage: str) -> None:
    """A thread cannot be stopped, so the process goes, and its supervisor starts another."""
    log.error("a stage hung", extra={"fields": {"stage": stage}})
    os.kill(os.getpid(), signal.SIGKILL)
