"""The Redis that gateways and workers share. It holds nothing that cannot be rebuilt."""

import os

from celery import Celery
from redis import Redis, exceptions

from yueni.queue.redis_url import celery_settings

RUN_STAGE = "yueni.run_stage"


def connect(url: str) -> Redis:
    # Callers have their own ways of trying again, and know how long they can wait.
    return Redis.from_url(url, max_connections=1024, socket_timeout=10, retry=None)


def create_celery(url: str) -> Celery:
    # These are meant for another application, and Celery ranks them above its own settings.
    for name in [name for name in os.environ if name.startswith("CELERY_")]:
        del os.environ[name]
    app = Celery("yueni", set_as_current=False, fixups=[])
    app.conf.update(
        **celery_settings(url),
        task_serializer="msgpack",
        accept_content=["msgpack"],
        task_ignore_result=True,
        task_publish_retry=False,
        # Together, these keep a busy worker from taking what an idle one could do.
        task_acks_late=True,
        worker_prefetch_multiplier=1,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        # Such as Redis being out of memory.
        broker_channel_error_retry=True,
        broker_pool_limit=32,
        broker_transport_options={
            # Without it, all Celery applications in a database share one list of calls in hand.
            "global_keyprefix": "yueni:",
            # The sender resends lost calls. This only clears away what dead workers held.
            "visibility_timeout": 120,
            "interval_max": 2,
            "priority_steps": [0],
        },
        worker_enable_prefetch_count_reduction=False,
        worker_enable_remote_control=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        worker_redirect_stdouts=False,
    )
    return app


def describe_failure(error: BaseException) -> str:
    cause = error if isinstance(error, exceptions.RedisError) else error.__cause__ or error
    if isinstance(cause, exceptions.NoPermissionError):
        return (
            "The Redis user lacks rights to Yueni's keys, channels or commands. Grant them with "
            "`ACL SETUSER NAME ~yueni:* &yueni:* +@all -@dangerous`."
        )
    if isinstance(cause, exceptions.ConnectionError):
        return f"Redis cannot be reached: {str(cause).rstrip('.')}. Check it, and YUENI_REDIS_URL."
    # The other errors may quote a command, and so users' text.
    return f"Redis is down or out of memory ({type(cause).__name__}). Check it, then try again."


def weights_key(digest: str) -> str:
    return f"yueni:weights:{digest}"
