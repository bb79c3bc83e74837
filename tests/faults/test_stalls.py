"""No job stalls in silence."""

import platform
import signal
import sqlite3
import sys
from collections import Counter
from contextlib import closing

import psutil
import pytest
import requests

from tests.cluster import eventually
from yueni.resources import cached_folder
from yueni.resources.conda import install_from_conda_forge

pytestmark = pytest.mark.slow


def test_a_frozen_worker_is_noticed_and_its_work_done_later(cluster):
    cluster.environment["YUENI_WORKER_TIMEOUT"] = "3"
    job = cluster.start_all().submit(["HOLD a", "b"])
    eventually(cluster.seen)
    cluster.worker.send_signal(signal.SIGSTOP)
    assert "sample service" in eventually(lambda: cluster.status(job).get("waiting_for"))
    eventually(lambda: cluster.get("/readyz").status_code == 503)

    (cluster.folder / "seen.release").touch()
    cluster.worker.send_signal(signal.SIGCONT)
    assert ["label" in result for result in cluster.results(job)] == [True, True]


def test_a_training_shows_its_progress_and_goes_on_from_there(cluster):
    premises = [f"{'a' if n % 3 else 'b'} n{n}" for n in range(45)]
    premises[32] += " HOLD"
    file = cluster.folder / "labelled.csv"
    rows = (f"{premise},a,{premise[0]}\n" for premise in premises)
    file.write_text("premise,hypothesis,label\n" + "".join(rows))
    job = cluster.start_all().upload(file, task="train").json()["id"]
    eventually(lambda: premises[32] in cluster.seen())
    assert cluster.status(job)["progress"] == {"step": "reading", "done": 30, "total": 45}

    cluster.gateway.terminate()
    cluster.gateway.wait()
    cluster.start_gateway()
    (cluster.folder / "seen.release").touch()
    [trained] = cluster.results(job)
    assert trained["weights"] == [float(premise[0] == "a") for premise in premises]
    times_read = Counter(cluster.seen())
    assert {times_read[premise] for premise in premises[10:30]} == {1}
    assert "progress" not in cluster.status(job)
    with closing(sqlite3.connect(cluster.folder / "data/ledger.sqlite")) as ledger:
        eventually(lambda: not ledger.execute("SELECT number FROM parts").fetchall())


def test_a_job_whose_results_cannot_be_stored_fails_and_says_so(sample):
    with closing(sqlite3.connect(sample.folder / "data/ledger.sqlite", timeout=60)) as ledger:
        ledger.execute(
            "CREATE TRIGGER broken BEFORE INSERT ON results BEGIN SELECT no_such_function(); END"
        )
        try:
            job = sample.submit(["a", "b"])
            results = sample.results(job)
        finally:
            ledger.execute("DROP TRIGGER broken")
    assert sample.status(job)["state"] == "failed"
    assert [result["error"]["code"] for result in results] == ["storage_failed"] * 2


@pytest.mark.skipif((sys.platform, platform.machine()) != ("linux", "x86_64"), reason="its build")
def test_a_job_finishes_on_sqlite_3_34(cluster):
    loaded = [each.path for each in psutil.Process().memory_maps() if "libsqlite3" in each.path]
    if not loaded:
        pytest.skip("this Python has SQLite built in")
    old = cached_folder("sqlite-3.34", lambda to: install_from_conda_forge("sqlite==3.34.0", to))
    # The newer library comes second, and only supplies unused functions that Python links to.
    cluster.environment["LD_PRELOAD"] = f"{old}/lib/libsqlite3.so.0:{loaded[0]}"
    cluster.start(sys.executable, "-c", "import sqlite3; print(sqlite3.sqlite_version)").wait()
    assert cluster.log.read_text().strip() == "3.34.0"
    job = cluster.start_all().submit(["a"] * 25)
    assert sum("label" in result for result in cluster.results(job)) == 25
    assert requests.delete(f"{cluster.url}/v1/jobs/{job}", timeout=60).ok
