"""The labelled sentence pairs that `default` is fitted and measured on. See docs/accuracy.md."""

import csv
import json
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from yueni.contracts.inference import LOGIT_LABELS
from yueni.formats import datasets
from yueni.labels import CONTRADICTION, ENTAILMENT, NEUTRAL, NO_ENTAILMENT

_ANSWERS = {"yes": ENTAILMENT, "unknown": NEUTRAL, "no": CONTRADICTION}
_LETTERS = {"E": ENTAILMENT, "N": NEUTRAL, "C": CONTRADICTION}
_OWN_DATA = Path(__file__).parent / "data"
_NAME = re.compile(r"(?<=[a-z] )[A-Z][a-z]{2,}\b")


class Example(NamedTuple):
    premise: str
    hypothesis: str
    label: str
    # The phenomenon or kind of text, where the set names one.
    kind: str = ""
    # What it shares with other pairs, where that is not its premise. A group is never split.
    group: str = ""
    id: None = None


def sample(examples: list[Example], size: int) -> list[Example]:
    """Always the same pairs, and a smaller sample lies within a larger one."""
    return random.Random(0).sample(examples, len(examples))[:size]


def allowed_labels(examples: list[Example]) -> list[list[bool]]:
    """For each pair, which of the three labels are right. Two are, for `no_entailment`."""
    return [[e.label in (each, _two_way(each)) for each in LOGIT_LABELS] for e in examples]


def by_kind(examples: list[Example]) -> dict[str, list[Example]]:
    kinds = dict.fromkeys(each.kind for each in examples)
    return {kind: [each for each in examples if each.kind == kind] for kind in kinds}


def rte(name: str) -> list[Example]:
    return [
        Example(pair.premise, pair.hypothesis, _two_way(pair.label or ""))
        for pair in datasets.load(name)
    ]


def swap_names(examples: list[Example]) -> list[Example]:
    """From each entailed pair whose sides share a name, one with another name in its place."""
    chance = random.Random(0)
    names = [name for each in examples for name in _NAME.findall(each.premise)]
    swapped = []
    for each in examples:
        shared = [name for name in _NAME.findall(each.premise) if name in each.hypothesis.split()]
        other = chance.choice(names)
        if each.label == ENTAILMENT and shared and other not in each.premise:
            hypothesis = each.hypothesis.replace(chance.choice(shared), other)
            swapped.append(Example(each.premise, hypothesis, NO_ENTAILMENT))
    return swapped


def model_labelled(language: str) -> list[Example]:
    """Pairs that nothing is fitted on."""
    return plain(_OWN_DATA / f"model_labelled_{language}.tsv")


def written(language: str) -> list[Example]:
    """Model-labelled pairs to fit on. Each line after a `P` is a hypothesis for that premise."""
    examples, premise = [], ""
    for path in sorted(_OWN_DATA.glob(f"pairs/{language}_*.txt")):
        for line in path.read_text("utf-8").splitlines():
            letter, _, text = line.partition(" ")
            if letter == "P":
                premise = text
            elif letter not in ("", "#"):
                examples.append(Example(premise, text, _LETTERS[letter], path.stem.split("_")[1]))
    return examples


def plain(path: Path) -> list[Example]:
    return [Example(**row) for row in _rows(path)]


def sick(data: Path) -> list[Example]:
    return [
        Example(row["sentence_A"], row["sentence_B"], row["entailment_label"].lower())
        for row in _rows(data / "sick/SICK.txt")
        if row["SemEval_set"] == "TEST"
    ]


def med(data: Path) -> list[Example]:
    def direction(genre: str) -> str:
        return next((kind for kind in ("upward", "downward") if kind in genre), "neither")

    return [
        Example(
            row["sentence1"], row["sentence2"], _two_way(row["gold_label"]), direction(row["genre"])
        )
        for row in _rows(data / "med/MED.tsv")
    ]


def fracas(data: Path) -> list[Example]:
    return [
        Example(_texts(problem, "p", " "), _texts(problem, "h", " "), _ANSWERS[answer])
        for problem in etree.parse(data / "fracas/fracas.xml").iter("problem")
        if (answer := problem.get("fracas_answer", "")) in _ANSWERS
    ]


def jsick(data: Path, part: str) -> list[Example]:
    return [
        Example(row["sentence_A_Ja"], row["sentence_B_Ja"], row["entailment_label_Ja"])
        for row in _rows(data / f"jsick/{part}.tsv")
    ]


def jnli(data: Path) -> list[Example]:
    lines = (data / "jnli/valid-v1.3.json").read_bytes().splitlines()
    return [
        Example(row["sentence1"], row["sentence2"], row["label"], group=image)
        for row in map(json.loads, lines)
        for image in row["yjcaptions_id"].split("-")[:1]
    ]


def janli(data: Path) -> list[Example]:
    return [
        Example(
            row["sentence_A_Ja"],
            row["sentence_B_Ja"],
            _two_way(row["entailment_label_Ja"]),
            row["semtag"],
        )
        for row in _rows(data / "janli/train.tsv")
    ]


def jamp(data: Path) -> list[Example]:
    return [
        Example(row["premise"], row["hypothesis"], row["gold_label"], group=row["template_num"])
        for row in _rows(data / "jamp/train_all.tsv")
    ]


def jsem(data: Path, *, most_per_topic: int = 200) -> list[Example]:
    """Problems with a plain answer. A few topics hold most of them, hence the cap."""
    examples = []
    for path in sorted((data / "jsem").glob("*.xml")):
        topic = [
            Example(_texts(problem, "p/script"), _texts(problem, "h/script"), label, path.stem)
            for problem in etree.parse(path).iter("problem")
            if (label := _ANSWERS.get(problem.get("answer", "")))
        ]
        examples += sample([each for each in topic if each.hypothesis], most_per_topic)
    return examples


def _rows(path: Path) -> Iterator[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)


def _texts(problem: etree._Element, path: str, separator: str = "") -> str:
    words = [word for part in problem.iterfind(path) for word in (part.text or "").split()]
    return separator.join(words)


def _two_way(label: str) -> str:
    return label if label == ENTAILMENT else NO_ENTAILMENT
