"""Times the derived corpus as a `dmirg-bayes` job against NLTK, and a search against judging.

python -m benchmarks.corpus_speed [--sample 200] [--searches 5]
"""

import argparse
import random
import shutil
import time
from collections.abc import Callable
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from benchmarks.corpus_nltk import PlainFeatures
from benchmarks.derive_corpus import derive, one_sentence_pairs
from benchmarks.harness import hardware, print_table, serving
from yueni import Client
from yueni.contracts.retrieval import Query
from yueni.engine import Engine
from yueni.formats import datasets
from yueni.search.retrieval import retrieve
from yueni.search.tac.pairs import labelled_pairs
from yueni.text.sentences import split_sentences

SENTENCES = 10_000
SENTENCES_A_DOCUMENT = 100


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def time_corpus(client: Client, folder: Path, sample: int) -> None:
    corpus = derive(folder, "test")
    archive = shutil.make_archive(str(corpus), "zip", corpus)
    job = seconds(
        lambda: client.submit(archive, system="dmirg-bayes").wait().save(folder / "o.xml")
    )

    pairs = labelled_pairs(Engine(), corpus)
    features = PlainFeatures()
    texts = [(pair.premise, pair.hypothesis) for pair in random.Random(0).sample(pairs, sample)]
    # The first pass fills NLTK's cache of synsets, as the start of a whole run would.
    _, warm = (seconds(lambda: [features(*pair) for pair in texts]) for _ in range(2))
    plain = warm / sample * len(pairs)
    print_table(
        [f"Derived corpus, {len(pairs):,} pairs", "Seconds", "Share"],
        [
            [f"NLTK, features only, scaled from {sample} pairs", f"{plain:.0f}", "100%"],
            ["`dmirg-bayes` job, from upload to XML", f"{job:.1f}", f"{job / plain:.1%}"],
        ],
    )


def news_sentences() -> list[str]:
    """The 8,000 or so distinct sentences of RTE-1 to 3, made up with some read backwards."""
    pairs = [pair for name in datasets.NAMES for pair in datasets.load(name)]
    texts = [pair.premise for pair in pairs] + [pair.hypothesis for pair in pairs]
    sentences = [text[start:end] for text in texts for start, end in split_sentences(text)]
    backwards = [" ".join(each.rstrip(".").split()[::-1]) for each in sentences]
    whole = (each for each in sentences + backwards if len(split_sentences(each)) == 1)
    return list(dict.fromkeys(whole))[:SENTENCES]


def index(documents: list[str], hypothesis: str) -> None:
    split = [[text[start:end] for start, end in split_sentences(text)] for text in documents]
    retrieve(Engine(), Query(documents=split, hypotheses=[hypothesis], candidates=1, context=True))


def time_search(client: Client, searches: int) -> None:
    sentences = news_sentences()
    documents = [
        "\n\n".join(sentences[start : start + SENTENCES_A_DOCUMENT])
        for start in range(0, len(sentences), SENTENCES_A_DOCUMENT)
    ]
    chance = random.Random(0)
    rounds = []
    for _, hypothesis, _ in chance.sample(one_sentence_pairs("test"), searches + 1):
        pairs = [(sentence, hypothesis) for sentence in chance.sample(sentences, 100)]
        rounds.append(
            (
                seconds(client.judge_many, pairs),
                seconds(index, documents, hypothesis),
                seconds(client.search, documents, hypothesis),
            )
        )
    judging, indexing, searching = map(fmean, zip(*rounds[1:], strict=True))
    print_table(
        [f"`default`, {len(sentences):,} sentences, mean of {searches}", "Seconds"],
        [
            ["Judging 100 pairs over HTTP", f"{judging:.2f}"],
            ["Splitting and indexing, in process", f"{indexing:.2f}"],
            ["Both", f"{judging + indexing:.2f}"],
            ["A search over HTTP", f"{searching:.2f}"],
        ],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=200, help="Pairs on which NLTK is timed")
    parser.add_argument("--searches", type=int, default=5)
    arguments = parser.parse_args()
    print(hardware(), end="\n\n")
    services = ("tokenization", "lexical", "features", "classification", "neural")
    with serving(*services) as stack, TemporaryDirectory() as folder:
        time_search(Client(stack.url), arguments.searches)
        time_corpus(Client(stack.url), Path(folder), arguments.sample)


if __name__ == "__main__":
    main()
