"""What a release stored opens whole. Never store an archive again to make these pass: migrate."""

import csv
import io
import json

import pytest

from benchmarks.harness import serving
from tests.cluster import Cluster, eventually
from tests.released.store import get, outputs
from yueni import Client


def assert_holds(found, stored, where=""):
    """A later release may add fields, and must keep every one that was there."""
    if isinstance(stored, dict):
        for key, value in stored.items():
            assert key in found, f"{where}.{key}"
            assert_holds(found[key], value, f"{where}.{key}")
    elif isinstance(stored, list):
        assert len(found) == len(stored), where
        for index, pair in enumerate(zip(found, stored, strict=True)):
            assert_holds(*pair, f"{where}[{index}]")
    else:
        assert found == (
            pytest.approx(stored, abs=1e-6) if isinstance(stored, float) else stored
        ), where


def parsed(job, format):
    text = job["results"][format]
    if format in ("jsonl", "system"):
        return [json.loads(line) for line in text.splitlines()]
    return list(csv.DictReader(io.StringIO(text))) if format == "csv" else text


def test_finished_jobs_open_whole(release):
    with Cluster(release.folder) as cluster:
        cluster.start_redis()
        cluster.start_gateway()
        eventually(lambda: cluster.get("/healthz").ok)
        listed = {job["id"] for job in cluster.get("/v1/jobs").json()["jobs"]}
        assert listed == {*release.finished, *release.unfinished}
        for job, stored in release.finished.items():
            found, task = outputs(cluster.url, job), stored["status"]["task"]
            del stored["status"]["formats"]
            assert_holds(found["status"], stored["status"], f"{task} status")
            assert_holds(found["score"], stored["score"], f"{task} score")
            for format in stored["results"]:
                assert_holds(parsed(found, format), parsed(stored, format), f"{task} {format}")


@pytest.mark.slow
def test_unfinished_jobs_finish(release):
    with serving(YUENI_DATA_DIR=str(release.folder / "data")) as stack:
        for job, twin in release.unfinished.items():
            found, stored = outputs(stack.url, job), release.finished[twin]
            task = stored["status"]["task"]
            assert_holds(found["status"], {"done": stored["status"]["total"], "errors": 0}, task)
            if task == "train":
                assert get(f"{stack.url}/v1/systems/late").json()["recipe"] == "logistic"
                continue
            # A better checker may answer otherwise, so only what it was asked must stay.
            kept = {"check": ["id"], "annotate": ["id", "annotations"]}.get(task, ["id", "label"])
            rows = [{key: row[key] for key in kept} for row in parsed(stored, "jsonl")]
            assert_holds(parsed(found, "jsonl"), rows, task)
            if task == "check":
                assert all(answer["claims"] for answer in parsed(found, "jsonl"))


@pytest.mark.slow
def test_trained_systems_give_their_labels(release):
    for recipe, system in release.systems.items():
        path = release.folder / f"{recipe}.system"
        path.write_text(release.finished[system["job"]]["results"]["system"], encoding="utf-8")
        verdicts = Client().judge_many([each[:2] for each in system["judged"]], system=str(path))
        stored = [verdict for _, _, verdict in system["judged"]]
        assert_holds([verdict.model_dump() for verdict in verdicts], stored, recipe)
