"""Derives a corpus in RTE-6's format from the one-sentence texts of RTE-1 to 3.

    python -m benchmarks.derive_corpus FOLDER

The training part comes from the dev sets and the test part from the test sets. Every hypothesis
of a one-sentence text is kept, entailed or not. A sentence entails a hypothesis only if the
challenges label that very pair so. Topics are therefore arbitrary groups and not stories: within
one story, many pairs that nobody labelled would entail, and count as errors.
"""

import argparse
import random
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from lxml import etree
from lxml.builder import E
from scipy.cluster.hierarchy import DisjointSet

from benchmarks.harness import print_table
from yueni.contracts.retrieval import Query
from yueni.engine import Engine
from yueni.formats import datasets
from yueni.labels import ENTAILMENT
from yueni.search.retrieval import retrieve
from yueni.text.sentences import split_sentences

TOPICS = 10
DOCUMENTS = 10
# For each hypothesis. This gives about the pairs of RTE-6, and about its 5% of entailments.
CANDIDATES = {"dev": 13, "test": 10}
PARTS = {"dev": "RTE6_DEVSET", "test": "RTE6_TESTSET"}
TASKS = ("Main", "Novelty")


@dataclass
class Topic:
    sentences: list[str] = field(default_factory=list)
    # Each hypothesis, with the sentences that entail it.
    hypotheses: dict[str, list[str]] = field(default_factory=dict)


def one_sentence_pairs(part: str) -> list[tuple[str, str, bool]]:
    pairs = (
        (
            " ".join(pair.premise.split()),
            " ".join(pair.hypothesis.split()),
            pair.label == ENTAILMENT,
        )
        for number in (1, 2, 3)
        for pair in datasets.load(f"rte{number}-{part}")
    )
    return [pair for pair in dict.fromkeys(pairs) if len(split_sentences(pair[0])) == 1]


def deal_topics(pairs: list[tuple[str, str, bool]]) -> list[Topic]:
    """Pairs that share a text or a hypothesis stay in one topic, so that no label is lost."""
    linked = DisjointSet(text for pair in pairs for text in pair[:2])
    for sentence, hypothesis, _ in pairs:
        linked.merge(sentence, hypothesis)
    groups: dict[str, list[tuple[str, str, bool]]] = {}
    for pair in pairs:
        groups.setdefault(linked[pair[0]], []).append(pair)

    topics = [Topic() for _ in range(TOPICS)]
    for group in random.Random(0).sample(list(groups.values()), len(groups)):
        topic = min(topics, key=lambda each: len(each.hypotheses))
        topic.sentences += dict.fromkeys(sentence for sentence, _, _ in group)
        for sentence, hypothesis, entails in group:
            topic.hypotheses.setdefault(hypothesis, []).extend([sentence] if entails else [])
    return topics


def write_topic(folder: Path, number: int, topic: Topic, candidates: int) -> etree._Element:
    """Write one topic's files, and give its part of the gold standard."""
    documents = [topic.sentences[start::DOCUMENTS] for start in range(DOCUMENTS)]
    places = {}
    for index, sentences in enumerate(documents, 1):
        doc_id = f"DERIVED_{number}.{index:04}"
        places |= {text: {"doc_id": doc_id, "s_id": str(n)} for n, text in enumerate(sentences, 1)}
        body = E.TEXT(*(E.S(text, s_id=places[text]["s_id"]) for text in sentences))
        document = E.DOC(E.HEADLINE("Unrelated sentences"), body, doc_id=doc_id, type="story")
        write(folder / "Corpus" / f"{doc_id}.xml", document)

    query = Query(
        documents=documents, hypotheses=list(topic.hypotheses), candidates=candidates, context=False
    )
    hypotheses, pairs, gold = E.HYPOTHESES(), E.topic(id=str(number)), E.TOPIC(t_id=str(number))
    retrieved = zip(topic.hypotheses.items(), retrieve(Engine(), query), strict=True)
    for n, ((text, entailing), best) in enumerate(retrieved, 1):
        source = E.ref(text, doc_id=f"DERIVED_{number}.B", s_id=str(n))
        hypotheses.append(E.H(E.text(text), source, h_id=str(n)))
        closest = (places[documents[each.document][each.sentence]] for each in sorted(best))
        pairs.append(E.H(*map(E.CANDIDATE, closest), h_id=str(n)))
        answers = (E.text(each, places[each], evaluation="YES") for each in entailing)
        gold.append(E.H(E.H_sentence(text), *answers, h_id=str(n)))
    for task in TASKS:
        write(folder / f"{task}_Task" / f"{task}_hypotheses.xml", hypotheses)
        write(folder / f"{task}_Task" / f"{task}_evaluation_pairs.xml", pairs)
    return gold


def write(path: Path, root: etree._Element) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(etree.tostring(root, encoding="utf-8", pretty_print=True))


def derive(folder: Path, part: str) -> Path:
    """Write the part `dev` or `test` into `folder`, and give its path."""
    root = folder / PARTS[part]
    topics = enumerate(deal_topics(one_sentence_pairs(part)), 901)
    gold = E.entailment_corpus(
        *(write_topic(root / f"Topic_D{n:04}", n, topic, CANDIDATES[part]) for n, topic in topics)
    )
    for task in TASKS:
        write(root / f"RTE6_{task}_{part.upper()}SET_GS.xml", gold)
    return root


def count(paths: Iterable[Path], tag: str) -> str:
    return f"{sum(len(etree.parse(path).findall(f'.//{tag}')) for path in paths):,}"


def describe(root: Path) -> list[str]:
    gold = list(root.glob("*Main*_GS.xml"))
    return [
        root.name,
        count(gold, "TOPIC"),
        count(root.glob("*/Corpus/*"), "S"),
        count(gold, "H"),
        count(root.glob("*/*/Main_evaluation_pairs.xml"), "CANDIDATE"),
        count(gold, "text"),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    print_table(
        ["Part (derived)", "Topics", "Sentences", "Hypotheses", "Candidate pairs", "Entailing"],
        [describe(derive(folder, part)) for part in PARTS],
    )


if __name__ == "__main__":
    main()
