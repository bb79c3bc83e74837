import shutil
from contextlib import suppress

import pytest
import requests

from tests.cluster import eventually, write_pairs

pytestmark = pytest.mark.slow


def fill(disk):
    with suppress(OSError):
        (disk / "filler").write_bytes(bytes(shutil.disk_usage(disk).total))


def test_a_full_disk_refuses_new_jobs_and_keeps_stored_ones(small_disk, cluster, undisturbed):
    premises, expected = undisturbed
    cluster.environment["YUENI_DATA_DIR"] = str(small_disk)
    finished = cluster.start_all().submit(premises[:10])
    assert cluster.results(finished) == expected[:10]
    running = cluster.submit(premises)
    cluster.wait_for_progress(running)
    fill(small_disk)

    refused = cluster.upload(write_pairs(cluster.folder / "more.jsonl", premises * 20))
    assert (refused.status_code, refused.json()["error"]["code"]) == (503, "storage_unavailable")
    assert "disk is full" in cluster.get("/readyz").json()["error"]["message"]
    assert "disk is full" in cluster.status(running)["waiting_for"]
    assert cluster.results(finished) == expected[:10]
    assert [job["id"] for job in cluster.get("/v1/jobs").json()["jobs"]] == [running, finished]
    assert requests.delete(f"{cluster.url}/v1/jobs/{finished}", timeout=60).ok

    (small_disk / "filler").unlink()
    assert cluster.results(running) == expected


def test_deleting_jobs_frees_a_disk_that_they_filled(small_disk, cluster, yueni):
    cluster.environment["YUENI_DATA_DIR"] = str(small_disk)
    cluster.start_redis()
    cluster.start_gateway()
    eventually(lambda: cluster.get("/healthz").ok)
    free = shutil.disk_usage(small_disk).free
    file = write_pairs(cluster.folder / "large.jsonl", ["long " * 20_000] * 20)
    jobs = []
    while (answer := cluster.upload(file)).ok:
        jobs.append(answer.json()["id"])
    assert jobs and answer.json()["error"]["code"] == "storage_unavailable"

    fill(small_disk)
    copy = small_disk / "copy.sqlite"
    failed = yueni("backup", copy, YUENI_DATA_DIR=str(small_disk))
    assert failed.returncode == 2 and "disk is full" in failed.stderr
    assert not list(small_disk.glob("copy*"))
    for job in jobs:
        assert requests.delete(f"{cluster.url}/v1/jobs/{job}", timeout=60).ok

    (small_disk / "filler").unlink()
    assert shutil.disk_usage(small_disk).free > free - 2**21
    assert cluster.upload(file).ok
