"""Turns answers that share a source into one input with its targets, and scores a reading of it."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.reader.answers import TALK
from training.reader.course import Topic
from training.reader.network import Logits
from training.reader.targets import Target, find_targets
from yueni.check.statements import split_answer
from yueni.labels import CONTRADICTION, NEUTRAL, NO_ENTAILMENT
from yueni.search.passages import refers_back
from yueni_neural.encoding import Encoder
from yueni_neural.reader.adapters import LINE_SHARE
from yueni_neural.reader.layout import Layout, Typesetter
from yueni_neural.reader.passages import choose_passage
from yueni_neural.reader.script import write_script
from yueni_neural.reader.source import Source

# Which of entailment, neutral, contradiction and no claim each label allows.
_ALLOWED = {
    "entailment": (1, 0, 0, 0),
    NEUTRAL: (0, 1, 0, 0),
    CONTRADICTION: (0, 0, 1, 0),
    NO_ENTAILMENT: (0, 1, 1, 0),
    TALK: (0, 0, 0, 1),
    "harmless": (1, 0, 0, 1),
    "unknown": (1, 1, 1, 1),
}
_THINNED, _MOST_WRONG = 16, 7
# Lines to a reading, and tokens of its passage.
_SHAPES = ((8, 640), (8, 640), (4, 352), (4, 352), (2, 208))


class Lesson(NamedTuple):
    layout: Layout
    targets: list[Target]


def make_lessons(topic: Topic, encoder: Encoder, chance: random.Random) -> Iterator[Lesson]:
    source = Source(topic.answers[0].documents, topic.language)
    typesetter = Typesetter(source, encoder)
    # Edits of one summary leave most of its sentences as they were.
    distinct = {
        (*(line.text for line in (*target.line.frame, target.line)), target.label): target
        for answer in topic.answers
        for target in find_targets(
            answer, write_script(split_answer(answer.text)[1], answer.question, source)
        )
    }
    targets, (count, room) = list(distinct.values()), (_THINNED, 512)
    if topic.is_thinned:
        targets, (count, room) = _thinned(targets, chance), chance.choice(_SHAPES)
    for start in range(0, len(targets) if len(source) else 0, count):
        taught = targets[start : start + count]
        lines = [target.line for target in taught]
        for line in lines if topic.is_thinned else ():
            # The sentence before would cost as much as one more target.
            if line.previous not in lines and not refers_back(line.text) and chance.random() < 0.85:
                line.previous = None
        passage = choose_passage(source, lines, typesetter.length, room, urgent=True)
        yield Lesson(typesetter.lay_out(lines, passage), taught)


def _thinned(targets: list[Target], chance: random.Random) -> list[Target]:
    shuffled = chance.sample(targets, len(targets))
    wrong = [target for target in shuffled if target.marks][:_MOST_WRONG]
    right = [target for target in shuffled if target.marks == []][: _THINNED - len(wrong)]
    return [target for target in targets if target in wrong or target in right]


def losses(logits: Logits, lesson: Lesson) -> tuple[Tensor, Tensor]:
    """Summed over the lines: the loss of their labels, and the mean loss of their words."""
    of_lines, of_words = [], [logits.words.sum() * 0]
    for line, label, marks in lesson.targets:
        span, offsets = lesson.layout.lines[line]
        chances = logits.lines[span.start].log_softmax(0)
        allowed = torch.tensor(_ALLOWED[label], dtype=torch.bool)
        loss = -chances[allowed].logsumexp(0)
        if label in (NEUTRAL, CONTRADICTION):  # Which of the two matters less, and is less sure.
            loss = 0.4 * loss - 0.6 * chances[1:3].logsumexp(0)
        of_lines.append(loss)
        if marks is None or not len(offsets):
            continue
        wrong, contradicted = logits.words[span][1:-1].T
        wrong = wrong + LINE_SHARE * (chances[1:3].logsumexp(0) - chances[[0, 3]].logsumexp(0))
        contradicted = contradicted + LINE_SHARE * (chances[2] - chances[1]).detach()
        labels = np.full(len(offsets), "", object)
        for start, end, mark in marks:
            labels[(offsets[:, 0] < end) & (offsets[:, 1] > start)] = mark
        known = torch.tensor((labels == NEUTRAL) | (labels == CONTRADICTION))
        total = _cross_entropy(wrong, labels != "", 2.0).sum()
        total = (
            total + 0.2 * _cross_entropy(contradicted, labels == CONTRADICTION, 1.0)[known].sum()
        )
        of_words.append(total / (len(offsets) * 20) ** 0.5)
    return torch.stack(of_lines).sum(), torch.stack(of_words).sum()


def _cross_entropy(logits: Tensor, truth: np.ndarray, weight: float) -> Tensor:
    return functional.binary_cross_entropy_with_logits(
        logits, torch.tensor(truth).float(), pos_weight=torch.tensor(weight), reduction="none"
    )
