"""The service as a whole: starting, idle and scaled."""

import os
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import requests

from benchmarks.harness import (
    YUENI,
    free_port,
    hardware,
    print_table,
    processes_by_role,
    seconds_of,
    serving,
    wait_until_ready,
)
from benchmarks.neural_peers import Texts
from benchmarks.neural_speed import write
from yueni import Client
from yueni.formats.datasets import load
from yueni.queue.broker import connect
from yueni_cli.redis_server import redis_command

PAIRS = [(pair.premise, pair.hypothesis) for pair in load("rte3-test")][::4]


def command_seconds(*command: str, **variables: str) -> float:
    """The median of three runs, after one that warms the disk's cache."""

    def run() -> None:
        subprocess.run(command, check=True, capture_output=True, env=os.environ | variables)

    return statistics.median([seconds_of(run) for _ in range(4)][1:])


def job_rate(url: str, pairs: Texts = PAIRS) -> float:
    with TemporaryDirectory() as folder:
        file = write(pairs, Path(folder) / "pairs.jsonl")
        return len(pairs) / seconds_of(lambda: Client(url).submit(file).wait(progress=False))


def wait_for_an_answer(url: str) -> None:
    pair = dict(zip(("premise", "hypothesis"), PAIRS[0], strict=True))
    for _ in range(6000):
        with suppress(requests.ConnectionError):
            if requests.post(f"{url}/v1/judge", json=pair).ok:
                return
        time.sleep(0.1)
    raise RuntimeError(f"{url} gave no answer")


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
        job_rate(url, PAIRS[:20])
        yield url


def footprint(launcher: psutil.Process, seconds: float = 10) -> tuple[float, float]:
    """The stack's memory in GB, and the percent of one core that it uses while idle."""
    family = [launcher, *launcher.children(recursive=True)]
    before = sum(sum(each.cpu_times()[:2]) for each in family)
    time.sleep(seconds)
    used = sum(sum(each.cpu_times()[:2]) for each in family) - before
    return sum(each.memory_full_info().pss for each in family) / 1e9, 100 * used / seconds


def cost_of_a_pair(url: str, launcher: psutil.Process) -> list[tuple[str, str]]:
    """What a `default` job takes from each process, which is what sizing rests on."""
    roles = processes_by_role(launcher)
    redis = connect(f"unix://{roles['Redis'].cwd()}/redis.sock")

    def totals() -> dict[str, float]:
        info = redis.info()
        traffic = info["total_net_input_bytes"] + info["total_net_output_bytes"]
        return {"bytes": traffic} | {role: sum(p.cpu_times()[:2]) for role, p in roles.items()}

    job_rate(url, PAIRS[:20])
    before = totals()
    job_rate(url)
    each = {name: (total - before[name]) / len(PAIRS) for name, total in totals().items()}
    traffic = ("Redis's traffic for a `default` pair", f"{each.pop('bytes') / 1000:.1f} kB")
    return [traffic, *((f"{role}, CPU a pair", f"{1000 * s:.3f} ms") for role, s in each.items())]


def main() -> None:
    rows = [
        ("`yueni judge`", f"{command_seconds(*YUENI, 'judge', *PAIRS[0]):.2f} s"),
        ("`yueni --help`", f"{command_seconds(*YUENI, '--help'):.2f} s"),
    ]
    started = time.perf_counter()
    with serving(wait=False) as stack:
        wait_for_an_answer(stack.url)
        rows.append(
            ("`yueni serve`, until a first answer", f"{time.perf_counter() - started:.1f} s")
        )
        wait_until_ready(stack.url, stack.process)
        rows.append(("The same, until all is ready", f"{time.perf_counter() - started:.1f} s"))
        for premise, hypothesis in PAIRS[0], ("花子は化学を教えている。", "花子は教師だ。"):
            Client(stack.url).judge(premise, hypothesis)
            Client(stack.url).check([premise], hypothesis)
        costs = cost_of_a_pair(stack.url, psutil.Process(stack.process.pid))
        time.sleep(5)
        memory, cpu = footprint(psutil.Process(stack.process.pid))
    rows += [
        ("The whole stack's memory (PSS)", f"{memory:.2f} GB"),
        ("The whole stack, idle", f"{cpu:.1f}% of a core"),
        *costs,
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
