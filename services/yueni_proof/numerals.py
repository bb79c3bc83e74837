"""Reads numbers with their bounds, as in "more than 1.5 million", and compares them."""

import re
from typing import Literal, NamedTuple

from yueni_proof.tree import Word

Bound = Literal["at least", "at most", "about", "exactly", "plain"]

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_NAMED = {
    **{name: value for value, name in enumerate(_SMALL.split())},
    **{name: 10 * value for value, name in enumerate(_TENS.split(), 2)},
    **{name: value for value, name in enumerate(_ORDINALS.split(), 1)},
}
_SCALES = {
    "hundred": 1e2,
    "thousand": 1e3,
    "million": 1e6,
    "billion": 1e9,
    "bn": 1e9,
    "trillion": 1e12,
}
_DIGITS = re.compile(r"(\d[\d,]{0,30}(?:\.\d+)?)(st|nd|rd|th|bn)?")
_BOUND_PHRASES: dict[Bound, str] = {
    "at least": "at least|not? (?:less|fewer) than|(?<!no )(?<!not )more than|over",
    "at most": "at most|up to|not? more than|less than|fewer than|under",
    "about": "about|around|roughly|approximately|nearly|almost",
    "exactly": "exactly",
}
_BOUNDS = {
    bound: re.compile(rf"\b(?:{phrases})\s+[$£€]?$", re.IGNORECASE)
    for bound, phrases in _BOUND_PHRASES.items()
}
_ROUNDING = 0.1


class Numeral(NamedTuple):
    value: float
    bound: Bound
    # Whether the bound leaves out the value itself: "more than", as against "at least".
    strict: bool
    # Where the words of the bound start in the sentence.
    start: int


def read_numeral(word: Word) -> Numeral | None:
    text = word.text.lower()
    if digits := _DIGITS.fullmatch(text):
        value = float(digits[1].replace(",", "")) * _SCALES.get(digits[2], 1)
    elif text in _NAMED:
        value = _NAMED[text]
    else:
        return None
    if word.next:
        is_money = word.previous is not None and word.previous.tag == "$"
        scale = "million" if is_money and word.next.lemma == "m" else word.next.lemma
        value *= _SCALES.get(scale, 1)
    for bound, pattern in _BOUNDS.items():
        if found := pattern.search(word.sentence.text, max(0, word.start - 20), word.start):
            strict = not found[0].lower().startswith(("at ", "no", "up "))
            return Numeral(value, bound, strict, found.start())
    return Numeral(value, "plain", False, word.start)


def implies(known: Numeral, claimed: Numeral) -> bool:
    if claimed.bound in ("at least", "at most"):
        if known.bound in ("at least", "at most") and known.bound != claimed.bound:
            return False
        if known.value == claimed.value:
            return not claimed.strict or (known.strict and known.bound == claimed.bound)
        return (known.value > claimed.value) == (claimed.bound == "at least")
    if claimed.bound == "about":
        return abs(known.value - claimed.value) <= _ROUNDING * claimed.value
    if claimed.bound == "exactly" and known.bound not in ("exactly", "plain"):
        return False
    return known.value == claimed.value and known.bound != "at most"
