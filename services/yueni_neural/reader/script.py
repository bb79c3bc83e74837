"""An answer as the reader is given it: each sentence with what it must be read with."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from yueni.contracts.readings import Statement
from yueni.search.passages import refers_back
from yueni.text.inline import plain
from yueni.text.values import ERAS, Value, find_values, spell_dates
from yueni_neural.reader.source import MOST_ANCESTORS, Source
from yueni_neural.reader.terms import find_terms, value_term

# What a term counts for in the search for evidence, where a sentence only inherits it.
_FRAME, _PREVIOUS = 0.7, 0.15
_FIGURES = re.compile(r"[\d,.]+")
# What makes a number part of a price, a code, a range or an ordinal.
_BINDS_NEXT, _BINDS_BACK = re.compile(r"[A-Za-z$€£¥#/~〜–-]\Z"), re.compile(r"[A-Za-z%/]|[~〜–-]\d")
_RATE = re.compile(r" (?:a|per) |/")


@dataclass(eq=False)
class Line:
    text: str
    # A kind of block, or `question`.
    kind: str
    language: str
    # The question, and the headings and items that it stands under, outermost first.
    frame: tuple["Line", ...] = ()
    previous: "Line | None" = None

    @property
    def context(self) -> tuple["Line", ...]:
        return (*self.frame, self.previous) if self.previous else self.frame

    @cached_property
    def values(self) -> list[Value]:
        return find_values(self.text, self.language)

    @cached_property
    def terms(self) -> list[str]:
        return [
            *find_terms(self.text),
            *(value_term(v) for v in self.values if v.kind == "identifier"),
        ]

    @property
    def subject(self) -> dict[str, float]:
        """The terms that say what it is about, which it does not repeat itself."""
        naming = self.frame[-2:] or (self.context if refers_back(self.text) else ())
        return {term: 1.0 for line in naming for term in line.terms if term not in self.terms}

    @cached_property
    def query(self) -> dict[str, float]:
        weights = dict.fromkeys(self.previous.terms if self.previous else (), _PREVIOUS)
        weights |= {term: _FRAME for line in self.frame for term in line.terms}
        return weights | dict.fromkeys(self.terms, 1.0)


def write_script(
    statements: Sequence[Statement], question: str | None, source: Source
) -> list[Line]:
    """A line for each statement."""
    asked = _in_words_of(source, plain(question or ""))
    opening = (Line(asked, "question", source.language),) if asked else ()
    lines: list[Line] = []
    for number, (text, kind, parent) in enumerate(statements):
        above = () if parent is None else (*lines[parent].frame[len(opening) :], lines[parent])
        # An item or a row does not go on from its neighbour, which is about something else.
        goes_on = (
            number > 0 and parent != number - 1 and kind == statements[number - 1].kind == "text"
        )
        frame = (*opening, *above[-MOST_ANCESTORS:])
        previous = lines[-1] if goes_on else None
        lines.append(Line(_in_words_of(source, text), kind, source.language, frame, previous))
    return lines


def _in_words_of(source: Source, text: str) -> str:
    """With each value spelled as the source spells it, so that the model need not convert it."""
    text = spell_dates(text, source.language)
    parts, done = [], 0
    for value in find_values(text, source.language):
        own, spellings = text[value.start : value.end], source.spellings.get(value_term(value), {})
        if value.start < done or value.kind == "identifier" or own in spellings:
            continue
        if better := next((each for each in spellings if _may_stand(each, value, text)), None):
            parts += [text[done : value.start], better]
            done = value.end
    return "".join([*parts, text[done:]])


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
    # A measure changes only for another unit, and not within a range or a rate.
    is_bound = _BINDS_NEXT.search(before) or _RATE.match(after)
    return not is_bound and _numbers(own) != _numbers(spelling)


def _numbers(measure: str) -> list[str]:
    values = find_values(measure, "en" if measure.isascii() else "ja")
    return [each.key for each in values if each.kind == "number"]
