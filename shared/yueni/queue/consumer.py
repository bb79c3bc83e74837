"""How a worker takes calls from Redis, through Celery."""

import os
from typing import Any

from celery import Celery, bootsteps
from kombu.transport.virtual import QoS

from yueni.queue.broker import KEY_PREFIX
from yueni.queue.lanes import THREADS, Lane
from yueni.queue.redis_url import celery_settings


def create_celery(url: str) -> Celery:
    # These are meant for another application, and Celery ranks them above its own settings.
    for name in [name for name in os.environ if name.startswith("CELERY_")]:
        del os.environ[name]
    # If putting calls back failed, kombu would write them, with users' text, to a log and a file.
    QoS.restore_at_shutdown = False
    app = Celery("yueni", set_as_current=False, fixups=[])
    app.conf.update(
        **celery_settings(url),
        task_serializer="msgpack",
        accept_content=["msgpack"],
        task_ignore_result=True,
        # Together, these keep a busy worker from taking what an idle one could do.
        task_acks_late=True,
        worker_prefetch_multiplier=1,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        # Such as Redis being out of memory.
        broker_channel_error_retry=True,
        broker_transport_options={
            "global_keyprefix": KEY_PREFIX,
            # The sender resends lost calls, so Redis need not keep a copy of those in hand.
            "ack_emulation": False,
            "interval_max": 2,
            "priority_steps": [0],
        },
        worker_enable_prefetch_count_reduction=False,
        worker_enable_remote_control=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        worker_redirect_stdouts=False,
    )
    return app


def consume_slow_lanes(service: str) -> type:
    """A step for a Celery worker whose own consumer takes the pairs."""

    class SlowLanes(bootsteps.ConsumerStep):  # type: ignore[misc]
        requires = ("celery.worker.consumer.tasks:Tasks",)

        def start(self, parent: Any) -> None:
            self.consumers = []
            for lane in (Lane.SHORT, Lane.LONG, Lane.JOB):
                # The limit on calls held belongs to a channel, so each lane has its own.
                consumer = parent.app.amqp.TaskConsumer(
                    parent.connection.channel(),
                    queues=[parent.app.amqp.queues.new_missing(lane.queue(service))],
                    on_message=parent.create_task_handler(),
                )
                self.consumers.append(consumer)
                consumer.qos(prefetch_count=THREADS[lane])
                consumer.consume()

    return SlowLanes
