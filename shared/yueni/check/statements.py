"""Cuts an answer into the sentences that the reader is given, and the parts that it is not."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from yueni.contracts.readings import Statement
from yueni.text.outline import Sentence, outline

# A chat template may hold the opening tag, so that the answer has only the closing one.
THOUGHT = re.compile(r"\A(?:(?!<think).)*?</think(?:ing)?>|\A\s*<think.*?</think(?:ing)?>", re.S)
FENCED = re.compile(
    r"^[ \t]*(?P<fence>```|~~~)[ \t]*(?P<language>[\w+#-]*)[^`\n]*\n"
    r"(?P<body>.*?)(?:^[ \t]*(?P=fence)[`~]*|\Z)",
    re.DOTALL | re.MULTILINE,
)
_NOT_PROGRAMS = {
    "",
    "json",
    "jsonl",
    "text",
    "txt",
    "plaintext",
    "markdown",
    "md",
    "csv",
    "html",
    "yaml",
}


class Part(NamedTuple):
    start: int
    end: int
    # Its place among the statements. Thoughts, programs and tables' headers have none.
    statement: int | None


def split_answer(answer: str) -> tuple[list[Part], list[Statement]]:
    parts: list[Part] = []
    statements: list[Statement] = []
    for start, end, is_read in _stretches(answer):
        stretch = answer[start:end]
        if not is_read:
            if stretch.strip():
                first = end - len(stretch.lstrip())
                parts.append(Part(first, first + len(stretch.strip()), None))
            continue
        sentences = outline(stretch)
        places: dict[int | None, int] = {}
        for number, sentence in enumerate(sentences):
            if not _heads_rows(sentences, number):
                places[number] = len(statements)
                kind = "row" if sentence.kind == "header_row" else sentence.kind
                statements.append(Statement(sentence.text, kind, places.get(sentence.parent)))
            parts.append(Part(start + sentence.start, start + sentence.end, places.get(number)))
    return parts, statements


def _heads_rows(sentences: list[Sentence], number: int) -> bool:
    return [each.kind for each in sentences[number : number + 2]] == ["header_row", "row"]


def _stretches(answer: str) -> Iterator[tuple[int, int, bool]]:
    """The bounds of each, and whether it is read."""
    done = thought.end() if (thought := THOUGHT.match(answer)) else 0
    yield 0, done, False
    for fenced in FENCED.finditer(answer, done):
        yield done, fenced.start(), True
        yield *fenced.span("body"), fenced["language"].lower() in _NOT_PROGRAMS
        done = fenced.end()
    yield done, len(answer), True
