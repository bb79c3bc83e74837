"""Which workers are alive, and which stages they are ready to run.

A worker subscribes to one channel for each stage that it offers, and nothing is ever published.
Redis drops a subscription with its connection, so a death shows at once. A frozen worker keeps its
connection, so a channel's name also holds the time, by Redis's clock, at which the offer lapses.
"""

import logging
import threading
import time
import uuid
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from redis import Redis, RedisError

from yueni.plans import service_of
from yueni.queue.broker import describe_failure

_RECONNECT_SECONDS = 0.5
_RENEWALS_A_LIFETIME = 10

log = logging.getLogger(__name__)


def _prefix(redis: Redis) -> str:
    # Channels, unlike keys, are shared by all of a server's databases.
    return f"yueni:offer:{redis.get_connection_kwargs().get('db', 0)}:"


def _seconds(clock: tuple[int, int]) -> float:
    seconds, microseconds = clock
    return seconds + microseconds / 1e6


def try_subscribing(redis: Redis) -> None:
    """Raise `NoPermissionError` if workers that log in as this user could not be seen."""
    with redis.pubsub() as subscription:
        subscription.subscribe("yueni:trial")
        subscription.get_message(timeout=5)


class Announcer:
    def __init__(self, redis: Redis, lifetime: float) -> None:
        self.worker_id = uuid.uuid4().hex
        self._redis = redis
        self._lifetime = lifetime
        self._last_failure: str | None = None

    def offer(self, stage: str) -> None:
        """Announce `stage` for as long as this process runs."""
        offer = f"{self.worker_id}:{stage}"
        threading.Thread(target=self._stay_subscribed, args=(offer,), daemon=True).start()

    def _stay_subscribed(self, offer: str) -> None:
        while True:
            try:
                self._keep_renewing(offer)
            except RedisError as error:
                if (failure := describe_failure(error)) != self._last_failure:
                    self._last_failure = failure
                    log.warning("No gateway can see this worker. %s", failure)
            time.sleep(_RECONNECT_SECONDS)

    def _keep_renewing(self, offer: str) -> None:
        with self._redis.pubsub() as subscription:
            earlier = None
            while True:
                lapses = _seconds(self._redis.time()) + self._lifetime
                channel = f"{_prefix(self._redis)}{lapses}:{offer}"
                subscription.subscribe(channel)
                if earlier:
                    subscription.unsubscribe(earlier)  # type: ignore[no-untyped-call]
                earlier = channel
                while subscription.get_message(timeout=self._lifetime / _RENEWALS_A_LIFETIME):
                    self._last_failure = None


@dataclass(frozen=True)
class Roster:
    workers_by_stage: dict[str, set[str]]

    @classmethod
    def read(cls, redis: Redis) -> "Roster":
        prefix, asking = _prefix(redis), redis.pipeline(transaction=False)
        asking.time()
        asking.pubsub_channels(f"{prefix}*")
        clock, channels = asking.execute()
        workers: dict[str, set[str]] = defaultdict(set)
        for channel in channels:
            lapses, worker_id, stage = channel.decode().removeprefix(prefix).split(":", 2)
            if float(lapses) >= _seconds(clock):
                workers[stage].add(worker_id)
        return cls(dict(workers))

    def workers(self, stage: str) -> set[str]:
        return self.workers_by_stage.get(stage, set())

    def missing(self, stages: Iterable[str]) -> list[str]:
        return sorted(stage for stage in stages if not self.workers(stage))

    def shortfall(self, stages: set[str]) -> str | None:
        """What it would take for all of `stages` to run."""
        if absent := sorted(set(map(service_of, self.missing(stages)))):
            return f"a worker for {', '.join(absent)}"
        return None
