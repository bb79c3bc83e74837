"""Redis, gateways and workers as separate processes, for tests that start and kill them singly."""

import json
import os
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import requests

from benchmarks.harness import YUENI, free_port
from yueni.queue.broker import connect
from yueni_cli.redis_server import redis_command

SAMPLE = {"PYTHONPATH": str(Path(__file__).with_name("plugin")), "YUENI_SERVICES": "sample"}


def eventually(condition, seconds=60):
    """The first true value of `condition`. The default is the promised time to resume work."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(requests.ConnectionError):
            if value := condition():
                return value
        time.sleep(0.05)
    raise AssertionError(f"still false after {seconds} seconds")


def write_pairs(path, premises):
    rows = (
        {"id": f"p{n}", "premise": premise, "hypothesis": f"w{n % 3} w{n % 5} a"}
        for n, premise in enumerate(premises)
    )
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def slow_premises(count):
    return [f"SLOW a w{n % 4} n{n}" for n in range(count)]


def kill(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


class Cluster:
    def __init__(self, folder, **variables):
        self.folder = folder
        self.log = folder / "log"
        redis_url = f"unix://{folder}/redis.sock"
        self.redis = connect(redis_url)
        self.environment = {
            **os.environ,
            **SAMPLE,
            "YUENI_REDIS_URL": redis_url,
            "YUENI_DATA_DIR": str(folder / "data"),
            "SAMPLE_LOG": str(folder / "seen"),
            **variables,
        }
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._processes = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self._processes:
            if process.returncode is None:
                kill(process)

    def start(self, *command):
        with self.log.open("a") as log:
            process = subprocess.Popen(
                command, env=self.environment, stdout=log, stderr=log, start_new_session=True
            )
        self._processes.append(process)
        return process

    def start_redis(self, *options):
        self.redis_process = self.start(*redis_command(self.folder / "redis.sock"), *options)

    def start_gateway(self, port=None):
        self.gateway = self.start(*YUENI, "gateway", "--port", str(port or self.port))
        return self.gateway

    def start_worker(self, service="sample"):
        self.worker = self.start(*YUENI, "worker", service)
        return self.worker

    def start_all(self):
        self.start_redis()
        self.start_gateway()
        for service in self.environment["YUENI_SERVICES"].split(","):
            self.start_worker(service)
        return self.wait_until_ready()

    def wait_until_ready(self):
        eventually(lambda: self.get("/readyz").ok, 120)
        return self

    def get(self, path, **arguments):
        return requests.get(self.url + path, timeout=60, **arguments)

    def post(self, path, **arguments):
        return requests.post(self.url + path, timeout=60, **arguments)

    def judge(self, premise, hypothesis="a", headers=None, **options):
        body = {"premise": premise, "hypothesis": hypothesis, "system": "sample", **options}
        return self.post("/v1/judge", json=body, headers=headers)

    def upload(self, path, headers=None, **fields):
        files = {"file": (path.name, path.read_bytes())}
        data = {"system": "sample", **fields}
        return self.post("/v1/jobs", files=files, data=data, headers=headers)

    def submit(self, premises, **fields):
        response = self.upload(write_pairs(self.folder / "pairs.jsonl", premises), **fields)
        assert response.status_code == 202, response.text
        return response.json()["id"]

    def status(self, job):
        return self.get(f"/v1/jobs/{job}").json()

    def wait_for_progress(self, job):
        """Return while the job is under way, so that a fault strikes it midway."""
        eventually(lambda: self.status(job)["done"])
        assert self.status(job)["state"] == "running"

    def results(self, job):
        eventually(lambda: self.status(job).get("finished"))
        return [json.loads(line) for line in self.get(f"/v1/jobs/{job}/results").iter_lines()]

    def seen(self):
        """Every premise that a worker began on, once for each time."""
        path = self.folder / "seen"
        return path.read_text().splitlines() if path.exists() else []
