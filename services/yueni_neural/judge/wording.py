"""A pair as the judge is given it, with the arithmetic of units, clocks and eras already done."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from yueni.text.normalization import fold_width
from yueni.text.spellings import Spellings, stands_alone
from yueni.text.values import ERAS, Value, find_values
from yueni.verdicts import Pair

# Units further apart than this seldom measure the same thing.
_WIDEST_RATIO = 1000


class _Text(NamedTuple):
    text: str
    values: list[Value]


class _Measure(NamedTuple):
    value: Value
    # What follows its number, and how large that unit is.
    unit: str
    size: Decimal


def reword(pair: Pair) -> Pair:
    """Equal values are spelled alike, and others get a gloss by which they can be compared."""
    premise, hypothesis = fold_width(pair.premise), fold_width(pair.hypothesis)
    if find_values(hypothesis, pair.language):
        spellings = Spellings(pair.language)
        first = _Text(premise, spellings.learn(premise))
        hypothesis = spellings.respell(hypothesis)
        second = _Text(hypothesis, find_values(hypothesis, pair.language))
        premise, hypothesis = _glossed(first, second), _glossed(second, first)
    return Pair(premise=premise, hypothesis=hypothesis, language=pair.language)


def _glossed(own: _Text, other: _Text) -> str:
    parts, done = [], 0
    for end, gloss in sorted(_glosses(own, other)):
        parts += [own.text[done:end], f"({gloss})"]
        done = end
    return "".join([*parts, own.text[done:]])


def _glosses(own: _Text, other: _Text) -> Iterator[tuple[int, str]]:
    for start, end, kind, key in own.values:
        written = own.text[start:end]
        rivals = [other.text[v.start : v.end] for v in other.values if v.kind == kind]
        if not set(rivals) - {written}:
            continue
        if kind == "time":
            hour, minutes = key.split(":")
            if not written.startswith((hour, f"0{hour}")) and int(hour) > 12:
                yield end, f"{hour}:{minutes:0>2}"
        elif (era := written[:2]) in ERAS and not all(each.startswith(era) for each in rivals):
            year = "年度" if own.text.startswith("年度", end) else "年"
            yield end + len(year), key + year
    theirs = _measures(other)
    for value, _, size in _measures(own):
        alike = (each for each in theirs if each.value.kind == value.kind)
        finer = [each for each in alike if 1 < size / each.size <= _WIDEST_RATIO]
        if finer:
            _, unit, unit_size = min(finer, key=lambda each: each.size)
            yield value.end, f"{(Decimal(value.key) / unit_size).normalize():f}{unit}"


def _measures(text: _Text) -> list[_Measure]:
    return [
        _Measure(each, text.text[number.end : each.end], Decimal(each.key) / Decimal(number.key))
        for each, number in pairwise(text.values)
        if each.start == number.start and Decimal(number.key) and stands_alone(each, text.text)
    ]
