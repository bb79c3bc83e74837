"""Once a job has its 202, each pair ends with exactly one verdict or one stated error."""

import signal
import time

import psutil
import pytest

from benchmarks.harness import YUENI, free_port
from tests.cluster import eventually, kill

pytestmark = pytest.mark.slow


def test_one_of_two_workers_is_killed_and_then_the_other(cluster, undisturbed):
    premises, expected = undisturbed
    first = cluster.start_worker()
    cluster.start_all()
    eventually(lambda: 'workers{service="sample"} 2' in cluster.get("/metrics").text)
    job = cluster.submit(premises)
    cluster.wait_for_progress(job)
    kill(first)
    done = cluster.status(job)["done"]
    eventually(lambda: cluster.status(job)["done"] > done)
    kill(cluster.worker)

    assert "sample service" in eventually(lambda: cluster.status(job).get("waiting_for"))
    cluster.start_worker()
    assert cluster.results(job) == expected


def test_the_gateway_is_killed(cluster, undisturbed):
    premises, expected = undisturbed
    job = cluster.start_all().submit(premises)
    cluster.wait_for_progress(job)
    kill(cluster.gateway)
    cluster.start_gateway()
    assert cluster.results(job) == expected


def test_the_active_one_of_two_gateways_on_postgres_is_killed(cluster, undisturbed, postgres_url):
    premises, expected = undisturbed
    cluster.environment["YUENI_DATABASE_URL"] = postgres_url
    other_port = free_port()
    cluster.start_gateway(other_port)
    first_url, other_url = cluster.url, f"http://127.0.0.1:{other_port}"
    active = cluster.start_all().gateway
    cluster.url = other_url
    cluster.wait_until_ready()
    cluster.url = first_url
    job = cluster.submit(premises)
    cluster.wait_for_progress(job)
    assert 'yueni_pairs_total{source="job"}' in cluster.get("/metrics").text
    kill(active)

    cluster.url = other_url
    assert cluster.results(job) == expected
    assert cluster.status(job)["done"] == len(premises)


def serve(cluster):
    cluster.environment.pop("YUENI_REDIS_URL", None)
    cluster.environment["TMPDIR"] = str(cluster.folder)
    process = cluster.start(*YUENI, "serve", "--port", str(cluster.port))
    cluster.wait_until_ready()
    return process


def all_gone(processes):
    def gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(gone, processes))


def test_serve_is_killed_and_leaves_no_orphans(cluster, undisturbed):
    premises, expected = undisturbed
    launcher = serve(cluster)
    family = psutil.Process(launcher.pid).children(recursive=True)
    job = cluster.submit(premises)
    cluster.wait_for_progress(job)
    kill(launcher)
    eventually(lambda: all_gone(family), 15)

    launcher = serve(cluster)
    assert cluster.results(job) == expected

    family = psutil.Process(launcher.pid).children(recursive=True)
    launcher.send_signal(signal.SIGINT)
    assert launcher.wait(30) == 0
    assert all_gone(family)


def test_a_pair_that_crashes_its_worker_fails_alone(cluster, undisturbed):
    premises, expected = undisturbed
    serve(cluster)
    eventually(lambda: "Yueni is ready at" in cluster.log.read_text())
    results = cluster.results(cluster.submit([*premises[:13], "CRASH", *premises[14:40]]))
    assert results.pop(13)["error"]["code"] == "worker_crashed"
    assert results == expected[:13] + expected[14:40]


def test_serve_restarts_redis_and_the_gateway(cluster):
    children = psutil.Process(serve(cluster).pid).children()
    for child in children:
        child.kill()
    time.sleep(0.2)
    assert cluster.wait_until_ready().judge("a").json()["label"] == "entailment"


def test_a_pair_that_hangs_its_worker_fails_alone(cluster):
    cluster.environment["YUENI_CHUNK_TIMEOUT"] = "1"
    serve(cluster)
    results = cluster.results(cluster.submit(["a", "HANG", "b"]))
    assert ["error" in result for result in results] == [False, True, False]
