import json
import re
import subprocess
import sys

import pytest
import requests

from tests.cluster import eventually
from yueni_gateway.openapi_examples import ADDRESS

pytestmark = pytest.mark.slow


def test_the_openapi_document_matches_behaviour(cluster):
    cluster.start_all()
    options = {
        "--max-examples": "15",
        "--seed": "1",
        "--generation-database": "none",
        # The cluster has no worker for the default system, so a 503 is the right answer here; and a
        # well-formed request may still name an unknown system or hold a broken file.
        "--exclude-checks": "not_a_server_error,positive_data_acceptance",
    }
    words = [word for option in options.items() for word in option]
    command = [
        sys.executable,
        "-m",
        "schemathesis.cli",
        "run",
        f"{cluster.url}/openapi.json",
        *words,
    ]
    finished = subprocess.run(command, capture_output=True, text=True, cwd=cluster.folder)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    assert 'status="500"' not in cluster.get("/metrics").text


def test_every_requests_example_works(gateway, tmp_path):
    for name in ("pairs.csv", "answers.csv"):
        (tmp_path / name).write_bytes(requests.get(f"{gateway}/static/examples/{name}").content)
    commands = {
        f"{method} {path}": re.search("```sh\n(.*)\n```", operation["description"], re.DOTALL)[1]
        for path, operations in requests.get(f"{gateway}/openapi.json").json()["paths"].items()
        for method, operation in operations.items()
    }

    def run(command, job=""):
        command = f"JOB={job}; OTHER_JOB={job}; {command} --fail-with-body"
        finished = subprocess.run(
            ["bash", "-c", command.replace(ADDRESS, gateway)], capture_output=True, cwd=tmp_path
        )
        assert finished.returncode == 0, (command, finished.stdout)
        return finished.stdout

    def finish(command):
        job = json.loads(run(command))["id"]
        eventually(lambda: requests.get(f"{gateway}/v1/jobs/{job}").json()["state"] == "done")
        return job

    finish(commands.pop("post /v1/trainings"))
    # Only a check has a summary, and it has all the rest too.
    job = finish(commands.pop("post /v1/jobs").replace("pairs.csv", "answers.csv -F task=check"))
    for name in sorted(commands, key=lambda name: (name.startswith("delete"), name)):
        run(commands[name], job)
