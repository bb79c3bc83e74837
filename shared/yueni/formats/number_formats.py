"""Shows a number or date as a spreadsheet's format code does (ECMA-376, part 1, 18.8.31)."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import NamedTuple

_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]'
    r"|(?P<code>\[(?:h+|m+|s+|[<>=][^\]]*)\]|general|am/pm|e[-+]|(?:[#0?]|\.[#0?])[#0?,]*(?:\.[#0?]*)?,*"
    r"|y+|m+|d+|h+|s+|g+|e+|a{3,4}|[%;])"
    # Colours and padding show as nothing.
    r"|\[[^\]]*\]|[_*].|@|(?P<plain>.)",
    re.IGNORECASE | re.DOTALL,
)
_DAY_ZERO = date(1899, 12, 31)
_ROOM = Context(prec=1000, rounding=ROUND_HALF_UP)


class _Token(NamedTuple):
    """A code in lower case, or else text to show as it is."""

    code: str
    text: str


@lru_cache(maxsize=256)
def _sections(format: str) -> list[list[_Token]]:
    """Those for positive numbers, negative ones and zero, as far as the format has them."""
    sections: list[list[_Token]] = [[]]
    for match in _TOKEN.finditer(format):
        if match["code"] == ";":
            sections.append([])
        elif match["code"]:
            sections[-1].append(_Token(match["code"].lower(), ""))
        elif match.lastgroup:
            sections[-1].append(_Token("", match[match.lastgroup]))
    return sections


def show_number(value: float, format: str) -> str:
    """Fractions, exponents and conditions give the plain number, which is the same quantity."""
    # A spreadsheet keeps 15 digits, so 0.1 + 0.2 shows as 0.3.
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
    sections = _sections(format)
    index = 1 if number < 0 and len(sections) > 1 else 2 if not number and len(sections) > 2 else 0
    tokens = sections[index]
    places = [code for code, _ in tokens if code and code != "%"]
    is_plain = all(code == "general" or not code.strip("#0?,.") for code in places)
    is_fraction = len(places) > 1 and any("/" in text or "." in code for code, text in tokens)
    if is_fraction or not is_plain or not (places or "".join(text for _, text in tokens).strip()):
        return f"{number:f}"
    size = abs(number).scaleb(2 * tokens.count(_Token("%", "")))
    digits = iter(_spread(size, places) if len(places) > 1 else [_figure(size, x) for x in places])
    shown = "".join(
        code if code == "%" else next(digits) if code else text for code, text in tokens
    )
    return ("-" if number < 0 and not index else "") + shown.strip()


def _figure(size: Decimal, code: str) -> str:
    if code == "general":
        return f"{size:f}"
    # Each comma at the end stands for a thousand.
    places = code.rstrip(",")
    whole, _, fraction = places.partition(".")
    scaled = size.scaleb(-3 * (len(code) - len(places)))
    rounded = scaled.quantize(Decimal(1).scaleb(-len(fraction)), context=_ROOM)
    before, _, after = format(rounded, ",f" if "," in whole else "f").partition(".")
    before = before.lstrip("0").zfill(whole.count("0"))
    after = after.rstrip("0").ljust(fraction.count("0"), "0")
    return f"{before}.{after}" if after else before or "0"


def _spread(size: Decimal, places: list[str]) -> list[str]:
    """The digits in groups, filled from the right, as in a postal code's 000-0000."""
    digits, groups = _figure(size, "".join(places).replace(",", "")), []
    for code in reversed(places[1:]):
        groups.append(digits[-len(code) :])
        digits = digits[: -len(code)]
    return [digits, *reversed(groups)]


def show_moment(value: date | time | timedelta, format: str) -> str:
    """Names are in English, and the year of a Japanese era is given as the Western year."""
    if isinstance(value, timedelta):
        seconds = round(value.total_seconds())
        return f"{'-' * (seconds < 0)}{abs(seconds) // 3600}:{_at(abs(seconds)):%M:%S}"
    if isinstance(value, time):
        value = datetime.combine(_DAY_ZERO, value)
    elif not isinstance(value, datetime):
        value = datetime.combine(value, time())
    tokens = _sections(format)[0]
    codes = ["", *(code for code, _ in tokens if code), ""]
    fields = iter(
        _field(value, code, is_minute=before[:1] == "h" or after[:1] == "s", half="am/pm" in codes)
        for before, code, after in zip(codes, codes[1:], codes[2:], strict=False)
    )
    return "".join(next(fields) if code else text for code, text in tokens).strip()


def _at(seconds: int) -> datetime:
    return datetime.combine(_DAY_ZERO, time()) + timedelta(seconds=seconds % 3600)


def _field(moment: datetime, code: str, *, is_minute: bool, half: bool) -> str:
    numbers = {
        "m": moment.minute if is_minute else moment.month,
        "d": moment.day,
        "h": (moment.hour % 12 or 12) if half else moment.hour,
        "s": moment.second,
    }
    match code[0], len(code):
        case letter, 1 | 2 if letter in numbers:
            return str(numbers[letter]).zfill(len(code))
        case "y", 1 | 2:
            return f"{moment:%y}"
        case "y" | "e", _:
            return str(moment.year)
        case "m", length:
            return f"{moment:%b}" if length == 3 else f"{moment:%B}"
        case "d", length:
            return f"{moment:%a}" if length == 3 else f"{moment:%A}"
        case "a", 5:
            return "AM" if moment.hour < 12 else "PM"
        case "a", length:
            return "月火水木金土日"[moment.weekday()] + "曜日" * (length == 4)
        case ".", length:
            return f".{moment:%f}"[:length]
    return ""
