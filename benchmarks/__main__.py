"""Runs every speed benchmark, one after another. It wants a machine that does nothing else."""

import argparse
import subprocess
import sys

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--data", help="the public data sets, for Japanese and for documents")
folder = parser.parse_args().data
data = ["--data", folder] if folder else []

for name, *options in (
    ["neural_speed", *data],
    ["service_speed"],
    ["gateway_speed"],
    ["ngram_speed"],
    ["ngram_speed", "--pairs", "100000"],
    ["ngram_speed", "--pairs", "1000000"],
    ["corpus_speed"],
    ["proof_speed"],
    *([["check_speed", *data], ["documents_speed", "--claims", "20", *data]] if data else []),
    ["answers_speed"],
    ["interfaces"],
):
    print(f"## {name}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *options], check=True)
