"""Has the model look at an answer's lines: a few at a time, and then alone at the doubtful ones."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from yueni_neural.cores import Rank, shared_cores
from yueni_neural.reader.certainties import find_copy
from yueni_neural.reader.layout import Typesetter
from yueni_neural.reader.model import Look, ReaderModel
from yueni_neural.reader.passages import choose_passage, is_long
from yueni_neural.reader.rows import misleading_rows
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


def examine(examinations: Sequence[Examination], model: ReaderModel, *, urgent: bool) -> None:
    def plan(examination: Examination, lines: Sequence[Line], room: int) -> _Reading:
        source, length = examination.source, examination.typesetter.length
        passage = choose_passage(source, lines, length, room, urgent=urgent)
        return _Reading(examination, lines, passage)

    def look(reading: _Reading, all_cores: bool) -> None:
        examination, lines, passage = reading
        looks = model.look(examination.typesetter.lay_out(lines, passage), all_cores=all_cores)
        for line in lines:
            examination.looks[line].append(looks[line])

    rank = Rank.CHECK if urgent else Rank.JOB
    first = [plan(each, *group) for each in examinations for group in _groups(each, model)]
    shared_cores().map(look, first, rank)
    second, narrowed = [], []
    for reading in first:
        examination, lines, passage = reading
        for line in lines:
            if misleading := misleading_rows(line, examination.source, passage):
                narrowed.append(examination.looks[line])
                second.append(_Reading(examination, [line], sorted(set(passage) - misleading)))
            elif _DOUBT[0] < examination.looks[line][0].wrong < _DOUBT[1]:
                alone = plan(examination, [line], _ALONE[1])
                second += [alone] if alone != reading else []
    shared_cores().map(look, second, rank)
    # Such a line must hold both with the other rows and without, and they are never its evidence.
    for looks in narrowed:
        worse = max(looks, key=lambda each: each.wrong)
        looks[:] = [worse._replace(attention=looks[-1].attention)]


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
