"""Carries an answer's marks over to the lines that the reader is given."""

from typing import NamedTuple

from training.reader.answers import TALK, Answer
from yueni.check.statements import split_answer
from yueni.labels import CONTRADICTION
from yueni.text.alignment import Alignment
from yueni_neural.reader.script import Line

# In a set that does not mark talk, a sentence with none of these is taken to be a claim.
_SIGNS_OF_TALK = (
    *("passage", "answer", "summary", "overview", "information", "question", "provided"),
    *("sorry", "help", "let me", "here ", "here's", "以下", "ください"),
)
_SHORTEST_CLAIM = 40


class Target(NamedTuple):
    line: Line
    label: str
    # The wrong stretches of the line, with their labels. None where they are not known.
    marks: list[tuple[int, int, str]] | None


def find_targets(answer: Answer, lines: list[Line]) -> list[Target]:
    """`harmless` is right or talk, and `unknown` may be anything."""
    parts, _ = split_answer(answer.text)
    if answer.marks is None and not answer.supported:
        return [Target(line, answer.label, None) for line in lines if len(lines) == 1]
    targets = []
    for part, line in zip((p for p in parts if p.statement is not None), lines, strict=True):
        inside = [m for m in answer.marks or () if m.start < part.end and m.end > part.start]
        wrong, marks = [mark for mark in inside if mark.label != TALK], []
        for mark in wrong:
            alignment = Alignment(answer.text[part.start : part.end], line.text)
            if found := alignment.find(mark.start - part.start, mark.end - part.start):
                marks.append((*found, mark.label))
        labels = {label for *_, label in marks}
        if labels:
            label = CONTRADICTION if CONTRADICTION in labels else labels.pop()
        elif wrong:
            label = "unknown"
        elif inside:
            talk = sum(min(m.end, part.end) - max(m.start, part.start) for m in inside)
            label = TALK if talk > 0.7 * (part.end - part.start) else "entailment"
        else:
            label = "harmless" if _may_be_talk(answer, line, len(lines)) else "entailment"
        targets.append(Target(line, label, None if label == "unknown" else marks))
    return targets


def _may_be_talk(answer: Answer, line: Line, count: int) -> bool:
    if line.kind == "heading" or line.text.endswith(":") or (count > 1 and len(line.text) < 3):
        return True
    if answer.marks_talk or count == 1:
        return False
    is_short = line.kind == "text" and len(line.text.encode()) < _SHORTEST_CLAIM
    return is_short or any(sign in line.text.lower() for sign in _SIGNS_OF_TALK)
