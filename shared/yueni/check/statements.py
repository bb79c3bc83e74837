"""Cuts an answer into the sentences that the reader is given, and the parts that it is not."""

import re
from bisect import bisect_right
from itertools import filterfalse
from typing import NamedTuple

from yueni.contracts.readings import Statement
from yueni.text.outline import Sentence, outline
from yueni.text.thoughts import thought_end

FENCED = re.compile(
    r"^[ \t]*(?P<fence>```|~~~)[ \t]*(?P<language>[\w+#-]*)[^`\n]*\n"
    r"(?P<body>.*?)(?:^[ \t]*(?P=fence)[`~]*|\Z)",
    re.DOTALL | re.MULTILINE,
)
_PROGRAMMING_LANGUAGES = """
    bash c c# c++ cmd console cpp cs csharp css dart dockerfile go haskell java javascript js jsx
    kotlin lua perl php powershell py python r ruby rust scala sh shell sql swift ts tsx typescript
    zsh
"""


class Part(NamedTuple):
    start: int
    end: int
    # Its place among the statements. Thoughts, programs and tables' headers have none.
    statement: int | None


def split_answer(answer: str) -> tuple[list[Part], list[Statement]]:
    said_from = thought_end(answer)
    fences = list(FENCED.finditer(answer, said_from))
    unread = [(0, said_from), *(each.span("body") for each in fences if _is_program(each))]
    parts = [_trimmed(answer, start, end) for start, end in unread if answer[start:end].strip()]

    sentences = _sentences(answer, said_from, fences)
    statements: list[Statement] = []
    places: dict[int | None, int] = {}
    for number in sorted(range(len(sentences)), key=lambda each: sentences[each].start):
        start, end, kind, text, parent, _ = sentences[number]
        if not _heads_rows(sentences, number):
            places[number] = len(statements)
            statements.append(Statement(text, kind.removeprefix("header_"), places.get(parent)))
        parts.append(Part(start, end, places.get(number)))
    return sorted(parts, key=lambda part: part.start), statements


def _sentences(answer: str, said_from: int, fences: list[re.Match[str]]) -> list[Sentence]:
    """Those of the prose, and then those of each fence, under what leads up to it."""
    # With line breaks in the fences' place, a heading holds on both sides of one.
    prose = "\n" * said_from + FENCED.sub(lambda each: "\n" * len(each[0]), answer[said_from:])
    sentences = outline(prose)
    starts = [sentence.start for sentence in sentences]
    for fence in filterfalse(_is_program, fences):
        lead, first, shift = None, len(sentences), fence.start("body")
        if before := bisect_right(starts, shift):
            _, _, kind, text, parent, _ = sentences[before - 1]
            lead = before - 1 if kind == "heading" or text.endswith(":") else parent
        for start, end, kind, text, parent, _ in outline(fence["body"]):
            parent = lead if parent is None else first + parent
            sentences.append(Sentence(shift + start, shift + end, kind, text, parent))
    return sentences


def _is_program(fence: re.Match[str]) -> bool:
    return fence["language"].lower() in _PROGRAMMING_LANGUAGES.split()


def _trimmed(answer: str, start: int, end: int) -> Part:
    first = end - len(answer[start:end].lstrip())
    return Part(first, first + len(answer[start:end].strip()), None)


def _heads_rows(sentences: list[Sentence], number: int) -> bool:
    return [each.kind for each in sentences[number : number + 2]] == ["header_row", "row"]
