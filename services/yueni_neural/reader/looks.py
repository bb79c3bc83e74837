"""Has the model look at an answer's lines: a few at a time, and then alone at the doubtful ones."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from yueni_neural.cores import Rank, shared_cores
from yueni_neural.reader.certainties import find_copy
from yueni_neural.reader.columns import by_named_columns
from yueni_neural.reader.entries import by_named_entries
from yueni_neural.reader.layout import Typesetter
from yueni_neural.reader.model import Look, ReaderModel
from yueni_neural.reader.passages import choose_passage, is_long
from yueni_neural.reader.script import Line
from yueni_neural.reader.source import Source

# The most lines to a reading and tokens to its passage: usually, with a long source, and alone.
_TOGETHER, _NARROWED, _ALONE = (8, 640), (4, 448), (1, 208)
_LINES_TOKENS = 400
# Between these logits of being wrong, a first look leaves doubt.
_DOUBT = (-1.5, 2.5)


class Examination:
    """An answer's lines, and all that has been found out about each."""

    def __init__(self, source: Source, lines: list[Line], model: ReaderModel) -> None:
        self.source, self.lines = source, lines
        self.typesetter = Typesetter(source, model.encoder)
        found = {line: find_copy(line, source) for line in lines}
        self.copies = {line: number for line, number in found.items() if number is not None}
        self.looks: dict[Line, list[Look]] = {line: [] for line in lines if line not in self.copies}


class _Reading(NamedTuple):
    examination: Examination
    lines: Sequence[Line]
    passage: list[int]
    # The words for each of its sentences, where they are not the source's own.
    retelling: dict[int, str] | None = None


def examine(examinations: Sequence[Examination], model: ReaderModel, *, urgent: bool) -> None:
    def plan(examination: Examination, lines: Sequence[Line], room: int) -> _Reading:
        source, length = examination.source, examination.typesetter.length
        passage = choose_passage(source, lines, length, room, urgent=urgent)
        return _Reading(examination, lines, passage)

    def look(reading: _Reading, all_cores: bool) -> None:
        for line, found in _look(reading, model, all_cores).items():
            reading.examination.looks[line].append(found)

    rank = Rank.CHECK if urgent else Rank.JOB
    first = [plan(each, *group) for each in examinations for group in _groups(each, model)]
    shared_cores().map(look, first, rank)
    second, narrowed = [], []
    for reading in first:
        examination, lines, passage, _ = reading
        for line in lines:
            looks = examination.looks[line]
            if told := by_named_columns(line, examination.source, passage):
                looks.clear()
                second.append(_Reading(examination, [line], list(told), told))
            elif told := by_named_entries(line, examination.source, passage):
                narrowed.append(looks)
                second.append(_Reading(examination, [line], list(told), told))
            elif _DOUBT[0] < looks[0].wrong < _DOUBT[1]:
                alone = plan(examination, [line], _ALONE[1])
                second += [alone] if alone != reading else []
    shared_cores().map(look, second, rank)
    # Such a line must hold with the other entries and without, and they are never its evidence.
    for looks in narrowed:
        worse = max(looks, key=lambda each: each.wrong)
        looks[:] = [worse._replace(attention=looks[-1].attention)]


def _look(reading: _Reading, model: ReaderModel, all_cores: bool) -> dict[Line, Look]:
    examination, lines, passage, retelling = reading
    if retelling:
        typesetter = Typesetter(examination.source.retold(retelling), model.encoder)
        layout = typesetter.lay_out(lines, list(range(len(passage))))
        layout = replace(layout, sentences=np.array([*passage, -1], np.int32)[layout.sentences])
    else:
        layout = examination.typesetter.lay_out(lines, passage)
    looks = model.look(layout, all_cores=all_cores)
    return {line: looks[line] for line in lines}


def _groups(examination: Examination, model: ReaderModel) -> Iterator[tuple[list[Line], int]]:
    """Neighbouring lines, in groups of about one size, each with the room for its passage."""
    lines = list(examination.looks)
    most, room = (
        _NARROWED if is_long(examination.source, examination.typesetter.length) else _TOGETHER
    )
    tokens = sum(model.encoder.count([line.text for line in lines]))
    count = min(len(lines), math.ceil(max(len(lines) / most, tokens / _LINES_TOKENS)))
    for group in range(count):
        yield lines[group * len(lines) // count : (group + 1) * len(lines) // count], room
