import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cluster import eventually
from yueni.contracts.judging import InputPair, JudgeOptions
from yueni_gateway import batching


class Clients:
    """Asks a batcher whose engine holds each batch until it is let go."""

    def __init__(self, pool):
        self.sizes, self._gates, self.answers = [], [], []
        self._pool = pool
        self._batcher = batching.Batcher(self, lambda: self)
        self._ended = False

    def judge(self, pairs, options):
        self._gates.append(gate := threading.Event())
        self.sizes.append(len(pairs))
        eventually(lambda: gate.is_set() or self._ended)
        return [pair.id for pair in pairs]

    def ask(self, count):
        for _ in range(count):
            pair = InputPair(id=len(self.answers), premise="a", hypothesis="b")
            options = JudgeOptions(language="en")
            self.answers.append(self._pool.submit(self._batcher.judge, pair, options))
            eventually(lambda: self._arrived() == len(self.answers))

    def finish(self, *batches):
        for number in batches:
            self._gates[number].set()

    def end(self):
        self._ended = True

    def _arrived(self):
        groups = list(self._batcher._groups.values())
        return sum(self.sizes) + sum(len(group.waiting) for group in groups)


@pytest.fixture
def clients():
    """With a batch of four in flight, and room for another."""
    with ThreadPoolExecutor(16) as pool:
        clients = Clients(pool)
        try:
            clients.ask(6)
            assert clients.sizes == [1, 1]
            clients.finish(0, 1)
            eventually(lambda: clients.sizes == [1, 1, 4] and clients.answers[1].done())
            yield clients
        finally:
            clients.end()
    assert [each.result() for each in clients.answers] == list(map(str, range(sum(clients.sizes))))


def test_pairs_behind_a_batch_go_once_they_are_as_many(clients, monkeypatch):
    monkeypatch.setattr(batching, "_GATHER_SECONDS", 600)
    clients.ask(4)
    eventually(lambda: clients.sizes[3:] == [4])


def test_fewer_go_when_that_batch_ends(clients, monkeypatch):
    monkeypatch.setattr(batching, "_GATHER_SECONDS", 600)
    clients.ask(2)
    clients.finish(2)
    eventually(lambda: clients.sizes[3:] == [2])


def test_a_batch_that_is_stuck_holds_up_no_other(clients):
    clients.ask(1)
    eventually(lambda: clients.sizes[3:] == [1])
