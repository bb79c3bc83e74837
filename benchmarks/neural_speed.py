"""The neural service through the gateway, beside its peers on the same models and cores.

python -m benchmarks.neural_speed [--data DIR]
"""

import argparse
import json
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.harness import hardware, print_table, seconds_of, serving
from benchmarks.neural_peers import OnnxOnOpenVino, Texts, cross_encoder, peak_operations
from training import pair_sets
from yueni import Client
from yueni_neural.checkpoints import Checkpoint, find_checkpoint
from yueni_neural.models import count_tokens
from yueni_neural.processor import usable_cores
from yueni_neural.settings import ENGLISH_MODEL, MULTILINGUAL_MODEL

BATCH_SIZES = (4, 8, 16, 32)
JOB = "`neural`, a job over HTTP, pairs/s"
PEER = "Peer: ONNX on OpenVINO, sorted, best batch size, pairs/s"
PEER_STREAMS = "The same with one stream a core, pairs/s"
DEFAULTS = "`CrossEncoder` with its defaults, pairs/s"
IN_FP32 = "The same in fp32, pairs/s"

Figures = dict[str, float | str]


def milliseconds_each(judge: Callable[[str, str], object], texts: Texts) -> list[float]:
    return [1000 * seconds_of(lambda pair=pair: judge(*pair)) for pair in texts]


def time_peers(checkpoint: Checkpoint, texts: Texts) -> Figures:
    quarter = texts[::4]
    peer = OnnxOnOpenVino(checkpoint, streams=1)
    peer.judge(texts[::16], 4)
    size = min(BATCH_SIZES, key=lambda size: seconds_of(lambda: peer.judge(quarter, size)))
    figures: Figures = {PEER: len(texts) / seconds_of(lambda: peer.judge(texts, size))}
    figures["Peer's settings"] = f"{peer.precision}, batches of {size}"
    alone = milliseconds_each(lambda *pair: peer.judge([pair], 1), quarter)
    figures["Peer, one pair in process, p50 ms"] = np.median(alone[len(alone) // 2 :])

    peer = OnnxOnOpenVino(checkpoint, streams=usable_cores())
    peer.judge(texts[::16], size)
    figures[PEER_STREAMS] = len(texts) / seconds_of(lambda: peer.judge(texts, size))
    model = cross_encoder(checkpoint)
    # By default it keeps these models' float16, which is very slow on a CPU, so it gets few pairs.
    for row, sample in (DEFAULTS, quarter[:32]), (IN_FP32, quarter):
        model.predict(texts[:2])
        figures[row] = len(sample) / seconds_of(partial(model.predict, sample))
        model.float()
    return figures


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

    def judge(premise: str, hypothesis: str) -> None:
        client.judge(premise, hypothesis, system="neural")

    def be_a_client(own: Texts) -> None:
        caller = Client(url)
        for pair in own:
            caller.judge(*pair, system="neural")

    figures: Figures = {
        JOB: job_rate(client, "neural", texts, others, folder),
        "`default`, a job over HTTP, pairs/s": job_rate(client, "default", texts, others, folder),
    }
    with ThreadPoolExecutor(32) as clients:
        took = seconds_of(lambda: list(clients.map(be_a_client, [texts[n::32] for n in range(32)])))
    figures["32 clients with one pair a request, pairs/s"] = len(texts) / took
    alone = milliseconds_each(judge, quarter)[len(quarter) // 2 :]
    figures["One pair over HTTP, p50 ms"] = np.median(alone)
    figures["One pair over HTTP, p95 ms"] = np.percentile(alone, 95)

    job = client.submit(write((texts + others) * 10, folder / "large.jsonl"), system="neural")
    time.sleep(1)
    beside = milliseconds_each(judge, quarter[len(quarter) // 2 :])
    job.delete()
    time.sleep(2)  # For its last chunks to end.
    return figures | {"One pair beside a large job, p95 ms": np.percentile(beside, 95)}


def product_operations(checkpoint: Checkpoint, texts: Texts, language: str) -> float:
    """For an average pair. Of the last layer, only the first product sees every token."""
    tokens = 3 + sum(count_tokens([text for pair in texts for text in pair], language)) / len(texts)
    width, inner = checkpoint.config["hidden_size"], checkpoint.config["intermediate_size"]
    full_layers = checkpoint.config["num_hidden_layers"] - 1
    return 2 * tokens * width * (full_layers * (4 * width + 2 * inner) + 3 * width)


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

    with TemporaryDirectory() as scratch:
        with serving() as stack:
            table = {key: time_server(stack.url, *samples[key], Path(scratch)) for key in sets}
        for language, figures in table.items():
            rate = job_rate(Client(), "neural", *samples[language], Path(scratch))
            figures["`neural`, a job in process, pairs/s"] = rate

    peak = peak_operations()
    for language, figures in table.items():
        checkpoint, texts = find_checkpoint(sets[language][0]), samples[language][0]
        figures |= time_peers(checkpoint, texts)
        for name, row in (
            ("peer", PEER),
            ("peer's streams", PEER_STREAMS),
            ("fp32 `CrossEncoder`", IN_FP32),
        ):
            figures[f"**The job against the {name}**"] = f"{figures[JOB] / figures[row]:.2f}x"
        operations = figures[JOB] * product_operations(checkpoint, texts, language)
        figures["Matrix products over the job's whole time, of peak"] = f"{operations / peak:.0%}"

    print(f"{hardware()}; int8 peak {peak / 1e12:.2f} TOPS\n")
    rows = [[row, *(figures[row] for figures in table.values())] for row in table["en"]]
    print_table(
        ["", *table], [[x if isinstance(x, str) else f"{x:.1f}" for x in row] for row in rows]
    )


if __name__ == "__main__":
    main()
