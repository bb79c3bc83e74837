"""The neural service through the gateway, beside its peer on the same models and cores.

python -m benchmarks.neural_speed [--data DIR]
"""

import argparse
import json
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.harness import hardware, print_table, seconds_of, serving
from benchmarks.neural_peers import Peer, Texts, fastest
from training import pair_sets
from yueni import Client
from yueni_neural.checkpoints import Checkpoint, find_checkpoint
from yueni_neural.settings import ENGLISH_MODEL, MULTILINGUAL_MODEL

BATCH_SIZES = (4, 8, 16)
TASK = "SequenceClassification"
JOBS = {system: f"`{system}`, a job, pairs/s" for system in ("default", "neural")}
CLIENTS = "32 clients with one pair a request, pairs/s"
ALONE = "One pair over HTTP, p50 ms"

Figures = dict[str, float | str]


def milliseconds_each(judge: Callable[[str, str], object], texts: Texts) -> list[float]:
    return [1000 * seconds_of(lambda pair=pair: judge(*pair)) for pair in texts]


def against_peer(ours: Figures, checkpoint: Checkpoint, texts: Texts) -> Figures:
    rate, settings = fastest(checkpoint, TASK, texts, BATCH_SIZES)
    peer = Peer(checkpoint, TASK, streams=1)
    times = milliseconds_each(lambda *pair: peer.judge([pair], 1), texts[::4])
    alone = np.median(times[len(times) // 2 :])
    return {
        "The peer, pairs/s": rate,
        "Its settings": settings,
        "The peer, one pair in process, p50 ms": alone,
        **{
            f"**`{name}` against the peer**": f"{ours[row] / rate:.2f}x"
            for name, row in JOBS.items()
        },
        "**One pair's time, of the peer's**": f"{ours[ALONE] / alone:.2f}",
        "**32 clients' rate, of a job's**": f"{ours[CLIENTS] / ours[JOBS['default']]:.0%}",
    }


def write(texts: Texts, path: Path) -> Path:
    path.write_text("".join(json.dumps({"premise": p, "hypothesis": h}) + "\n" for p, h in texts))
    return path


def job_rate(client: Client, system: str, texts: Texts, others: Texts, folder: Path) -> float:
    def run(path: Path) -> None:
        client.submit(path, system=system).wait(progress=False).save(folder / "results.jsonl")

    run(write(others, folder / "warm-up.jsonl"))
    path = write(texts, folder / "pairs.jsonl")
    return len(texts) / seconds_of(lambda: run(path))


def time_server(url: str, texts: Texts, others: Texts, folder: Path) -> Figures:
    client, quarter = Client(url), texts[::4]

    def be_a_client(own: Texts) -> None:
        caller = Client(url)
        for pair in own:
            caller.judge(*pair)

    figures: Figures = {
        row: job_rate(client, system, texts, others, folder) for system, row in JOBS.items()
    }
    with ThreadPoolExecutor(32) as clients:
        took = seconds_of(lambda: list(clients.map(be_a_client, [texts[n::32] for n in range(32)])))
    figures[CLIENTS] = len(texts) / took
    alone = milliseconds_each(client.judge, quarter)[len(quarter) // 2 :]
    figures[ALONE] = np.median(alone)
    figures["One pair over HTTP, p95 ms"] = np.percentile(alone, 95)

    job = client.submit(write((texts + others) * 10, folder / "large.jsonl"))
    time.sleep(1)
    beside = milliseconds_each(client.judge, quarter[len(quarter) // 2 :])
    job.delete()
    time.sleep(2)  # For its last chunks to end.
    return figures | {"One pair beside a large job, p95 ms": np.percentile(beside, 95)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="adds Japanese")
    parser.add_argument("--pairs", type=int, default=800)
    arguments = parser.parse_args()
    sets = {"en": (ENGLISH_MODEL, pair_sets.rte("rte3-test") + pair_sets.rte("rte3-dev"))}
    if arguments.data:
        sets["ja"] = MULTILINGUAL_MODEL, pair_sets.jnli(arguments.data)
    samples = {}
    for language, (_, examples) in sets.items():
        distinct = list(dict.fromkeys((each.premise, each.hypothesis) for each in examples))
        samples[language] = distinct[: arguments.pairs], distinct[-arguments.pairs // 4 :]

    with TemporaryDirectory() as scratch, serving("neural") as stack:
        table = {key: time_server(stack.url, *samples[key], Path(scratch)) for key in sets}
    for language, figures in table.items():
        figures |= against_peer(figures, find_checkpoint(sets[language][0]), samples[language][0])

    print(hardware(), end="\n\n")
    rows = [[row, *(figures[row] for figures in table.values())] for row in table["en"]]
    print_table(
        ["", *table], [[x if isinstance(x, str) else f"{x:.1f}" for x in row] for row in rows]
    )


if __name__ == "__main__":
    main()
