"""Lanes keep short work from waiting behind long work.

Each service has a queue for each lane, and a worker holds only so many calls of a lane at once.
"""

from enum import StrEnum
from typing import Any

from celery import bootsteps


class Lane(StrEnum):
    PAIR = "pair"
    SHORT = "short"
    LONG = "long"
    JOB = "job"

    def queue(self, service: str) -> str:
        return f"queue:{service}:{self}"


# A coordinator gives one worker about three chunks. Pairs may also use any other idle thread.
THREADS = {Lane.PAIR: 4, Lane.SHORT: 4, Lane.LONG: 2, Lane.JOB: 4}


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
