"""A `rite-ngram` job through the queue, beside a bare loop over the tinysegmenter library.

The job is timed from the start of the upload to the last byte of the results. The bare loop gets
its pairs in memory, and writes nothing.
"""

import argparse
import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from tinysegmenter import TinySegmenter

from benchmarks.harness import hardware, print_table, serving
from yueni import Client

# The loop's rate is steady, so it need not see all of a larger file.
MOST_LOOP_PAIRS = 50_000
PHRASES = (
    ("年配の", "若い", "背の高い", "赤い帽子をかぶった", "眼鏡をかけた", "地元の"),
    ("男性が", "女性が", "子供たちが", "研究者が", "ミュージシャンが", "警察官が"),
    ("駅の前で", "静かな公園で", "ホテルのロビーで", "川沿いの道で", "会議室で", ""),
    ("ギターを弾いて", "新聞を読んで", "写真を撮って", "荷物を運んで", "計画を説明して"),
    ("いる。", "いた。", "いない。", "いるようだ。"),
)


def made_up_pairs(count: int) -> Iterator[tuple[str, str]]:
    """No text occurs twice, so nothing is gained by remembering one."""
    choose = random.Random(0).choice
    for number in range(count):
        premise = [choose(options) for options in PHRASES]
        hypothesis = [
            choose([kept, kept, choose(options)])
            for kept, options in zip(premise, PHRASES, strict=True)
        ]
        yield f"第{number}話では、{''.join(premise)}", f"第{number}話で{''.join(hypothesis[1:])}"


def bare_loop_rate(count: int) -> float:
    pairs = list(made_up_pairs(min(count, MOST_LOOP_PAIRS)))
    tokenize = TinySegmenter().tokenize
    started = time.perf_counter()
    labels = []
    for premise, hypothesis in pairs:
        held, sought = tokenize(premise), tokenize(hypothesis)
        words, bigrams = set(held), set(pairwise(held))
        labels.append(
            sum(word in words for word in sought) >= 0.7 * len(sought)
            and sum(bigram in bigrams for bigram in pairwise(sought)) >= 0.4 * (len(sought) - 1)
        )
    return len(labels) / (time.perf_counter() - started)


def job_rate(url: str, path: Path, count: int) -> float:
    started = time.perf_counter()
    job = Client(url).submit(path, system="rite-ngram").wait(progress=False)
    lines = sum(block.count(b"\n") for block in job.download("jsonl"))
    if lines != count or job.status.errors:
        raise RuntimeError(f"{lines} results and {job.status.errors} errors for {count} pairs")
    return count / (time.perf_counter() - started)


def gateway_memory(launcher: psutil.Process) -> int:
    """The resident bytes of the largest gateway process."""
    sizes = [0]
    for child in launcher.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if "gateway" in child.cmdline():
                sizes.append(child.memory_info().rss)
    return max(sizes)


def main(count: int) -> None:
    loop = bare_loop_rate(count)
    with TemporaryDirectory() as folder, serving("tokenization", "lexical") as stack:
        path = Path(folder) / "pairs.tsv"
        with path.open("w", encoding="utf-8") as file:
            file.write("premise\thypothesis\n")
            file.writelines("\t".join(pair) + "\n" for pair in made_up_pairs(count))
        launcher = psutil.Process(stack.process.pid)
        idle = peak = gateway_memory(launcher)
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(job_rate, stack.url, path, count)
            while not running.done():
                peak = max(peak, gateway_memory(launcher))
                time.sleep(0.25)
    job = running.result()
    print(f"{count:,} pairs; {hardware()}\n")
    print_table(
        ["Bare loop, pairs/s", "Job, pairs/s", "Ratio", "Gateway idle, MB", "Gateway peak, MB"],
        [[f"{loop:,.0f}", f"{job:,.0f}", f"{job / loop:.2f}", idle // 10**6, peak // 10**6]],
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=50_000)
    main(parser.parse_args().pairs)
