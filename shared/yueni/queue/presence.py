"""Which workers are alive, and which stages they are ready to run.

A worker subscribes to one channel for each stage that it offers, and nothing is ever published.
Redis drops a subscription with its connection, so a death shows at once, with no heartbeat that a
busy worker could miss.
"""

import threading
import time
import uuid
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import cast

from redis import Redis, RedisError

from yueni.plans import service_of

_RECONNECT_SECONDS = 0.5
_PING_SECONDS = 10


def _prefix(redis: Redis) -> str:
    # Channels, unlike keys, are shared by all of a server's databases.
    return f"yueni:ready:{redis.get_connection_kwargs().get('db', 0)}:"


class Announcer:
    def __init__(self, redis: Redis) -> None:
        self.worker_id = uuid.uuid4().hex
        self._redis = redis

    def offer(self, stage: str, lacking: str = "") -> None:
        """Announce `stage`, and any setting that it lacks, for as long as this process lives."""
        channel = f"{_prefix(self._redis)}{self.worker_id}:{stage}:{lacking}"
        threading.Thread(target=self._stay_subscribed, args=(channel,), daemon=True).start()

    def _stay_subscribed(self, channel: str) -> None:
        while True:
            with suppress(RedisError), self._redis.pubsub() as subscription:
                subscription.subscribe(channel)
                while True:
                    # A ping finds out whether a silent connection is still there.
                    if subscription.get_message(timeout=_PING_SECONDS) is None:
                        subscription.ping()
            time.sleep(_RECONNECT_SECONDS)


@dataclass(frozen=True)
class Roster:
    workers_by_stage: dict[str, set[str]]
    settings_lacking: dict[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, redis: Redis) -> "Roster":
        prefix = _prefix(redis)
        workers: dict[str, set[str]] = defaultdict(set)
        settings_lacking = {}
        for channel in cast(list[bytes], redis.pubsub_channels(f"{prefix}*")):
            worker_id, stage, lacking = channel.decode().removeprefix(prefix).split(":", 2)
            workers[stage].add(worker_id)
            if lacking:
                settings_lacking[stage] = lacking
        return cls(dict(workers), settings_lacking)

    def workers(self, stage: str) -> set[str]:
        return self.workers_by_stage.get(stage, set())

    def missing(self, stages: Iterable[str]) -> list[str]:
        return sorted(stage for stage in stages if not self.workers(stage))

    def shortfall(self, stages: set[str]) -> str | None:
        """What it would take for all of `stages` to run."""
        if absent := sorted(set(map(service_of, self.missing(stages)))):
            return f"a worker for {', '.join(absent)}"
        return next(filter(None, map(self.settings_lacking.get, sorted(stages))), None)
