"""The one place where the gateway's parts are wired together."""

import threading

from flask import current_app

from yueni.engine import Engine
from yueni.queue.lanes import Lane
from yueni.queue.redis_url import configured_redis_url
from yueni_gateway import caller
from yueni_gateway.batching import Batcher
from yueni_gateway.coordinator import Coordinator
from yueni_gateway.dispatch import Queue, QueueRunner
from yueni_gateway.ledger.database import open_database
from yueni_gateway.ledger.jobs import JobLedger
from yueni_gateway.ledger.lease import Lease
from yueni_gateway.ledger.systems import SystemStore
from yueni_gateway.settings import GatewaySettings


class Parts:
    def __init__(self, settings: GatewaySettings) -> None:
        database = open_database(settings)
        self.settings = settings
        self.queue = Queue(configured_redis_url())
        self.ledger = JobLedger(database)
        self.systems = SystemStore(database)
        self._catalog = self.systems.catalog()
        for_pairs = Engine(QueueRunner(self.queue, settings, Lane.PAIR), self._catalog)
        self.batcher = Batcher(for_pairs, lambda: self.engine)
        self.coordinator = Coordinator(
            settings, self.queue, self.ledger, self.systems, Lease(database)
        )
        self.request_slots = threading.BoundedSemaphore(settings.max_requests)
        # Long requests never take all the slots.
        self.long_request_slots = threading.BoundedSemaphore(max(1, settings.max_requests * 3 // 4))

    @property
    def engine(self) -> Engine:
        """An engine for the request in hand."""
        runner = QueueRunner(
            self.queue, self.settings, caller.lane(), caller_hung_up=caller.hung_up
        )
        return Engine(runner, self._catalog)


def parts() -> Parts:
    found: Parts = current_app.extensions["yueni"]
    return found
