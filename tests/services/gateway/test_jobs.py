import time

import pytest
import requests

from tests.cluster import eventually, slow_premises, write_pairs

LABELLED = "premise\thypothesis\tlabel\na b\ta\tentailment\na\tb\tneutral\nc\td\tentailment\n"


def test_a_labelled_file_is_judged_exported_and_scored(sample, tmp_path):
    (tmp_path / "pairs.tsv").write_text(LABELLED)
    accepted = sample.upload(tmp_path / "pairs.tsv")
    assert (accepted.status_code, accepted.json()["total"]) == (202, 3)
    job = accepted.json()["id"]

    assert [each["label"] for each in sample.results(job)] == ["entailment", "neutral", "neutral"]
    assert sample.get(f"/v1/jobs/{job}/score").json()["accuracy"] == pytest.approx(2 / 3)
    for format in sample.status(job)["formats"]:
        assert sample.get(f"/v1/jobs/{job}/results", params={"format": format}).text
    assert sample.get(f"/v1/jobs/{job}/results?format=pdf").status_code == 422


def test_a_broken_file_makes_no_job(sample, tmp_path):
    (tmp_path / "pairs.tsv").write_text(LABELLED + "e\tf\tperhaps\n")
    before = sample.get("/v1/jobs").json()["jobs"]
    refused = sample.upload(tmp_path / "pairs.tsv")
    assert refused.status_code == 422
    assert "line 5" in refused.json()["error"]["message"]
    assert len(sample.get("/v1/jobs").json()["jobs"]) == len(before)
    assert "file" in sample.post("/v1/jobs", data={"system": "sample"}).json()["error"]["message"]


def test_a_row_that_raises_fails_alone_and_stays_out_of_the_log(sample):
    results = sample.results(sample.submit(["a", "RAISE confidential", "b"]))
    assert ["error" in each for each in results] == [False, True, False]
    assert "stage failed" in sample.log.read_text()
    assert "confidential" not in sample.log.read_text()


def test_a_job_whose_rows_all_fail_has_failed(sample):
    job = sample.submit(["REFUSE a", "REFUSE b"])
    assert len(sample.results(job)) == 2
    assert (sample.status(job)["state"], sample.status(job)["error"]["code"]) == (
        "failed",
        "refused",
    )
    assert sample.get(f"/v1/jobs/{job}/score").json()["error"]["code"] == "no_labels"


def test_an_idempotency_key_makes_resubmission_safe(sample, tmp_path):
    file, key = write_pairs(tmp_path / "pairs.jsonl", ["a"]), {"Idempotency-Key": "k1"}
    assert sample.upload(file, key).json()["id"] == sample.upload(file, key).json()["id"]
    assert sample.upload(file, key, scheme="two-way").status_code == 409


def test_a_small_job_overtakes_a_big_one_and_cancelling_frees_the_workers(sample):
    big = sample.submit(slow_premises(5000))
    sample.wait_for_progress(big)
    assert sample.get(f"/v1/jobs/{big}/results").status_code == 409
    assert len(sample.results(sample.submit(["a", "b"]))) == 2
    assert sample.judge("a").ok

    cancelled = sample.post(f"/v1/jobs/{big}/cancel").json()
    results = sample.results(big)
    assert cancelled["state"] == "cancelled"
    assert sum("label" in each for each in results) == cancelled["done"] < len(results) == 5000

    def nothing_new_begins():
        before = len(sample.seen())
        time.sleep(1)
        return len(sample.seen()) == before

    eventually(nothing_new_begins, 10)
    assert requests.delete(f"{sample.url}/v1/jobs/{big}", timeout=30).ok
    assert sample.get(f"/v1/jobs/{big}").status_code == 404
