"""Finds what must be compared exactly: numbers, times, measures, addresses and codes."""

import datetime
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from text_to_num import Token, find_numbers

from yueni.text.morphemes import analyzer
from yueni.text.rewriting import Rewriting

_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "bn": 10**9, "trillion": 10**12}
ERAS = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018}
_MEASURES = {
    "seconds": {
        1: "second sec 秒 秒間",
        60: "minute min 分 分間",
        3600: "hour hr 時間",
        86400: "day 日 日間",
        604800: "week 週間",
    },
    "months": {1: "month か月 ヶ月 カ月 か月間 ヶ月間 カ月間", 12: "year 年間"},
    "millimetres": {
        1: "mm millimetre millimeter",
        10: "cm centimetre centimeter センチメートル",
        1000: "m metre meter メートル",
        10**6: "km kilometre kilometer キロメートル",
    },
    "milligrams": {1: "mg milligram", 1000: "g gram グラム", 10**6: "kg kilogram キログラム"},
    "millilitres": {1: "ml millilitre milliliter ミリリットル", 1000: "l litre liter リットル"},
}
_UNITS = {
    name: (measure, size)
    for measure, sizes in _MEASURES.items()
    for size, names in sizes.items()
    for name in names.split()
}

_IDENTIFIER = re.compile(
    r"""(?<![\w.+-])(?:
      (?:https?://|www\.)[!#-'*-;=?-Z_a-z~]*[\w/]         # a link
    | [\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+                   # an email address
    | \d{1,4}(?:-\d{2,4}){1,3}-\d{3,4}(?<=[\d-]{11})      # a telephone number
    | (?=[A-Z\d-]{0,30}\d{3})[A-Z][A-Z\d-]{3,30}[A-Z\d]   # a code
    )(?!\w)""",
    re.VERBOSE | re.ASCII,
)
_DIGITS = re.compile(
    r"(?<![\d.])(\d{1,3}(?:,\d{3})+(?!\d)|\d+)(\.\d+)?"
    rf"(?:[ -]?({'|'.join(_SCALES)})\b|([km])\b)?",
    re.IGNORECASE,
)
_KANJI_NUMERAL = re.compile("[〇一二三四五六七八九十百千万億兆]")
_WORD = re.compile(r"[A-Za-z]+(?:-[A-Za-z]+ty\b|(?<=ty)-[a-z]+)?|\S")
# In a text whose numerals have all been made plain digits.
_VALUE = re.compile(
    rf"""
      (?P<era>{"|".join(ERAS)})(?P<year>\d\d?|元)(?=年)
    | (?P<noon>\bnoon\b|正午) | (?P<midnight>\bmidnight\b)
    | (?P<half>午前|午後)?(?P<hour>\d\d?)
      (?: 時(?!間)(?:(?P<minutes>\d\d?)分|(?P<thirty>半))?
        | (?::(?P<clock>\d\d?)(?::00)?)?\s?(?P<meridiem>[ap])(?:m\b|\.m\.?)
        | :(?P<late>\d\d?)(?::00)?(?!\d))
    | (?P<number>\d+(?:\.\d+)?)
      (?:[ -]?(?P<unit>{"|".join(sorted(_UNITS, key=len, reverse=True))})s?(?![a-z]))?
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_GOES_ON = re.compile(r"半| and a half|(?<=分)の\d")
_AFTER_A_DATE = re.compile(r"に|から|まで|以[降前来]|\d")
_NUMERIC_DATE = re.compile(
    r"(?<![\w/-])([12]\d{3})([-/])(\d\d?)\2(\d\d?)(?:T|(?![\w/-]))", re.ASCII
)
_MONTHS = "January February March April May June July August September October November December"


class Value(NamedTuple):
    start: int
    end: int
    # `identifier`, `time`, `number`, or a measure's unit. Like `key`, the same in any spelling.
    kind: str
    key: str


def find_values(text: str, language: str) -> list[Value]:
    """In a text in NFKC. A measure is followed by its own number, and no others overlap."""
    values = [
        Value(*found.span(), "identifier", identifier_key(found[0]))
        for found in _IDENTIFIER.finditer(text)
    ]
    if values:
        text = _IDENTIFIER.sub(lambda found: " " * len(found[0]), text)
    digits = _in_digits(text, language)
    matches = list(_VALUE.finditer(digits.text))
    parts = {each for pair in pairwise(matches) if _is_compound(*pair) for each in pair}
    for found in matches:
        start, end = digits.original(*found.span())
        if not found["number"]:
            values.append(Value(start, end, *_year_or_time(found)))
            continue
        number = Decimal(found["number"])
        if found not in parts and _is_measure(found):
            measure, size = _UNITS[found["unit"].lower()]
            values.append(Value(start, end, measure, _spelled(number * size)))
        start, end = digits.original(*found.span("number"))
        # "One" is more often a pronoun than a count.
        if number != 1 or found["unit"] or text[start].isdigit():
            values.append(Value(start, end, "number", _spelled(number)))
    return sorted(values, key=lambda value: value.start)


def identifier_key(text: str) -> str:
    """A text with what may differ between two spellings of an address or code taken out."""
    return re.sub(r"https?://|www\.|/(?!\w)|-", "", text.casefold())


def spell_dates(text: str, language: str) -> str:
    """2026-03-14 as a sentence would have it."""

    def spell(found: re.Match[str]) -> str:
        try:
            date = datetime.date(int(found[1]), int(found[3]), int(found[4]))
        except ValueError:
            return found[0]
        gap = " " if found[0].endswith("T") else ""
        if language == "ja":
            return f"{date.year}年{date.month}月{date.day}日{gap}"
        return f"{_MONTHS.split()[date.month - 1]} {date.day}, {date.year}{gap}"

    return _NUMERIC_DATE.sub(spell, text) if language in ("en", "ja") else text


def _is_measure(found: re.Match[str]) -> bool:
    text, unit = found.string, found["unit"]
    if not unit or unit in ("G", "M") or _GOES_ON.match(text, found.end()):
        return False
    is_date = text.endswith("月", 0, found.start()) or _AFTER_A_DATE.match(text, found.end())
    return not (unit == "日" and is_date)


def _is_compound(first: re.Match[str], second: re.Match[str]) -> bool:
    """As 1 hour 30 minutes is, of which neither part is the measure."""
    gap = first.string[first.end() : second.start()]
    return bool(first["unit"] and second["unit"]) and gap.strip() in ("", "and")


def _year_or_time(found: re.Match[str]) -> tuple[str, str]:
    if found["era"]:
        return "number", str(ERAS[found["era"]] + int(found["year"].replace("元", "1")))
    hour = int(found["hour"] or (12 if found["noon"] else 0))
    if half := found["half"] or found["meridiem"]:
        hour = hour % 12 + 12 * (half in ("午後", "p", "P"))
    minutes = found["minutes"] or found["clock"] or found["late"] or (30 if found["thirty"] else 0)
    return "time", f"{hour % 24}:{int(minutes)}"


def _spelled(number: Decimal) -> str:
    return f"{number.normalize():f}" if number.adjusted() < 28 else str(number)


def _in_digits(text: str, language: str) -> Rewriting:
    digits, done = Rewriting(), 0
    for start, end, number in sorted(_numerals(text, language), key=lambda n: (n[0], -n[1])):
        if start >= done:
            digits.write(text[done:start], done, start)
            digits.write(number, start, end)
            done = end
    digits.write(text[done:], done, len(text))
    return digits


def _numerals(text: str, language: str) -> Iterator[tuple[int, int, str]]:
    for found in _DIGITS.finditer(text):
        number = found[1].replace(",", "") + (found[2] or "")
        # Only in a price is "m" a million, and no metre.
        is_price = text[found.start() - 1 : found.start()] in tuple("$€£¥")
        if scale := found[3] or (found[4] if is_price else None):
            factor = (_SCALES | {"k": 10**3, "m": 10**6})[scale.lower()]
            yield *found.span(), _spelled(Decimal(number) * factor)
        else:
            yield found.start(), found.end(2 if found[2] else 1), number
    if language == "en":
        words = list(_WORD.finditer(text))
        for each in find_numbers([_Word(word[0]) for word in words], "en", 0):
            if not each.is_ordinal and words[each.start][0].lower() not in _SCALES:
                yield words[each.start].start(), words[each.end - 1].end(), each.text
    elif language == "ja" and _KANJI_NUMERAL.search(text):
        for start, tag, morpheme in analyzer().morphemes(text):
            if tag == "NUM" and _DIGITS.fullmatch(number := morpheme.normalized_form()):
                yield start, start + len(morpheme.surface()), number


class _Word(Token):  # type: ignore[misc]
    def __init__(self, text: str) -> None:
        self._text = text

    def text(self) -> str:
        return self._text
