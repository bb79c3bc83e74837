"""Reads a file of answers to check, each with its documents."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import JsonValue

from yueni.check import Answer
from yueni.contracts.read_options import ReadOptions
from yueni.errors import InvalidInput
from yueni.formats.decoding import TextFile
from yueni.formats.records import Names, Record, as_text, key
from yueni.formats.refusals import listed, refusal, shown
from yueni.formats.sources import open_records
from yueni.schema import build

# The names that common evaluation sets use, the preferred one first.
_FIELDS = {
    "id": ("id",),
    "answer": ("answer", "response", "summary", "output", "actualoutput", "回答", "要約"),
    "documents": (
        *("documents", "document", "sources", "source", "contexts", "context"),
        *("retrievedcontexts", "retrievalcontext", "article", "文書", "資料"),
    ),
    "question": ("question", "query", "userinput", "質問"),
}


class FileAnswer(Answer):
    id: str
    line: int
    # The record's other fields, which are carried through to the results.
    extra: dict[str, JsonValue]


class AnswerFile:
    """Checked from end to end when opened, and streamed each time that it is iterated over."""

    def __init__(self, path: Path, name: str, options: ReadOptions) -> None:
        self._name = name
        self._records = open_records(TextFile(path, name, options.encoding), options, _is_answer)
        lines: dict[str, int] = {}
        for answer in self:
            if answer.id in lines:
                message = f"the id {shown(answer.id)} is also on line {lines[answer.id]}."
                raise refusal("duplicate_id", name, answer.line, message)
            lines[answer.id] = answer.line
        if not lines:
            raise InvalidInput("no_answers", f"{name} holds no answers.")
        self.total = len(lines)

    def __iter__(self) -> Iterator[FileAnswer]:
        return (self._read(record, number) for number, record in enumerate(self._records, 1))

    def _read(self, record: Record, number: int) -> FileAnswer:
        names = _find_fields(record.names)
        for field in "answer", "documents":
            if field not in names:
                message = f"there is no `{field}` among the fields {listed(list(record.names))}."
                raise refusal("missing_field", self._name, record.line, message)
        extra = dict(zip(record.names, record.values, strict=False))
        own = {field: extra.pop(name, None) for field, name in names.items()}
        fields = {
            "id": as_text(own.get("id")).strip() or str(number),
            "line": record.line,
            "documents": _documents(own["documents"]),
            "answer": _text(own["answer"]),
            "question": _text(own.get("question")) or None,
            "extra": {name: _plain(value) for name, value in extra.items()},
        }
        return build(FileAnswer, fields, f"{self._name}, line {record.line}: ")


def _find_fields(names: Names) -> dict[str, str]:
    by_key = {key(name): name for name in names}
    return {
        field: by_key[found]
        for field, known in _FIELDS.items()
        if (found := next((each for each in known if each in by_key), None))
    }


def _is_answer(names: Names) -> bool:
    return {"answer", "documents"} <= _find_fields(names).keys()


def _documents(value: Any) -> list[Any]:
    """One text, or a list of texts and of objects. With none, the row gets an error of its own."""
    values = value if isinstance(value, list) else [value]
    return [each if isinstance(each, dict) else {"text": _text(each)} for each in values or [""]]


def _text(value: object) -> object:
    return value if isinstance(value, dict | list) else as_text(value)


def _plain(value: object) -> object:
    """A workbook's dates are no JSON."""
    return value if value is None or isinstance(value, int | float) else _text(value)
