"""What is known for certain about each token of an answer, which the model is told."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from yueni_neural.encoding import Integers, Text
from yueni_neural.reader.limits import is_above_limit
from yueni_neural.reader.script import Line
from yueni_neural.reader.source import Source
from yueni_neural.reader.terms import content_words, value_term

# Each token has six hints, and each hint is a row of one table. First: a marker, or the length of
# the longest run of tokens around it that the passage has too.
_RUNS = (1, 2, 3, 5, 8)
OPENING, CLOSING = 6, 7
# Then where its word is found, and its value. The row itself stands for having none.
_WORD, _VALUE = 8, 13
_IN_BEST, _IN_SOURCE, _IN_QUESTION, _NOWHERE = 1, 2, 3, 4
# Then the kind of its line.
_KINDS = {"text": 18, "code": 18, "item": 19, "heading": 20, "row": 21, "question": 22}
# Then whether its best match is about the line's subject, or a lesser match is.
_NO_SUBJECT, _SAME_SUBJECT, _OTHER_SUBJECT = 23, 24, 25
# Last, whether a figure in the question is above the source's, or below it.
_ABOVE_LIMIT = {None: 26, True: 27, False: 28}
HINT_ROWS = 29
# A Japanese word has several terms, and is found if this share of them is.
_MOSTLY = 0.7

Runs = set[tuple[str, ...]]


def has_limit(hints: Integers) -> bool:
    return bool((hints[:, -1] != _ABOVE_LIMIT[None]).any())


def token_runs(pieces: Sequence[str]) -> Runs:
    return {tuple(pieces[at : at + size]) for size in _RUNS for at in range(len(pieces) - size + 1)}


def pieces_of(text: str, tokens: Text) -> list[str]:
    return [text[start:end].strip().casefold() for start, end in tokens.offsets.tolist()]


def _subject_hint(line: Line, source: Source, passage: list[int]) -> int:
    numbers = np.array(passage, np.intp)
    subject = source.credits(line.subject, numbers).sum(axis=0)
    if not subject.any():
        return _NO_SUBJECT
    own = source.credits(dict.fromkeys(line.terms, 1.0), numbers).sum(axis=0)
    ours, rivals = (subject[own >= share * own.max()].max() for share in (0.95, 0.5))
    return _OTHER_SUBJECT if ours < _MOSTLY * rivals else _SAME_SUBJECT if ours else _NO_SUBJECT


def find_hints(
    line: Line, tokens: Text, source: Source, passage: list[int], matching: int, runs: Runs
) -> Integers:
    """For the line's opening marker, tokens and closing marker. `matching` matches it best."""
    best = [*source.above(matching), matching]
    asked = [each for each in line.frame if each.kind == "question"]
    limit = _ABOVE_LIMIT[is_above_limit(asked[0], source, passage) if asked else None]
    shared = 0, _WORD, _VALUE, _KINDS[line.kind], _subject_hint(line, source, passage), limit
    hints = np.tile(np.array(shared, np.int32), (len(tokens.ids) + 2, 1))
    hints[0, 0], hints[-1, 0] = OPENING, CLOSING
    own, pieces = hints[1:-1], pieces_of(line.text, tokens)
    for level, size in enumerate(_RUNS, 1):
        for at in range(len(pieces) - size + 1):
            if tuple(pieces[at : at + size]) in runs:
                own[at : at + size, 0] = level

    in_question = {term for each in asked for term in each.terms}
    in_question |= {value_term(v) for each in asked for v in each.values}

    def place(term: str) -> int:
        if term not in source:
            return _IN_QUESTION if term in in_question else _NOWHERE
        return _IN_BEST if np.isin(best, source.holders(term)).any() else _IN_SOURCE

    def covered(start: int, end: int) -> NDArray[np.bool_]:
        return (tokens.offsets[:, 0] < end) & (tokens.offsets[:, 1] > start)

    for start, end, terms in content_words(line.text):
        places = sorted(map(place, terms))
        own[covered(start, end), 1] = _WORD + places[int(_MOSTLY * len(places))]
    for value in line.values:
        if value.kind in ("number", "time", "identifier"):
            own[covered(value.start, value.end), 2] = _VALUE + place(value_term(value))
    # The opening marker learns the worst of each.
    hints[0, 1:3] = hints[:, 1:3].max(axis=0)
    return hints
