"""The service as a whole: under load, scaled, starting, and idle. All with `neural` on RTE-3."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import psutil

from benchmarks.harness import (
    YUENI,
    free_port,
    hardware,
    print_table,
    seconds_of,
    serving,
    wait_until_ready,
)
from yueni import Client
from yueni.datasets import load
from yueni_cli.redis_server import redis_command
from yueni_neural.settings import ENGLISH_MODEL

CLIENTS = 32
PAIRS = [(pair.premise, pair.hypothesis) for pair in load("rte3-test")]
CROSS_ENCODER_SCRIPT = f"""
from sentence_transformers import CrossEncoder
print(CrossEncoder({ENGLISH_MODEL!r}).predict([{PAIRS[0]!r}]))
"""


def command_seconds(*command: str, **variables: str) -> float:
    """The median of three runs, after one that warms the disk's cache."""

    def run() -> None:
        subprocess.run(command, check=True, capture_output=True, env=os.environ | variables)

    return statistics.median([seconds_of(run) for _ in range(4)][1:])


def latencies(url: str, pairs: Sequence[tuple[str, str]]) -> list[float]:
    connection = HTTPConnection(urlsplit(url).netloc)

    def ask(premise: str, hypothesis: str) -> None:
        body = json.dumps({"premise": premise, "hypothesis": hypothesis, "system": "neural"})
        connection.request("POST", "/v1/judge", body.encode())
        if b'"label"' not in (answer := connection.getresponse().read()):
            raise RuntimeError(answer)

    return [seconds_of(lambda pair=pair: ask(*pair)) for pair in pairs]


def p95(seconds: list[float]) -> float:
    return 1000 * statistics.quantiles(seconds, n=20)[-1]


def job_rate(url: str) -> float:
    def run() -> None:
        Client(url).submit("rte3-test", system="neural").wait(progress=False)

    return len(PAIRS) / seconds_of(run)


def clients_rate(url: str) -> float:
    with ThreadPoolExecutor(CLIENTS) as pool:
        shares = [PAIRS[start::CLIENTS] for start in range(CLIENTS)]
        return len(PAIRS) / seconds_of(lambda: list(pool.map(latencies, [url] * CLIENTS, shares)))


def p95_beside_jobs(url: str) -> float:
    jobs = [Client(url).submit(f"rte{n}-dev", system="neural") for n in (1, 2, 3, 1, 2, 3)]
    time.sleep(1)
    measured = p95(latencies(url, PAIRS[::4]))
    if all(Client(url).job(job.id).status.finished for job in jobs):
        raise RuntimeError("the jobs ended before the measurement")
    for job in jobs:
        job.delete()
    return measured


@contextmanager
def one_core_workers(count: int) -> Iterator[str]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        environment = os.environ | {
            "YUENI_REDIS_URL": f"unix://{folder}/redis.sock",
            "YUENI_DATA_DIR": str(folder),
            "YUENI_SERVICES": "neural",
            "YUENI_LOG_LEVEL": "error",
        }

        def start(*command: str) -> subprocess.Popen[bytes]:
            process = stack.enter_context(subprocess.Popen(command, env=environment))
            stack.callback(process.kill)
            return process

        port = free_port()
        start(*redis_command(folder / "redis.sock"))
        gateway = start(*YUENI, "gateway", "--port", str(port))
        for core in range(count):
            start("taskset", "--cpu-list", str(core), *YUENI, "worker", "neural")
        url = f"http://127.0.0.1:{port}"
        wait_until_ready(url, gateway)
        job_rate(url)
        yield url


def footprint(launcher: psutil.Process, seconds: float = 10) -> tuple[float, float]:
    """The stack's memory in GB, and the percent of one core that it uses while idle."""
    family = [launcher, *launcher.children(recursive=True)]
    before = sum(sum(each.cpu_times()[:2]) for each in family)
    time.sleep(seconds)
    used = sum(sum(each.cpu_times()[:2]) for each in family) - before
    return sum(each.memory_full_info().pss for each in family) / 1e9, 100 * used / seconds


def main() -> None:
    rows: list[tuple[str, str]] = []
    script = command_seconds(sys.executable, "-c", CROSS_ENCODER_SCRIPT)
    rows += [
        ("A script that loads `CrossEncoder` and judges a pair", f"{script:.2f} s"),
        ("`yueni judge`", f"{command_seconds(*YUENI, 'judge', *PAIRS[0]):.2f} s"),
        ("`yueni --help`", f"{command_seconds(*YUENI, '--help'):.2f} s"),
    ]
    started = time.perf_counter()
    with serving() as stack:
        rows.append(("`yueni serve`, until all is ready", f"{time.perf_counter() - started:.2f} s"))
        Client(stack.url).judge("花子は化学を教えている。", "花子は教師だ。")
        job_rate(stack.url)
        job, clients = job_rate(stack.url), clients_rate(stack.url)
        idle, busy = p95(latencies(stack.url, PAIRS[::4])), p95_beside_jobs(stack.url)
        time.sleep(5)
        memory, cpu = footprint(psutil.Process(stack.process.pid))
    rows += [
        ("A job", f"{job:.0f} pairs/s"),
        (f"{CLIENTS} clients sending single pairs", f"{clients:.0f} pairs/s, {clients / job:.0%}"),
        ("One pair, p95, idle", f"{idle:.0f} ms"),
        ("One pair, p95, beside jobs", f"{busy:.0f} ms, {busy / idle:.1f} times"),
        ("The whole stack's memory (PSS)", f"{memory:.2f} GB"),
        ("The whole stack, idle", f"{cpu:.1f}% of a core"),
    ]
    rates = []
    for count in (1, 2):
        with one_core_workers(count) as url:
            rates.append(job_rate(url))
    one, two = rates
    rows.append(
        ("One, then two one-core workers", f"{one:.0f}, {two:.0f} pairs/s; {two / one:.2f}")
    )
    print(f"{hardware()}\n")
    print_table(["", "Measured"], rows)


if __name__ == "__main__":
    main()
