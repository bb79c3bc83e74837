"""Narrows a long source to the sentences that bear on some lines of an answer."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, zip_longest

import numpy as np

from yueni_neural.reader.script import Line
from yueni_neural.reader.source import Source

# A sentence's length in tokens.
Length = Callable[[int], int]

# In tokens. From a longer source, sentences are also found by their meaning.
_LONG_SOURCE = 1792
_CANDIDATES_PER_TERM = 24
_MOST_PICKS = 24
# What is left of a term's weight once a chosen sentence holds it.
_COVERED = 0.35
# A sentence with this share of a line's weight is what the line is about.
_GOOD_SHARE = 0.5
# A shorter sentence, such as a table's cell, says nothing without its neighbours.
_FRAGMENT = 8


def fits(source: Source, length: Length, room: int) -> bool:
    total = 0
    return all((total := total + length(number)) <= room for number in range(len(source)))


def is_long(source: Source, length: Length) -> bool:
    """Whether a reading would leave out most of it."""
    return not fits(source, length, _LONG_SOURCE)


def choose_passage(
    source: Source, lines: Sequence[Line], length: Length, room: int, *, urgent: bool
) -> list[int]:
    """Sentences in their order, each with those that it stands under, in `room` tokens."""
    if fits(source, length, room):
        return list(range(len(source)))
    by_meaning = is_long(source, length)
    rankings = [_ranking(source, line, by_meaning, urgent) for line in lines]
    ranked = [each for picks in zip_longest(*rankings) for each in picks if each is not None]

    def with_neighbours(number: int) -> list[int]:
        reach = (3, 3) if length(number) < _FRAGMENT else (1, 0)
        return _around(source, number, *reach)

    leading = 2 * len(lines)
    wanted = chain(
        ([number] for number in ranked[:leading]),
        map(with_neighbours, ranked[:leading]),
        ([number] for number in ranked[leading:]),
        (_around(source, number, 1, 1) for number in ranked),
        ([number] for number in range(min(len(source), room))),
    )
    chosen: set[int] = set()
    for numbers in wanted:
        new = {each for number in numbers for each in (*source.above(number), number)} - chosen
        cost = sum(map(length, new))
        if cost <= room or not chosen:
            chosen |= new
            room -= cost
    return sorted(chosen)


def _around(source: Source, number: int, before: int, after: int) -> list[int]:
    near = range(max(0, number - before), min(len(source), number + after + 1))
    return [each for each in near if source.document_of[each] == source.document_of[number]]


def _ranking(source: Source, line: Line, by_meaning: bool, urgent: bool) -> list[int]:
    picks = list(_cover(source, line))
    wanted = dict.fromkeys(line.terms, 1.0)
    found = source.credits(wanted, np.array(picks[:1], np.intp)).sum()
    if not by_meaning or found >= _GOOD_SHARE * sum(map(source.rarity, wanted)):
        return picks
    # The longer the text, the more sentences come close by chance.
    count = max(2, round(math.log2(len(source))) - 4)
    nearest = chain.from_iterable(source.nearest(line.text, count, urgent=urgent))
    return [each for pair in zip_longest(picks, nearest) for each in pair if each is not None]


def _cover(source: Source, line: Line) -> Iterator[int]:
    """Each sentence adds most to those before it."""
    holders = {term: np.array(source.holders(term), np.intp) for term in line.query}
    totals = np.zeros(len(source), np.float32)
    for term, numbers in holders.items():
        totals[numbers] += line.query[term] * source.rarity(term)
    best = [
        numbers[np.argsort(-totals[numbers], kind="stable")[:_CANDIDATES_PER_TERM]]
        for numbers in holders.values()
    ]
    found = np.unique(np.concatenate([np.empty(0, np.intp), *best]))
    # What follows a match may hold the value that it names.
    candidates = np.union1d(found, np.minimum(found + 1, len(source) - 1))
    credits = source.credits(line.query, candidates)
    left = np.ones(len(credits), np.float32)
    most = np.maximum(credits.max(axis=1, initial=0), 1e-9)
    for _ in range(min(_MOST_PICKS, len(candidates))):
        pick = int(np.argmax(left @ credits))
        yield int(candidates[pick])
        left *= 1 - (1 - _COVERED) * credits[:, pick] / most
        credits[:, pick] = -1e-6
