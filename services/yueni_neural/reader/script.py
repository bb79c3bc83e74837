"""An answer as the reader is given it: each sentence with what it must be read with."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from yueni.contracts.readings import Statement
from yueni.search.passages import refers_back
from yueni.text.inline import plain
from yueni.text.outline import Cell
from yueni.text.spellings import identifier_pattern
from yueni.text.values import Value, find_values, spell_dates
from yueni_neural.reader.source import MOST_ANCESTORS, Source
from yueni_neural.reader.terms import FIGURE, find_terms, is_among, value_term

# What a term counts for in the search for evidence, where a sentence only inherits it.
_FRAME, _PREVIOUS = 0.7, 0.15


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

    def states(self, cell: Cell) -> bool:
        """Whether it gives the cell's figures, or failing those its words."""
        if figures := FIGURE.findall(cell.value):
            return {*figures} <= {*FIGURE.findall(self.text)}
        return not cell.is_mark and is_among(cell.value, set(self.terms))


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
    return source.spellings.respell(spell_dates(_without_targets(text, source), source.language))


def _without_targets(text: str, source: Source) -> str:
    """The model never sees the targets of a page's links, and would take them to be invented."""
    for value in reversed(find_values(text, source.language) if "://" in text else ()):
        before, after = text[: value.start], text[value.end :]
        is_unseen = text.startswith("http", value.start) and value_term(value) not in source
        if is_unseen and identifier_pattern(value.key).search(source.written):
            is_target = before.endswith(" (") and after.startswith(")")
            link = "リンク" if source.language == "ja" else "the link"
            text = before[:-2] + after[1:] if is_target else before + link + after
    return text
