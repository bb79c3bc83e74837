import subprocess
import sys

import pytest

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
