"""Picks the answer, documents, question and gold label out of each record of a file."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import NonNegativeInt, ValidationError
from pydantic_core import to_json

from yueni.contracts.read_options import ReadOptions, option, refuse_options
from yueni.errors import InvalidInput
from yueni.formats import limits
from yueni.formats.answer_columns import (
    ROLES,
    TEXT_ROLES,
    find_candidates,
    has_column,
    stated_names,
)
from yueni.formats.columns import stated_column
from yueni.formats.decoding import TextFile
from yueni.formats.ids import IdHashes
from yueni.formats.list_cells import printed_list, split_at_bars
from yueni.formats.records import Names, Record, as_text, key, unused_name
from yueni.formats.refusals import listed, refusal, short_row, shown, too_many_columns
from yueni.formats.sources import open_records
from yueni.formats.spelling import label_key, support_meanings
from yueni.schema import adapter

# The start and end of a stretch of an answer.
Bounds = tuple[int, int]

_FOR_PAIRS = ("premise_column", "hypothesis_column", "category_column")
_TRUTH_VALUES = ("1", "0", "true", "false", "t", "f", "yes", "no", "y", "n")
_NAMES_OF_FAULTS = ("halluc", "unsupported", "unfaithful", "inconsistent")


class AnswerRow(NamedTuple):
    id: str
    line: int
    answer: str
    # Texts, and objects as the file has them.
    documents: list[Any]
    question: str | None
    gold: bool | None
    gold_spans: list[Bounds] | None
    # Every column but the id, as the file has it.
    extra: dict[str, Any]


class AnswerRows:
    """Checked from end to end when opened, and streamed each time that it is iterated over."""

    def __init__(
        self, path: Path, name: str, options: ReadOptions, required: Sequence[str] = TEXT_ROLES
    ) -> None:
        """`required` are the roles that the caller cannot do without."""
        refuse_options(options, _FOR_PAIRS, "a file of answers")
        self.name, self._options, self._required = name, options, required
        self._meanings = support_meanings(options.labels)
        self._candidates = lru_cache(maxsize=256)(partial(find_candidates, options=options))
        self._records = open_records(TextFile(path, name, options.encoding), options, self._fits)
        self.total = self.labelled = 0
        self.columns: dict[str, None] = {}
        # The position and name of the column of ids, which is not among those.
        self.id_column: tuple[int, str] | None = None
        self._survey()

    def __iter__(self) -> Iterator[AnswerRow]:
        return (self._read(record, number) for number, record in enumerate(self._records, 1))

    def _fits(self, names: Names) -> bool:
        return all(self._candidates(names)[role] for role in self._required)

    def _survey(self) -> None:
        header = self._records.header
        # Under a header that was not understood, the faults of rows would only mislead.
        if header and header.names:
            self._require_columns(header.names, header.line)
        names: dict[str, None] = {}
        ids, first_line = IdHashes(), 0
        for record in self._records:
            self.total += 1
            names |= dict.fromkeys(record.names)
            if max(len(names), len(record.names)) > limits.COLUMNS:
                raise too_many_columns(self.name, record.line)
            row, first_line = self._read(record, self.total), first_line or record.line
            ids.add(row.id)
            for at in () if self.id_column else self._chosen(record, "id"):
                self.id_column = at, record.names[at]
            self.columns |= dict.fromkeys(row.extra)
            self.labelled += row.gold is not None
        if not self.total:
            raise InvalidInput("no_answers", f"{self.name} holds no answers.")
        self._require_columns(tuple(names), first_line)
        if repeat := ids.first_repeat((row.id, row.line) for row in self):
            message = (
                f"the id {shown(repeat.id)} is also on line {repeat.first_line}. Name another "
                f"column with {option('id_column')}, or set it to none to number the answers."
            )
            raise refusal("duplicate_id", self.name, repeat.line, message)

    def _require_columns(self, names: Names, line: int) -> None:
        for role in ROLES:
            stated = stated_names(names, self._options, role) or ()
            missing = [shown(each) for each in stated if not has_column(names, each)]
            is_needed = role in self._required or (role == "label" and self._options.labels)
            if missing or (is_needed and not self._candidates(names)[role]):
                message = (
                    f"there is no {missing[0] if missing else f'`{role}`'} column among "
                    f"{listed(list(names))}. Choose one with {option(f'{role}_column')}."
                )
                raise refusal("missing_field", self.name, line, message)

    def _read(self, record: Record, number: int) -> AnswerRow:
        found = self._candidates(record.names)
        if len(record.values) < len(record.names):
            raise short_row(self.name, record)
        extra: dict[str, Any] = {}
        for at, (name, value) in enumerate(zip(record.names, record.values, strict=True)):
            if at not in found["id"]:
                extra[unused_name(name, extra)] = value
        id = self._text(record, "id").strip() or str(number)
        if len(id) > limits.ID_CHARACTERS:
            message = f"the id is over {limits.ID_CHARACTERS:,} characters long."
            raise refusal("invalid_id", self.name, record.line, message)
        gold = self._gold(record)
        return AnswerRow(
            id=id,
            line=record.line,
            answer=self._text(record, "answer"),
            documents=self._documents(record),
            question=self._text(record, "question") or None,
            gold=gold,
            gold_spans=None if gold is None else self._spans(record),
            extra=extra,
        )

    def _chosen(self, record: Record, role: str) -> list[int]:
        """The columns that play `role` in this record: one at most, but for chosen documents."""
        positions = self._candidates(record.names)[role]
        # Beside an empty `response`, `answer` may still be the reference.
        if role != "answer":
            positions = [at for at in positions if not _is_empty(record.values[at])]
        is_stated = stated_column(self._options, role)
        if len(positions) < 2 or (role == "documents" and is_stated):
            return positions
        if role in (*TEXT_ROLES, "question") and "answer" not in self._required:
            return []
        raise self._competing(record, role, positions)

    def _competing(self, record: Record, role: str, positions: list[int]) -> InvalidInput:
        names = [record.names[at] for at in positions]
        fix = f"Choose with {option(f'{role}_column')}"
        if role == "documents":
            fix += f"; {shown(','.join(dict.fromkeys(names)))} reads them all"
        elif len(set(names)) == 1:
            fix = "Rename the others"
        message = f"the {role} could be any of the columns {listed(names)}. {fix}."
        return refusal("ambiguous_column", self.name, record.line, message)

    def _text(self, record: Record, role: str) -> str:
        for at in self._chosen(record, role):
            if isinstance(value := record.values[at], list | dict):
                message = f"{shown(record.names[at])} must be text, and is {shown(value)}."
                raise refusal("invalid_row", self.name, record.line, message)
            return as_text(value)
        return ""

    def _documents(self, record: Record) -> list[Any]:
        is_deepeval = not {"actualoutput", "retrievalcontext"}.isdisjoint(map(key, record.names))
        documents = [
            each if isinstance(each, dict) else _document_text(each)
            for at in self._chosen(record, "documents")
            for each in _as_list(
                record.values[at], is_deepeval and "context" in key(record.names[at])
            )
        ]
        return [] if all(map(_is_empty, documents)) else documents

    def _gold(self, record: Record) -> bool | None:
        """Several columns may give it, as long as they agree."""
        positions = self._candidates(record.names)["label"]
        golds = {self._meaning(record, at) for at in positions} - {None}
        if len(golds) > 1:
            raise self._competing(record, "label", positions)
        return next(iter(golds), None)

    def _meaning(self, record: Record, at: int) -> bool | None:
        column, written = record.names[at], as_text(record.values[at]).strip()
        label = label_key(written)
        names_a_fault = any(each in key(column) for each in _NAMES_OF_FAULTS)
        if label not in self._meanings:
            trouble = f"{shown(written)} under {shown(column)} is not a label"
        elif names_a_fault and label in _TRUTH_VALUES and not self._options.labels:
            trouble = f"{shown(written)} under {shown(column)} may mean supported or its opposite"
        else:
            return self._meanings[label]
        message = (
            f"{trouble}. Give meanings with {option('labels')}, as in 1=unsupported,0=supported, "
            f"or set {option('label_column')} to another column or to none."
        )
        raise refusal("unknown_label", self.name, record.line, message)

    def _spans(self, record: Record) -> list[Bounds] | None:
        for at in self._chosen(record, "spans"):
            if (spans := read_spans(record.values[at])) is None:
                message = (
                    f'{shown(record.values[at])} is not a list of spans such as [{{"start": 0, '
                    f'"end": 4}}]. Correct it, or set {option("spans_column")} to none.'
                )
                raise refusal("invalid_row", self.name, record.line, message)
            return spans
        return None


def read_spans(value: object) -> list[Bounds] | None:
    """From a list of `{start, end}` or `[start, end]`, which may be printed. None if it is not."""
    given = printed_list(value) if isinstance(value, str) else value
    if not isinstance(given, list):
        return None
    bare = [(x.get("start"), x.get("end")) if isinstance(x, dict) else x for x in given]
    try:
        spans: list[Bounds] = adapter(list[tuple[NonNegativeInt, NonNegativeInt]]).validate_python(
            bare
        )
    except ValidationError:
        return None
    return spans if all(start <= end <= limits.RECORD_CHARACTERS for start, end in spans) else None


def _is_empty(value: object) -> bool:
    if isinstance(value, str):
        return as_text(value).strip() in ("", "[]")
    return value is None or value == []


def _as_list(value: object, joined_by_bars: bool) -> list[Any]:
    if not isinstance(value, str):
        return value if isinstance(value, list) else [value]
    printed = printed_list(value)
    # A list of anything else is itself a document, such as a table in JSON.
    if printed is not None and all(map(_is_document, printed)):
        return printed
    return split_at_bars(value) if joined_by_bars else [value]


def _is_document(value: object) -> bool:
    return isinstance(value, str) or (
        isinstance(value, dict) and ("text" in value or "page_content" in value)
    )


def _document_text(value: object) -> str:
    return to_json(value).decode() if isinstance(value, list) else as_text(value)
