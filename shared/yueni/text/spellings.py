"""Spells one text's values as another does, so that a model need not convert them."""

import re
from collections import defaultdict

from yueni.text.values import ERAS, Value, find_values

_FIGURES = re.compile(r"[\d,.]+")
# What makes a number part of a price, a code, a range or an ordinal.
_BINDS_NEXT, _BINDS_BACK = re.compile(r"[A-Za-z$€£¥#/~〜–-]\Z"), re.compile(r"[A-Za-z%/]|[~〜–-]\d")
_RATE = re.compile(r" (?:a|per) |/")
# Only in Japanese is the month sure to come first.
_DAY = re.compile(r"(?<![\d/年])(\d\d?)(?:/(?=\d\d?(?![\d/]))|月(?=\d\d?日))(\d\d?)日?")
# The digits before these may be a country's or a trunk's, which a writer can leave out.
_TELEPHONE_DIGITS = 9


class Spellings:
    def __init__(self, language: str) -> None:
        self._language = language
        self._known: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)

    def learn(self, text: str) -> list[Value]:
        """Note how a text writes its values, and give them."""
        values = find_values(text, self._language)
        for start, end, kind, key in values:
            self._known[kind, key][text[start:end]] = None
        for day in _DAY.finditer(text) if self._language == "ja" else ():
            self._known[_day_key(day)][day[0]] = None
        return values

    def respell(self, text: str) -> str:
        text, parts, done = _DAY.sub(self._respell_day, text), [], 0
        for value in find_values(text, self._language):
            spellings = self._known.get((value.kind, value.key), {})
            own = text[value.start : value.end]
            if value.start < done or value.kind == "identifier" or own in spellings:
                continue
            if better := next((each for each in spellings if _may_stand(each, value, text)), None):
                parts += [text[done : value.start], better]
                done = value.end
        return "".join([*parts, text[done:]])

    def _respell_day(self, day: re.Match[str]) -> str:
        spellings = self._known.get(_day_key(day), {})
        return day[0] if day[0] in spellings else next(iter(spellings), day[0])


def _day_key(day: re.Match[str]) -> tuple[str, str]:
    return "day", f"{int(day[1])}/{int(day[2])}"


def identifier_pattern(key: str) -> re.Pattern[str]:
    """Finds it, however it is spelled, in a text that went through `identifier_key`."""
    if key.isdigit():
        return re.compile(r"[\W\u30fc]{0,2}".join(key[-_TELEPHONE_DIGITS:]) + r"(?!\d)")
    if "." in key:  # A site's address is in every link to it.
        return re.compile(rf"(?<![\w+@]){re.escape(key)}(?!\w)", re.ASCII)
    # FY2024 may be written "fiscal 2024", and USD1500 "$1,500".
    figures = ",?".join(key.lstrip("abcdefghijklmnopqrstuvwxyz"))
    return re.compile(rf"(?<![a-z\d])(?:{' ?'.join(key)}|{figures})(?![a-z\d])")


def _may_stand(spelling: str, value: Value, text: str) -> bool:
    """Whether another spelling can take a value's place, and the sentence mean the same."""
    before, own, after = text[: value.start], text[value.start : value.end], text[value.end :]
    if value.kind == "time":  # A bare 11:30 may be either half of the day.
        return not own.startswith(spelling)
    if _FIGURES.fullmatch(spelling):  # 3.10 may be a version.
        return "," in own + spelling or not _FIGURES.fullmatch(own)
    if value.kind == "number":
        fits = after.startswith("年") or not spelling.startswith(tuple(ERAS))
        is_bound = _BINDS_NEXT.search(before) or _BINDS_BACK.match(after)
        return fits and (spelling[0].isdigit() or not is_bound)
    return stands_alone(value, text) and _numbers(own) != _numbers(spelling)


def stands_alone(measure: Value, text: str) -> bool:
    """Whether it could be given in another unit, which within a range or a rate it cannot."""
    return not (_BINDS_NEXT.search(text[: measure.start]) or _RATE.match(text, measure.end))


def _numbers(measure: str) -> list[str]:
    values = find_values(measure, "en" if measure.isascii() else "ja")
    return [each.key for each in values if each.kind == "number"]
