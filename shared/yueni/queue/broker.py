"""The Redis that gateways and workers share. It holds nothing that cannot be rebuilt."""

import uuid
from base64 import b64encode

import msgpack
from pydantic_core import to_json
from redis import Redis, RedisError, exceptions

KEY_PREFIX = "yueni:"
RUN_STAGE = "yueni.run_stage"


def connect(url: str) -> Redis:
    # Callers have their own ways of trying again, and know how long they can wait.
    return Redis.from_url(url, max_connections=1024, socket_timeout=10, retry=None)


def queue_key(queue: str) -> str:
    return f"{KEY_PREFIX}{queue}"


def task_message(queue: str, encoded_call: bytes) -> bytes:
    """A call as Celery's task protocol 2 has it, in the envelope that kombu keeps in Redis.

    `send_task` makes the same at several times the cost, and in a round trip of its own.
    """
    delivery = uuid.uuid4().hex
    arguments = msgpack.packb([[encoded_call], {}, {}])
    return to_json(
        {
            "body": b64encode(arguments),
            "content-type": "application/x-msgpack",
            "content-encoding": "binary",
            # Without `argsrepr`, Celery copies the call, and so users' text, into its log records.
            "headers": {"lang": "py", "task": RUN_STAGE, "id": delivery, "argsrepr": queue},
            "properties": {
                "body_encoding": "base64",
                "delivery_tag": delivery,
                "delivery_info": {"exchange": "", "routing_key": queue},
            },
        }
    )


def describe_failure(error: RedisError) -> str:
    if isinstance(error, exceptions.NoPermissionError):
        return (
            "The Redis user lacks rights to Yueni's keys, channels or commands. Grant them with "
            "`ACL SETUSER NAME ~yueni:* &yueni:* +@all -@dangerous`."
        )
    if isinstance(error, exceptions.ConnectionError):
        return f"Redis cannot be reached: {str(error).rstrip('.')}. Check it, and YUENI_REDIS_URL."
    # The other errors may quote a command, and so users' text.
    return f"Redis is down or out of memory ({type(error).__name__}). Check it, then try again."


def weights_key(digest: str) -> str:
    return f"yueni:weights:{digest}"
