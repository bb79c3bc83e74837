"""The Redis that gateways and workers share. It holds nothing that cannot be rebuilt."""

from celery import Celery
from redis import Redis

from yueni.errors import InvalidInput
from yueni.settings import Settings

RUN_STAGE = "yueni.run_stage"
# On Redis, lower numbers are served first.
URGENT_PRIORITY, BULK_PRIORITY = 0, 9


def configured_redis_url() -> str:
    url = Settings().redis_url
    if url is None or not url.get_secret_value().startswith(("redis://", "rediss://", "unix://")):
        raise InvalidInput(
            "missing_setting",
            "Set YUENI_REDIS_URL, as in redis://:PASSWORD@HOST:6379/0; or use `yueni serve`, "
            "which starts its own Redis.",
        )
    return url.get_secret_value()


def connect(url: str) -> Redis:
    # Callers have their own ways of trying again, and know how long they can wait.
    return Redis.from_url(url, max_connections=1024, socket_timeout=10, retry=None)


def create_celery(url: str) -> Celery:
    app = Celery("yueni", set_as_current=False)
    app.conf.update(
        broker_url=url.replace("unix://", "redis+socket://", 1),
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
        # The sender resends lost calls. This only clears away what dead workers held.
        broker_transport_options={"visibility_timeout": 120, "interval_max": 2},
        worker_enable_remote_control=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        worker_redirect_stdouts=False,
    )
    return app


def queue_name(service: str) -> str:
    return f"yueni.{service}"


def weights_key(digest: str) -> str:
    return f"yueni:weights:{digest}"
