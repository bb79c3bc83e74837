"""The labelled claims that the document heads are fitted and measured on. See docs/check.md."""

import json
import random
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from training import pair_sets
from yueni.labels import CONTRADICTION, ENTAILMENT, NEUTRAL, NO_ENTAILMENT

_KINDS = {
    "restated": ENTAILMENT,
    "reworded": ENTAILMENT,
    "spread": ENTAILMENT,
    "contradicted": CONTRADICTION,
    "added": NEUTRAL,
    "absent": NEUTRAL,
    "unrelated": NEUTRAL,
}


class Case(NamedTuple):
    document: str
    claim: str
    label: str
    # Cases of one group are never split between fitting and testing.
    group: str
    kind: str = ""


def english_sets(data: Path) -> dict[str, list[Case]]:
    rte = [each for n in (1, 2, 3) for each in pair_sets.rte(f"rte{n}-dev")]
    return {
        "QAGS CNN/DM": qags(data, "cnndm"),
        "QAGS XSum": qags(data, "xsum"),
        "WiCE": wice(data),
        "English examples": examples("en"),
        "English examples, buried": buried("en", [case.document for case in wice(data)]),
        "English pairs, planted": planted(pair_sets.model_labelled("en"), "en"),
        "RTE, planted": planted(pair_sets.sample(rte, 200), "en"),
    }


def japanese_sets(data: Path) -> dict[str, list[Case]]:
    return {
        "Japanese examples": examples("ja"),
        "Japanese examples, buried": buried("ja", [pair.premise for pair in pair_sets.jsem(data)]),
        "Japanese pairs, planted": planted(
            pair_sets.sample(pair_sets.model_labelled("ja"), 300), "ja"
        ),
        "JNLI, planted": planted(pair_sets.sample(pair_sets.jnli(data), 150), "ja"),
    }


def qags(data: Path, part: str) -> list[Case]:
    """A sentence is supported if most of its three judges said so."""
    cases = []
    for row in _lines(data / f"qags/{part}.jsonl"):
        for each in row["summary_sentences"]:
            votes = [response["response"] for response in each["responses"]]
            label = ENTAILMENT if votes.count("yes") > len(votes) / 2 else NO_ENTAILMENT
            cases.append(Case(row["article"], each["sentence"], label, row["article"]))
    return cases


def wice(data: Path) -> list[Case]:
    return [
        Case(
            "\n".join(row["evidence"]),
            row["claim"],
            ENTAILMENT if row["label"] == "supported" else NO_ENTAILMENT,
            row["meta"]["claim_title"],
        )
        for row in _lines(data / "wice/dev.jsonl")
    ]


def examples(language: str) -> list[Case]:
    path = Path(__file__).parent / "data" / f"model_labelled_documents_{language}.toml"
    documents = tomllib.loads(path.read_text("utf-8"))["documents"]
    for position, document in enumerate(documents):
        document["unrelated"] = documents[position - 1]["restated"]
    return [
        Case(document["text"], claim, label, document["text"], kind)
        for document in documents
        for kind, label in _KINDS.items()
        for claim in document[kind]
    ]


def buried(language: str, filler: list[str]) -> list[Case]:
    """The examples' documents, all in the middle of up to a million characters of other text."""
    cases = [case for case in examples(language) if case.kind != "unrelated"]
    around = "\n\n".join(dict.fromkeys(filler))[:1_000_000]
    middle = len(around) // 2
    own = dict.fromkeys(case.document for case in cases)
    text = "\n\n".join([around[:middle], *own, around[middle:]])
    return [case._replace(document=text) for case in cases]


def planted(pairs: list[pair_sets.Example], language: str) -> list[Case]:
    """Each pair's premise as a paragraph between two unrelated documents."""
    chance = random.Random(0)
    documents = list(dict.fromkeys(case.document for case in examples(language)))
    return [
        Case(
            f"\n{pair.premise}\n\n".join(chance.sample(documents, 2)),
            pair.hypothesis,
            pair.label,
            pair.premise,
        )
        for pair in pairs
    ]


def _lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]
