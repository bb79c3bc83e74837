"""The labelled answers that the reader is fitted and measured on."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple

from yueni.labels import CONTRADICTION, NEUTRAL, NO_ENTAILMENT

TALK = "no_claim"
# The SummEdits domain that is never fitted on.
LEFT_OUT = "scitldr"


class Mark(NamedTuple):
    start: int
    end: int
    # `no_entailment` where a set does not say which of the two it is.
    label: str


class Answer(NamedTuple):
    documents: tuple[str, ...]
    question: str | None
    text: str
    supported: bool
    # None where only the whole answer is labelled; then `label` says how it is wrong.
    marks: list[Mark] | None
    group: str
    kind: str = ""
    label: str = NO_ENTAILMENT
    # Whether what claims nothing is marked as such.
    marks_talk: bool = False


def is_set_aside(group: str) -> bool:
    """A fifth of the groups, which no weight of the network is fitted on."""
    return hashlib.sha256(group.encode()).digest()[0] % 5 == 0


def by_source(answers: Iterable[Answer]) -> list[list[Answer]]:
    groups = defaultdict(list)
    for answer in answers:
        groups[answer.documents].append(answer)
    return list(groups.values())


def public(data: Path, name: str) -> list[Answer]:
    """One of the files in `answers/`. A wrong summary is marked where it differs from its twin."""
    answers = []
    for row in _lines(data / f"answers/{name}.jsonl"):
        marks = row["spans"] and [Mark(**span) for span in row["spans"]]
        if (twin := row.get("original") or row.get("corrected")) and not row["supported"]:
            marks = _differences(row["answer"], twin) or None
        label = CONTRADICTION if name == "fm2" else row.get("label", NO_ENTAILMENT)
        given = tuple(row["documents"]), row["question"], row["answer"], row["supported"]
        answers.append(Answer(*given, marks, row["group"], row["kind"], label))
        if marks and row.get("corrected"):
            answers.append(answers[-1]._replace(text=twin, supported=True, marks=None))
    return answers


def qags(data: Path, part: str) -> list[Answer]:
    """Whole summaries. A sentence is supported if most of its three judges said so."""
    answers = []
    for row in _lines(data / f"qags/{part}.jsonl"):
        text, marks = "", []
        for each in row["summary_sentences"]:
            votes = [response["response"] for response in each["responses"]]
            label = "entailment" if votes.count("yes") > len(votes) / 2 else NO_ENTAILMENT
            marks.append(Mark(len(text), len(text) + len(each["sentence"]), label))
            text += each["sentence"] + "\n\n"
        supported = all(mark.label != NO_ENTAILMENT for mark in marks)
        answers.append(Answer((row["article"],), None, text, supported, marks, row["article"]))
    return answers


def wice(data: Path) -> list[Answer]:
    return [
        Answer(
            ("\n".join(row["evidence"]),),
            None,
            row["claim"],
            row["label"] == "supported",
            None,
            row["meta"]["claim_title"],
            label=NEUTRAL,
        )
        for row in _lines(data / "wice/dev.jsonl")
    ]


def _differences(text: str, twin: str) -> list[Mark]:
    words, others = (list(re.finditer(r"\w+", each)) for each in (text, twin))
    matcher = SequenceMatcher(None, *([w[0].lower() for w in each] for each in (words, others)))
    return [
        Mark(words[first].start(), words[last - 1].end(), NO_ENTAILMENT)
        for kind, first, last, *_ in matcher.get_opcodes()
        if kind in ("replace", "delete")
    ]


def _lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]
