"""How fast files of pairs are read, and in how much memory."""

import argparse
import csv
import json
import resource
import sys
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import hardware, print_table
from yueni.formats.reading import read_pairs

_NAMES = ("id", "premise", "hypothesis", "label")


def _rows(pairs: int) -> Iterator[tuple[int, str, str, str]]:
    for n in range(pairs):
        yield n, f"花子は京都の大学で{n}年間、化学を教えている。", "花子は教えている。", "YN"[n % 2]


def _write(path: Path, pairs: int) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".jsonl":
            objects = (dict(zip(_NAMES, row, strict=True)) for row in _rows(pairs))
            file.writelines(json.dumps(each, ensure_ascii=False) + "\n" for each in objects)
        elif path.suffix == ".xml":
            element = '<pair id="{0}" label="{3}">\n<t1>{1}</t1>\n<t2>{2}</t2>\n</pair>\n'
            file.write("<dataset>\n")
            file.writelines(element.format(*row) for row in _rows(pairs))
            file.write("</dataset>\n")
        else:
            writer = csv.writer(file, "excel-tab")
            writer.writerow(_NAMES)
            writer.writerows(_rows(pairs))


def _measure(path: Path) -> list[str]:
    start = time.process_time()
    file = read_pairs(path)
    checked = time.process_time()
    deque(file, maxlen=0)
    streamed = time.process_time()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return [f"{checked - start:.2f}", f"{streamed - checked:.2f}", f"{megabytes:.0f}"]


def _results(sizes: Iterable[int]) -> Iterator[list[str]]:
    # A fresh process for each file, so that its peak memory is its own.
    pool = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
    with TemporaryDirectory() as folder, pool:
        for ending in ("tsv", "jsonl", "xml"):
            for pairs in sizes:
                path = Path(folder) / f"pairs.{ending}"
                _write(path, pairs)
                yield [ending, f"{pairs:,}", *pool.submit(_measure, path).result()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=1_000_000)
    pairs = parser.parse_args().pairs
    print(hardware(), end="\n\n")
    headings = ["Format", "Pairs", "Check, CPU s", "Stream, CPU s", "Peak MB"]
    print_table(headings, _results([pairs // 10, pairs]))


if __name__ == "__main__":
    main()
