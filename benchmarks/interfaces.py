"""Every system and endpoint, through every interface, on few and many pairs, short and long.

No text occurs twice in a run, so neither caches nor repeats help. A single pair's figure is the
median of five requests, or of three jobs.
"""

import argparse
import json
import statistics
import subprocess
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import requests

from benchmarks.harness import YUENI, hardware, print_table, seconds_of, serving
from benchmarks.ngram_speed import made_up_pairs
from yueni import Client
from yueni.formats.datasets import load

# Each system's language, and the most pairs that it is given.
SYSTEMS = [
    ("default", "en", 1000),
    ("default", "ja", 1000),
    ("neural", "en", 1000),
    ("proof", "en", 1000),
    ("lexical", "en", 10_000),
    ("dmirg-knn", "en", 100_000),
    ("dmirg-forest", "en", 100_000),
    ("dmirg-bayes", "en", 100_000),
    ("rite-ngram", "ja", 100_000),
    ("rite-mt", "ja", 10_000),
    ("rite-vote", "ja", 10_000),
]
Pairs = list[dict[str, str]]


def english_pairs() -> Iterator[tuple[str, str]]:
    pairs = [pair for name in ("rte1-test", "rte2-test") for pair in load(name)]
    for number, pair in zip(count(), cycle(pairs)):
        yield f"{pair.premise} ({number})", f"{pair.hypothesis} ({number})"


SOURCES = {"en": english_pairs(), "ja": made_up_pairs(10**9)}


def take(language: str, size: int) -> Pairs:
    return [{"premise": p, "hypothesis": h} for p, h in islice(SOURCES[language], size)]


def long_pair(language: str, characters: int) -> Pairs:
    pairs: Pairs = []
    while characters > 0:
        pairs += take(language, 1)
        characters -= len(pairs[-1]["premise"]) + 1
    premise = " ".join(pair["premise"] for pair in pairs)
    return [{"premise": premise, "hypothesis": pairs[-1]["hypothesis"]}]


def timed(work: Callable[[Pairs], object], make: Callable[[], Pairs], repeats: int = 1) -> str:
    seconds = statistics.median(seconds_of(partial(work, make())) for _ in range(repeats))
    return f"{1000 * seconds:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


class Interfaces:
    def __init__(self, url: str, folder: Path, system: str) -> None:
        self._url, self._system, self._file = url, system, folder / "pairs.jsonl"
        self._session, self._client = requests.Session(), Client(url)

    def http(self, pairs: Pairs) -> None:
        path, body = ("judge", pairs[0]) if len(pairs) == 1 else ("judge/batch", {"pairs": pairs})
        answer = self._session.post(f"{self._url}/v1/{path}", json={**body, "system": self._system})
        answer.raise_for_status()

    def client(self, pairs: Pairs) -> None:
        self._client.judge_many(pairs, system=self._system)

    def job(self, pairs: Pairs) -> None:
        job = self._client.submit(self._write(pairs), system=self._system).wait(progress=False)
        b"".join(job.download())

    def command(self, pairs: Pairs) -> None:
        command = [*YUENI, "run", self._write(pairs), "--system", self._system]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    def _write(self, pairs: Pairs) -> Path:
        self._file.write_text("".join(json.dumps(pair) + "\n" for pair in pairs))
        return self._file


def system_row(through: Interfaces, language: str, most: int) -> list[str]:
    def measure(work: Callable[[Pairs], object], size: int, repeats: int = 1) -> str:
        return timed(work, partial(take, language, size), repeats)

    return [
        measure(through.http, 1, 5),
        measure(through.job, 1, 3),
        measure(through.command, 1),
        *(measure(work, 1000) for work in (through.http, through.client, through.job)),
        measure(through.command, 1000),
        f"{most:,}: {measure(through.job, most)}" if most > 1000 else "-",
        *(timed(through.http, partial(long_pair, language, size)) for size in (10_000, 100_000)),
    ]


def endpoint_rows(client: Client) -> Iterator[list[str]]:
    for call in (client.check, client.search, client.annotate):

        def ask(pairs: Pairs, call: Callable[[str, str], object] = call) -> None:
            call(pairs[0]["premise"], pairs[0]["hypothesis"])

        sizes = (1, 10_000, 100_000, 1_000_000)
        yield [f"`{call.__name__}`", *(timed(ask, partial(long_pair, "en", n)) for n in sizes)]


def main(only: list[str]) -> None:
    print(f"{hardware()}\n")
    with TemporaryDirectory() as folder, serving(YUENI_DATA_DIR=folder) as stack:
        print_table(
            [
                *("System", "1: HTTP", "job", "command"),
                *("1,000: HTTP", "client", "job", "command"),
                *("A large job", "10,000 characters", "100,000"),
            ],
            (
                [
                    f"`{name}`, {language}",
                    *system_row(Interfaces(stack.url, Path(folder), name), language, most),
                ]
                for name, language, most in SYSTEMS
                if not only or name in only
            ),
        )
        if not only or "endpoints" in only:
            headings = ["Endpoint", "A pair", "10,000 characters", "100,000", "1,000,000"]
            print_table(headings, endpoint_rows(Client(stack.url)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="systems, or `endpoints`; by default everything")
    main(parser.parse_args().only)
