"""Stores jobs and trained systems with the installed release, for every later one to open.

Run `python -m tests.released.store` once for each release. It speaks to the release over HTTP only.
"""

import csv
import json
import shutil
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import requests

from benchmarks.harness import serving
from tests.cluster import Cluster, eventually
from tests.search.tac.conftest import corpus_files
from yueni import __version__

HERE = Path(__file__).parent
TRAINING_PAIRS, PROBES = 36, 16
FIVE_WAY = {"entailment": "forward", "neutral": "independence", "contradiction": "contradiction"}
# Another CPU runs the model in another precision, which can tip a verdict that is less sure.
SURE = 0.75

ANSWERS = [
    (
        "The ferry leaves at nine. Tickets cost five euros.",
        "Tickets cost five euros. Dogs go free.",
    ),
    ("The ferry leaves at nine.", "Sure! The ferry leaves at ten."),
    ("図書館は1975年に開館した。月曜日は休館する。", "図書館は月曜日に休館する。"),
    ("The bridge reopened on Monday.", "- The bridge is open again.\n- It is painted red."),
    ("The museum bought a Monet in 2004.", "The museum owns a painting by Monet."),
]
ENTAILMENTS = [
    ("Ann Lee, the mayor, reopened the bridge.", "Ann Lee is the mayor."),
    ("The museum bought a Monet and sold a Degas.", "The museum sold a Degas."),
]


def json_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def labelled(language):
    with (HERE.parents[1] / f"training/data/model_labelled_{language}.tsv").open() as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def get(url):
    response = requests.get(url, timeout=60)
    response.raise_for_status()
    return response


def submit(url, filename, content, **options):
    files = {"file": (filename, content)}
    response = requests.post(f"{url}/v1/jobs", files=files, data=options, timeout=600)
    assert response.status_code == 202, response.text
    return response.json()["id"]


def outputs(url, job):
    """All that a caller can have of a job, once it has finished."""
    address = f"{url}/v1/jobs/{job}"
    eventually(lambda: get(address).json().get("finished"), 600)
    status, score = get(address).json(), requests.get(f"{address}/score", timeout=60)
    assert status["state"] == "done", status
    results = {
        format: get(f"{address}/results?format={format}").content.decode("utf-8-sig")
        for format in status["formats"]
        # A workbook is no text, and holds the same table as the CSV.
        if not format.endswith("xlsx")
    }
    return {"status": status, "results": results, "score": score.json() if score.ok else None}


def train(url, recipe):
    """Train under the name `my-RECIPE`, and give the job and how the system judges some pairs."""
    language = "en" if "en" in recipe["languages"] and "rite" not in recipe["name"] else "ja"
    rows, name = labelled(language), f"my-{recipe['name']}"
    if recipe["scheme"] == "five-way":
        rows = [row | {"label": FIVE_WAY[row["label"]]} for row in rows]
    content = json_lines(rows[:TRAINING_PAIRS])
    job = submit(url, "pairs.jsonl", content, task="train", system=recipe["name"], name=name)
    finished, probes = outputs(url, job), rows[TRAINING_PAIRS:][:PROBES]
    batch = requests.post(f"{url}/v1/judge/batch", json={"pairs": probes, "system": name})
    is_neural = recipe["name"] == "default"
    kept = ["label"] if is_neural else ["label", "probabilities"]
    judged = [
        [row["premise"], row["hypothesis"], {key: verdict[key] for key in kept}]
        for row, verdict in zip(probes, batch.json()["verdicts"], strict=True)
        if not is_neural or verdict["confidence"] >= SURE
    ]
    return finished, {"job": job, "judged": judged}


def uploads(folder):
    """A small file for each task, with its options."""
    for name, content in corpus_files().items():
        (folder / "corpus" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "corpus" / name).write_text(content, encoding="utf-8")
    archive = Path(shutil.make_archive(str(folder / "corpus"), "zip", folder / "corpus"))
    pairs = json_lines(labelled("en")[:TRAINING_PAIRS])
    answers = json_lines({"documents": [text], "answer": answer} for text, answer in ANSWERS)
    entailments = json_lines({"premise": p, "hypothesis": h} for p, h in ENTAILMENTS)
    return [
        ("pairs.jsonl", pairs, {"task": "judge", "system": "my-svm"}),
        ("answers.jsonl", answers, {"task": "check"}),
        ("entailments.jsonl", entailments, {"task": "annotate"}),
        ("corpus.zip", archive.read_bytes(), {"task": "corpus", "system": "lexical"}),
        ("pairs.jsonl", pairs, {"task": "train", "system": "logistic", "name": "late"}),
    ]


def rewind(ledger, job):
    """Leave a job as a crash would have, just before its last chunk's results were written."""
    with closing(sqlite3.connect(ledger)) as database, database:
        [(content,)] = database.execute(
            "DELETE FROM results WHERE job_id = ?1 "
            "AND number = (SELECT max(number) FROM results WHERE job_id = ?1) RETURNING content",
            [job],
        ).fetchall()
        database.execute(
            "UPDATE jobs SET state = 'running', finished = NULL, done = done - ? WHERE id = ?",
            [len(json.loads(content)), job],
        )


def store(folder):
    files, systems, finished, twins = uploads(folder), {}, {}, {}
    with serving(YUENI_DATA_DIR=str(folder / "data")) as stack:
        url = stack.url
        for recipe in get(f"{url}/v1/systems").json()["systems"]:
            if recipe["trainable"]:
                job, systems[recipe["name"]] = train(url, recipe)
                finished[job["status"]["id"]] = job
        # One pair is too long to judge, so that an error is stored too.
        mixed = [*labelled("en")[:3], *labelled("ja")[:3]]
        mixed.append(mixed[0] | {"hypothesis": "word " * 3000})
        job = submit(url, "mixed.jsonl", json_lines(mixed), explain="true")
        finished[job] = outputs(url, job)
        for filename, content, options in files:
            own = options | {"name": "early"} if "name" in options else options
            job = twins[options["task"]] = submit(url, filename, content, **own)
            finished[job] = outputs(url, job)
        half_done = submit(url, *files[1][:2], task="check")
        outputs(url, half_done)

    # With no workers, a gateway stores jobs and cannot advance them.
    with Cluster(folder) as cluster:
        cluster.start_redis()
        cluster.start_gateway()
        eventually(lambda: cluster.get("/healthz").ok)
        unfinished = {
            submit(cluster.url, filename, content, **options): twins[options["task"]]
            for filename, content, options in files
        }
    rewind(folder / "data/ledger.sqlite", half_done)
    unfinished[half_done] = twins["check"]

    with closing(sqlite3.connect(folder / "data/ledger.sqlite")) as database:
        database.execute("VACUUM INTO ?", [str(folder / "ledger.sqlite")])
    # Each unfinished job names a finished one that had the same file and options.
    expected = {"finished": finished, "unfinished": unfinished, "systems": systems}
    (folder / "expected.json").write_text(json.dumps(expected))
    with tarfile.open(HERE / f"{__version__}.tar.xz", "x:xz") as archive:
        for name in ("ledger.sqlite", "expected.json"):
            archive.add(folder / name, name)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        store(Path(scratch))
