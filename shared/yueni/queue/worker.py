"""A service's worker: the one thin wrapper that makes stages Celery tasks."""

import logging
import os
import sys
import threading
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import cast

from celery import signals
from celery.exceptions import SecurityWarning
from redis import RedisError
from redis.exceptions import NoPermissionError

from yueni.errors import Abandoned, InvalidInput, Unavailable, YueniError
from yueni.logs import request_id
from yueni.plans import Weights, service_of
from yueni.queue import broker, leases
from yueni.queue.consumer import consume_slow_lanes, create_celery
from yueni.queue.lanes import THREADS, Lane
from yueni.queue.messages import CallFailure, CallMessage, PackedColumn, Reply
from yueni.queue.presence import Announcer, Roster, try_subscribing
from yueni.queue.watchdog import Watchdog
from yueni.settings import Settings
from yueni.stages import Call, Stage, find_stage, is_awaited, stages_of

CANNOT_START = 2
_HEALTH_SECONDS = 5
_LEASE_CHECK_SECONDS = 0.25

log = logging.getLogger(__name__)


class Worker:
    def __init__(self, service: str, redis_url: str) -> None:
        self._service = service
        self._stages = {name: find_stage(name) for name in stages_of(service)}
        self._redis = broker.connect(redis_url)
        self._celery = create_celery(redis_url)
        self._announcer = Announcer(self._redis, Settings().worker_timeout)
        self._watchdog = Watchdog()
        self._offered: set[str] = set()
        self._has_a_stage = threading.Event()
        self._weights = lru_cache(maxsize=16)(self._fetch_weights)

    def serve(self) -> None:
        self._check_rights()
        # Each stage is offered as soon as its own resources are in, whatever others still fetch.
        for named_stage in self._stages.items():
            threading.Thread(target=self._prepare, args=named_stage, daemon=True).start()
        if health_file := Settings().health_file:
            threading.Thread(target=self._show_health, args=(health_file,), daemon=True).start()
        threading.Thread(target=self._watchdog.run, daemon=True).start()

        def run_stage(encoded: bytes) -> None:
            self._handle(CallMessage.decode(encoded))

        self._celery.task(name=broker.RUN_STAGE)(run_stage)
        # A receiver of this signal is how Celery is told to leave logging alone.
        signals.setup_logging.connect(lambda **_: None, weak=False)
        # Its warning about root concerns pickled messages, which are never accepted.
        warnings.simplefilter("ignore", SecurityWarning)
        self._celery.steps["consumer"].add(consume_slow_lanes(self._service))
        consumer = self._celery.Worker(
            hostname=f"{self._service}@{self._announcer.worker_id}",
            queues=[Lane.PAIR.queue(self._service)],
            pool_cls="threads",
            concurrency=sum(THREADS.values()),
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        self._has_a_stage.wait()
        consumer.start()

    def _check_rights(self) -> None:
        # A Redis that is down is waited for.
        with suppress(RedisError):
            try:
                try_subscribing(self._redis)
            except NoPermissionError as error:
                raise InvalidInput("invalid_setting", broker.describe_failure(error)) from None

    def _prepare(self, name: str, stage: Stage) -> None:
        try:
            stage.prepare()
        except Exception as error:
            # A worker that is stopped while it loads takes its libraries away from this thread.
            if not threading.main_thread().is_alive():
                return
            print(f"error: {name} cannot start: {error}", file=sys.stderr, flush=True)
            os._exit(CANNOT_START)
        self._offered.add(name)
        self._announcer.offer(name)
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
                leases.give_up(self._redis, message.call_id, leases.OPEN)
            elif leases.take(self._redis, message.call_id, self._announcer.worker_id):
                self._answer(message)
        except Abandoned:
            log.info("stage abandoned", extra={"fields": {"stage": message.stage}})
        except RedisError:
            log.warning("Redis failed during a call; its sender will send it again")

    def _answer(self, message: CallMessage) -> None:
        is_awaited.set(self._watch_lease(message.call_id))
        ending = self._redis.pipeline(transaction=False)
        try:
            with self._watchdog.watching(message.stage, message.hung_after):
                reply = Reply(call_id=message.call_id, outcome=self._outcome(message))
            ending.rpush(message.reply_to, reply.encode())
            ending.expire(message.reply_to, leases.LIFETIME_SECONDS)
        finally:
            leases.give_up(ending, message.call_id, self._announcer.worker_id)
            try:
                ending.execute()
            except RedisError:
                # A lease that stayed with a live worker would never be sent again.
                leases.give_up(self._redis, message.call_id, self._announcer.worker_id)
                raise

    def _watch_lease(self, call_id: str) -> Callable[[], bool]:
        checked = time.monotonic()

        def still_held() -> bool:
            nonlocal checked
            if time.monotonic() - checked < _LEASE_CHECK_SECONDS:
                return True
            checked = time.monotonic()
            return leases.is_held_by(self._redis, call_id, self._announcer.worker_id)

        return still_held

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
        except (RedisError, Abandoned):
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
