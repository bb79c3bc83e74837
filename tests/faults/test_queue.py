"""Redis holds nothing that cannot be rebuilt."""

import signal
import time
from collections import Counter

import pytest

from tests.cluster import eventually, kill

pytestmark = pytest.mark.slow


def test_redis_restarts_empty_and_then_twice_in_quick_succession(cluster, undisturbed):
    premises, expected = undisturbed
    job = cluster.start_all().submit(premises)
    cluster.wait_for_progress(job)
    kill(cluster.redis_process)
    assert cluster.judge("a").json()["error"]["code"] == "queue_unavailable"
    cluster.start_redis()
    done = cluster.status(job)["done"]
    eventually(lambda: cluster.status(job)["done"] > done)
    for _ in range(2):
        kill(cluster.redis_process)
        cluster.start_redis()
        time.sleep(1)
    assert cluster.results(job) == expected


def test_redis_runs_out_of_memory(cluster, undisturbed):
    premises, expected = undisturbed
    job = cluster.start_all().submit(premises)
    cluster.wait_for_progress(job)
    cluster.redis.config_set("maxmemory", 1)
    assert "out of memory" in eventually(lambda: cluster.status(job).get("waiting_for"))
    refused = cluster.judge("a")
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
    cluster.redis.config_set("maxmemory", 0)
    assert cluster.results(job) == expected


def test_messages_are_deleted_or_delivered_twice(cluster, undisturbed):
    premises, expected = undisturbed
    cluster.start_all()
    cluster.worker.send_signal(signal.SIGSTOP)
    job = cluster.submit(premises[:50])
    [queue] = eventually(lambda: cluster.redis.keys("yueni:queue:sample*"))
    eventually(lambda: cluster.redis.llen(queue) >= 2)
    cluster.redis.lpop(queue)
    cluster.redis.lpush(queue, cluster.redis.lindex(queue, 0))
    cluster.worker.send_signal(signal.SIGCONT)

    assert cluster.results(job) == expected[:50]
    assert Counter(cluster.seen()) == Counter(premises[:50])
    assert 'yueni_resent_calls_total{stage="sample.words"}' in cluster.get("/metrics").text


def test_a_missing_worker_is_named_at_once(cluster):
    kill(cluster.start_all().worker)
    for response in (cluster.judge("a"), cluster.get("/readyz")):
        assert response.status_code == 503
        assert "sample" in response.json()["error"]["message"]


def test_jobs_wait_for_a_vendor_that_is_down_and_hold_up_no_other(cluster):
    cluster.start_all()
    waiting = [cluster.submit(["a", f"VENDOR {n}"]) for n in range(6)]
    eventually(lambda: all(cluster.status(job).get("waiting_for") for job in waiting))
    assert len(cluster.results(cluster.submit(["a", "RAISE"]))) == 2

    (cluster.folder / "seen.vendor").touch()
    assert all("label" in result for job in waiting for result in cluster.results(job))
