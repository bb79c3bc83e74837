"""A short request never waits behind long ones, and work that nobody waits for stops."""

import json
import socket
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cluster import eventually
from yueni.queue.lanes import THREADS, Lane

PADDING = " long" * 4000


@pytest.fixture
def held(sample):
    """Makes premises that hold a worker's thread until the test ends, and counts those begun."""

    class Held:
        mark = uuid.uuid4().hex

        def premise(self, padding=""):
            return f"HOLD {self.mark} {uuid.uuid4().hex}{padding}"

        def begun(self):
            return len({premise for premise in sample.seen() if self.mark in premise})

        def release(self):
            (sample.folder / "seen.release").touch()

    (sample.folder / "seen.release").unlink(missing_ok=True)
    yield Held()
    Held().release()


def batch(premise):
    return {"pairs": [{"premise": premise, "hypothesis": "a"}], "system": "sample"}


def test_each_lane_answers_while_the_slower_ones_are_full(sample, held):
    def ask(premise):
        return sample.post("/v1/judge/batch", json=batch(premise))

    job = sample.submit([held.premise() for _ in range(30)], language="en")
    with ThreadPoolExecutor(32) as clients:
        try:
            asked = [clients.submit(ask, held.premise(PADDING)) for _ in range(16)]
            eventually(lambda: held.begun() == 30 + THREADS[Lane.LONG])
            assert ask("a").ok
            asked += [clients.submit(ask, held.premise()) for _ in range(16)]
            eventually(lambda: held.begun() == 30 + THREADS[Lane.LONG] + THREADS[Lane.SHORT])
            assert sample.judge("a").ok
        finally:
            held.release()
    assert all(each.result().ok for each in asked)
    assert len(sample.results(job)) == 30


def test_work_stops_when_its_caller_hangs_up(sample, held):
    body = json.dumps(batch(held.premise()))
    head = f"POST /v1/judge/batch HTTP/1.1\r\nHost: localhost\r\nX-Request-ID: {held.mark}"
    with socket.create_connection(("127.0.0.1", sample.port)) as connection:
        connection.sendall(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
        eventually(held.begun)
    eventually(lambda: f'"{held.mark}", "message": "stage abandoned"' in sample.log.read_text())
