import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from yueni_neural.cores import Cores, Rank
from yueni_neural.encoding import Tokens
from yueni_neural.processor import usable_cores


def batches(*numbers):
    return [[Tokens(np.array([number]), np.array([0]))] for number in numbers]


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_urgent_work_overtakes_a_running_job():
    cores, started, gate = Cores(1), [], threading.Event()

    def run(batch, all_cores):
        started.append(number := int(batch[0].ids[0]))
        if number == 1:
            gate.wait(30)
        return [(number, all_cores)]

    with ThreadPoolExecutor() as callers:
        job = callers.submit(cores.read, run, batches(1, 2, 3), urgent=False)
        wait_until(lambda: started)
        assert list(cores.read(run, batches(10), urgent=True).values()) == [(10, True)]
        several = callers.submit(cores.read, run, batches(20, 21), urgent=True)
        wait_until(lambda: cores._waiting.qsize() == 3)
        gate.set()
    assert started == [1, 10, 20, 21, 2, 3]
    assert list(job.result().values()) == [(1, False), (2, False), (3, False)]
    assert len(several.result()) == 2


def test_a_failure_reaches_its_caller_and_no_other():
    cores = Cores(2)
    with pytest.raises(ZeroDivisionError):
        cores.read(lambda batch, _: [1 / 0], batches(1, 2, 3), urgent=False)
    assert list(cores.read(lambda batch, _: ["fine"], batches(1), urgent=False).values()) == [
        "fine"
    ]


def test_pairs_overtake_checks():
    cores, started, gate = Cores(1), [], threading.Event()

    def run(name, all_cores):
        started.append(name)
        return name != "check 1" or gate.wait(30)

    with ThreadPoolExecutor() as callers:
        callers.submit(cores.map, run, ["check 1", "check 2"], Rank.CHECK)
        wait_until(lambda: started and cores._waiting.qsize() == 1)
        callers.submit(cores.map, run, ["pair 1", "pair 2"], Rank.PAIR)
        wait_until(lambda: cores._waiting.qsize() == 3)
        gate.set()
    assert started == ["check 1", "pair 1", "pair 2", "check 2"]


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({"cpu.max": "max 100000"}, 8),
        ({"cpu.max": "150000 100000"}, 2),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 8),
        ({"cpu/cpu.cfs_quota_us": "300000", "cpu/cpu.cfs_period_us": "100000"}, 3),
        ({}, 8),
    ],
)
def test_a_containers_limit_caps_the_cores(tmp_path, monkeypatch, files, cores):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(8), raising=False)
    (tmp_path / "cpu").mkdir()
    for name, content in files.items():
        (tmp_path / name).write_text(f"{content}\n")
    assert usable_cores(tmp_path) == cores
