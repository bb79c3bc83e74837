"""Reads a file of answers to check, each with its documents."""

from collections import deque
from collections.abc import Iterator
from pathlib import Path

from pydantic import JsonValue

from yueni.check import Answer
from yueni.contracts.read_options import ReadOptions
from yueni.formats.answer_rows import AnswerRows, Bounds
from yueni.formats.cells import ERROR_VALUE
from yueni.schema import build, optional_field
from yueni.verdicts import Problem


class FileAnswer(Answer):
    id: str
    line: int
    # Whether the file calls it supported, and which stretches of it the file calls wrong.
    gold: bool | None = optional_field()
    gold_spans: list[Bounds] | None = optional_field()
    # The record's fields, which are carried through to the results.
    extra: dict[str, JsonValue]

    @property
    def failed_formula(self) -> Problem | None:
        texts = [("answer", self.answer), ("question", self.question or "")]
        for name, text in [*texts, *(("document", each.text) for each in self.documents)]:
            if ERROR_VALUE.fullmatch(text.strip()):
                message = f"The {name} is {text}, a spreadsheet's error value. Mend its formula."
                return Problem(code="invalid_text", message=message)
        return None


class AnswerFile:
    """Checked from end to end when opened, and streamed each time that it is iterated over."""

    def __init__(self, path: Path, name: str, options: ReadOptions) -> None:
        self.rows = AnswerRows(path, name, options)
        deque(self, maxlen=0)

    def __iter__(self) -> Iterator[FileAnswer]:
        for row in self.rows:
            yield build(FileAnswer, row._asdict(), f"{self.rows.name}, line {row.line}: ")
