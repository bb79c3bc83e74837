from contextlib import suppress

import pytest

from tests.cluster import write_pairs

pytestmark = pytest.mark.slow


def test_a_full_disk_refuses_new_jobs_and_keeps_stored_ones(small_disk, cluster, undisturbed):
    premises, expected = undisturbed
    cluster.environment["YUENI_DATA_DIR"] = str(small_disk)
    finished = cluster.start_all().submit(premises[:10])
    assert cluster.results(finished) == expected[:10]
    running = cluster.submit(premises)
    cluster.wait_for_progress(running)
    filler = small_disk / "filler"
    with suppress(OSError):
        filler.write_bytes(bytes(2**23))

    refused = cluster.upload(write_pairs(cluster.folder / "more.jsonl", premises * 20))
    assert (refused.status_code, refused.json()["error"]["code"]) == (503, "storage_unavailable")
    assert cluster.results(finished) == expected[:10]
    assert [job["id"] for job in cluster.get("/v1/jobs").json()["jobs"]] == [running, finished]

    filler.unlink()
    assert cluster.results(running) == expected
