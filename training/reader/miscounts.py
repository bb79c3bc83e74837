"""Makes a wrong twin of a right answer by changing one number that it took from its source.

Right answers often hold small numbers of their own, as in "three reasons". Without these twins the
reader learns to let any small number pass.
"""

import random
import re

from training.reader.answers import TALK, Answer, Mark
from yueni.labels import CONTRADICTION
from yueni.text.values import find_values

_SERIES = (
    ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"],
    list("二三四五六七八九"),
    list("123456789"),
)
# An item's number, or a citation's, claims nothing.
_NUMBERING = re.compile(r"(?:^\W*|\[|passages? |step )\Z", re.IGNORECASE | re.MULTILINE)


def miscounted(answer: Answer, language: str, chance: random.Random) -> Answer | None:
    text, talk = answer.text, answer.marks or []
    if not answer.supported or any(mark.label != TALK for mark in talk):
        return None
    known = {value.key for each in answer.documents for value in find_values(each, language)}
    numbers = [
        (start, end)
        for start, end, kind, key in find_values(text, language)
        if kind == "number" and key in known
        if not any(mark.start < end and start < mark.end for mark in talk)
        if not (text[start].isdigit() and _NUMBERING.search(text[:start]))
    ]
    if not numbers:
        return None
    # The shorter a number, the more easily it slips through.
    [(start, end)] = chance.choices(numbers, [_weight(text[slice(*each)]) for each in numbers])
    if not (other := _nearby(text[start:end], chance)):
        return None
    moved = len(other) - (end - start)
    marks = [m if m.end <= start else Mark(m.start + moved, m.end + moved, TALK) for m in talk]
    return answer._replace(
        text=text[:start] + other + text[end:],
        supported=False,
        marks=[*marks, Mark(start, start + len(other), CONTRADICTION)],
    )


def _weight(number: str) -> float:
    return 1 / len(number) if number[0].isdigit() else 2


def _nearby(number: str, chance: random.Random) -> str | None:
    """A longer number keeps all but one digit."""
    for series in _SERIES:
        if number.lower() in series:
            place = series.index(number.lower())
            near = [*series[max(0, place - 2) : place], *series[place + 1 : place + 3]]
            other = chance.choice(near)
            return other.capitalize() if number.istitle() else other
    if not (places := [at for at, each in enumerate(number) if each in _SERIES[-1]]):
        return None
    at = chance.choice(places)
    return f"{number[:at]}{_nearby(number[at], chance)}{number[at + 1 :]}"
