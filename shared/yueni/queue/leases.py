"""Who holds each call.

The sender opens a lease and keeps it alive while it waits. A worker runs a call only if it can take
the lease. So a message delivered twice runs once, one that nobody waits for does not run, and the
sender can tell a slow call from a lost one.
"""

from collections.abc import Iterable
from typing import cast

from redis import Redis

OPEN = ""
LIFETIME_SECONDS = 60

_TAKE = """
if redis.call('GET', KEYS[1]) ~= '' then return 0 end
redis.call('SET', KEYS[1], ARGV[1], 'KEEPTTL')
return 1
"""
_GIVE_UP = "if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end"


def _key(call_id: str) -> str:
    return f"yueni:call:{call_id}"


def open_lease(redis: Redis, call_id: str) -> None:
    redis.set(_key(call_id), OPEN, ex=LIFETIME_SECONDS, nx=True)


def take(redis: Redis, call_id: str, worker_id: str) -> bool:
    return bool(redis.eval(_TAKE, 1, _key(call_id), worker_id))


def is_held_by(redis: Redis, call_id: str, worker_id: str) -> bool:
    return redis.get(_key(call_id)) == worker_id.encode()


def give_up(redis: Redis, call_id: str, holder: str) -> None:
    """Drop a lease that `holder` still has. If no reply has come, the call is then sent again."""
    redis.eval(_GIVE_UP, 1, _key(call_id), holder)


def renew(redis: Redis, call_id: str) -> str | None:
    """The holder's id, `OPEN`, or None if the lease is gone."""
    holder = cast(bytes | None, redis.getex(_key(call_id), ex=LIFETIME_SECONDS))
    return None if holder is None else holder.decode()


def close(redis: Redis, call_ids: Iterable[str]) -> None:
    redis.delete(*map(_key, call_ids))
