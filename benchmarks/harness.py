"""What the benchmarks, and the tests, need to start a real stack and to print tables."""

import os
import platform
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import requests

YUENI = (sys.executable, "-m", "yueni_cli")


@dataclass(frozen=True)
class Stack:
    url: str
    process: subprocess.Popen[bytes]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def wait_until_ready(url: str, process: subprocess.Popen[bytes], seconds: float = 600) -> None:
    deadline = time.monotonic() + seconds
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(requests.RequestException):
            if requests.get(f"{url}/readyz", timeout=5).ok:
                return
        time.sleep(0.1)
    raise RuntimeError(f"{url} did not become ready")


@contextmanager
def serving(*services: str, wait: bool = True, **variables: str) -> Iterator[Stack]:
    """A ready `yueni serve` with an empty data folder; with `services`, only those workers."""
    port = free_port()
    with TemporaryDirectory() as data:
        environment = {**os.environ, "YUENI_DATA_DIR": data, **variables}
        if services:
            environment["YUENI_SERVICES"] = ",".join(services)
        command = [*YUENI, "serve", "--port", str(port)]
        with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
            try:
                stack = Stack(f"http://127.0.0.1:{port}", process)
                if wait:
                    wait_until_ready(stack.url, process)
                yield stack
            finally:
                process.send_signal(signal.SIGINT)


def processes_by_role(launcher: psutil.Process) -> dict[str, psutil.Process]:
    roles = {}
    for child in launcher.children():
        if "gateway" in child.cmdline():
            [roles["The gateway"]] = child.children()
        elif "worker" in child.cmdline():
            roles[f"The {child.cmdline()[-1]} worker"] = child
        else:
            roles["Redis"] = child
    return roles


def seconds_of(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table."""
    for cells in chain([headings, ["---"] * len(headings)], rows):
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)
    print(flush=True)


def hardware() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    names = (line.partition(": ")[2] for line in lines if line.startswith("model name"))
    return f"{next(names, platform.processor())}, {os.cpu_count()} cores"
