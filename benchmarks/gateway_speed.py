"""What the service itself costs: `default`'s path, with a stage that does no work.

The figures are CPU times and counts. Other work on the machine still raises the times.
"""

import argparse
import json
import re
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import requests

from benchmarks.harness import Stack, hardware, print_table, processes_by_role, serving
from yueni import Client
from yueni.client.job import Job
from yueni.formats.datasets import load
from yueni.queue.broker import connect

PLUGIN = Path(__file__).with_name("plugin")
CLIENTS = 32
REQUESTS = 1280

Texts = list[tuple[str, str]]


def distinct_pairs(count: int) -> Texts:
    pairs = islice(cycle(load("rte3-test")), count)
    return [(f"{pair.premise} ({n})", pair.hypothesis) for n, pair in enumerate(pairs)]


class Meter:
    def __init__(self, stack: Stack) -> None:
        self._url = stack.url
        self._processes = processes_by_role(psutil.Process(stack.process.pid))
        self._redis = connect(f"unix://{self._processes['Redis'].cwd()}/redis.sock")
        self.rows: list[list[str]] = []

    def measure(self, name: str, pairs: int, work: Callable[[], object]) -> None:
        before = self._totals()
        work()
        gateway, worker, redis, commands, calls = (
            after - earlier for after, earlier in zip(self._totals(), before, strict=True)
        )
        costs = (f"{1e6 * seconds / pairs:,.0f}" for seconds in (gateway, worker, redis))
        a_call = [f"{total / calls:.1f}" for total in (pairs, commands)]
        self.rows.append([name, f"{pairs / gateway:,.0f}", *costs, *a_call])

    def _totals(self) -> list[float]:
        roles = ("The gateway", "The idle worker", "Redis")
        metrics = requests.get(f"{self._url}/metrics").text
        calls = re.findall(r"^yueni_stage_seconds_count\S+ (\S+)", metrics, re.MULTILINE)
        return [
            *(sum(self._processes[role].cpu_times()[:2]) for role in roles),
            self._redis.info("stats")["total_commands_processed"],
            sum(map(float, calls)),
        ]


def measure_jobs(meter: Meter, url: str, texts: Texts) -> None:
    def wait(job: Job) -> None:
        while not requests.get(f"{url}/v1/jobs/{job.id}").json().get("finished"):
            time.sleep(0.25)

    with TemporaryDirectory() as folder:
        file = Path(folder) / "pairs.jsonl"
        lines = (json.dumps({"premise": p, "hypothesis": h}) + "\n" for p, h in texts)
        file.write_text("".join(lines))
        for name, language in (
            ("A job, from its 202 to stored results", None),
            ("The same, with `language` stated", "en"),
        ):
            job = Client(url).submit(file, system="idle", language=language)
            meter.measure(name, len(texts), partial(wait, job))


def ask_singly(url: str, system: str, texts: Texts, clients: int) -> None:
    def be_a_client(own: Texts) -> None:
        client = Client(url)
        for pair in own:
            client.judge(*pair, system=system)

    with ThreadPoolExecutor(clients) as pool:
        list(pool.map(be_a_client, [texts[n::clients] for n in range(clients)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=30_000, help="the size of the job")
    texts = distinct_pairs(max(parser.parse_args().pairs, REQUESTS))
    few = texts[:REQUESTS]
    with serving("idle", PYTHONPATH=str(PLUGIN)) as stack:
        url, meter = stack.url, Meter(stack)
        ask_singly(url, "idle", few[: 4 * CLIENTS], CLIENTS)
        measure_jobs(meter, url, texts)
        meter.measure(
            "One client with single pairs", len(few), lambda: ask_singly(url, "idle", few, 1)
        )
        meter.measure(
            f"{CLIENTS} such clients, and a stage that sleeps 3 ms a pair",
            len(few),
            lambda: ask_singly(url, "sleepy", few, CLIENTS),
        )
    print(f"{hardware()}\n")
    headings = ["Pairs a CPU-second of the gateway", "Gateway, µs a pair", "Worker", "Redis"]
    print_table(["", *headings, "Pairs a call", "Redis commands a call"], meter.rows)


if __name__ == "__main__":
    main()
