"""Pairs a second through the queue, for proofs and annotation. The goal for `proof` is 30.

python -m benchmarks.proof_speed [FILE]
"""

import argparse
import time

from benchmarks.harness import hardware, print_table, serving
from yueni import Client

JOBS = {
    "proof": {"system": "proof"},
    "proof, explained": {"system": "proof", "explain": True},
    "proof-syntax": {"system": "proof-syntax"},
    "annotate": {"task": "annotate", "settings": {"all_pairs": True}},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", default="rte3-test")
    file = parser.parse_args().file
    rows = []
    with serving("proof") as stack:
        for name, options in JOBS.items():
            start = time.perf_counter()
            results = list(Client(stack.url).submit(file, **options).wait().results())
            seconds = time.perf_counter() - start
            rows.append([name, len(results), f"{seconds:.1f}", f"{len(results) / seconds:.0f}"])
    print(f"{file}, from upload to the last result, on {hardware()}\n")
    print_table(["Job", "Pairs", "Seconds", "Pairs a second"], rows)


if __name__ == "__main__":
    main()
