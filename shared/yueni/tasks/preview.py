"""Shows how a file would be read, and what could be chosen instead, before any work starts."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from pydantic import Field
from pydantic_core import to_json

from yueni.check.answer_files import AnswerFile
from yueni.contracts.read_options import NONE, ReadOptions
from yueni.errors import InvalidInput
from yueni.formats import limits
from yueni.formats.answer_columns import find_candidates
from yueni.formats.columns import find_columns
from yueni.formats.decoding import TextFile
from yueni.formats.reading import read_pairs
from yueni.formats.records import Names, Record, as_text, key
from yueni.formats.sources import detect_format, open_records
from yueni.formats.spelling import known_meanings, label_key, parse_mapping, support_meanings
from yueni.formats.workbook import WorkbookFile, used_sheets
from yueni.labels import Scheme
from yueni.schema import Model, optional_field
from yueni.scoring.answers import SUPPORTED, UNSUPPORTED
from yueni.search.tac.reading import is_corpus, read_corpus
from yueni.text.language import detect_language
from yueni.verdicts import Problem

_ROWS = 5
_CELL_CHARACTERS = 200

TableTask = Literal["judge", "check"]


class PreviewOptions(ReadOptions):
    task: TableTask | None = Field(None, description="By default, told from the columns' names")


class Preview(Model):
    """It holds whatever could be read before a problem."""

    task: Literal["judge", "check", "corpus"]
    format: str | None = Field(None, description="`csv` (for TSV too), `xlsx`, `json` or `xml`")
    sheets: list[str] = Field([], description="Those of a workbook that are not empty")
    sheet: str | None = Field(None, description="The one that was read")
    columns: list[str] = []
    rows: list[list[str]] = Field([], description=f"The first {_ROWS}; a long cell ends in …")
    roles: dict[str, list[str]] = Field({}, description="The columns that could play each part")
    labels: dict[str, str | None] = Field(
        {}, description="Each label as written, and its meaning: `none`, or null if it is unknown"
    )
    scheme: Scheme | None = None
    language: str | None = Field(None, description="That of the first pairs")
    total: int | None = Field(None, description="How many rows a job would have")
    problem: Problem | None = optional_field("Why a job would refuse the file")


def preview(path: Path, name: str, options: PreviewOptions) -> Preview:
    found: dict[str, Any] = {"task": options.task or "judge"}
    try:
        if is_corpus(path, name):
            found["task"] = "corpus"
            read_corpus(path, name, "main", options.encoding)
        else:
            _describe(TextFile(path, name, options.encoding), options, found)
    except InvalidInput as error:
        found["problem"] = Problem(code=error.code, message=error.message)
    return Preview(**found)


def _describe(file: TextFile, options: PreviewOptions, found: dict[str, Any]) -> None:
    """Adds to `found` step by step, since any step may refuse the file."""
    found["format"] = options.input_format or detect_format(file)
    if found["format"] == "xlsx":
        found["sheets"] = used_sheets(file)
    records = open_records(file, options, lambda names: _task(names, options) is not None)
    if isinstance(records, WorkbookFile):
        found["sheet"] = records.sheet

    first = _first(records)
    columns = records.header.names if records.header else _all_names(first)
    task = options.task or _task(columns, options) or _likelier_task(columns, options)
    roles = _roles(columns, options, task)
    rows = [_cells(record, columns) for record in first]
    found |= {"task": task, "columns": columns, "roles": roles, "rows": rows}
    if len(roles["label"]) == 1:
        found["labels"] = _meanings(_labels(records, roles["label"][0]), options, task)

    if task == "check":
        found["total"] = AnswerFile(file.path, file.name, options).rows.total
        return
    pairs = read_pairs(file.path, options, name=file.name)
    languages = Counter(detect_language(x.premise, x.hypothesis) for x in islice(pairs, _ROWS))
    found |= {
        "total": pairs.total,
        "scheme": pairs.scheme,
        "language": max(languages, key=languages.__getitem__),
    }


def _task(names: Names, options: PreviewOptions) -> TableTask | None:
    """The task whose texts all have a column among these."""
    if options.task != "check" and find_columns(names, options).has_texts:
        return "judge"
    candidates = find_candidates(names, options)
    fits = options.task != "judge" and candidates["answer"] and candidates["documents"]
    return "check" if fits else None


def _likelier_task(names: Names, options: ReadOptions) -> TableTask:
    has_answers = find_candidates(names, options)["answer"] or any(
        "answer" in key(x) for x in names
    )
    return "check" if has_answers else "judge"


def _roles(names: Names, options: ReadOptions, task: TableTask) -> dict[str, list[str]]:
    if task == "check":
        candidates = find_candidates(names, options)
        return {role: [names[at] for at in each] for role, each in candidates.items()}
    positions = asdict(find_columns(names, options))
    return {role: [] if at is None else [names[at]] for role, at in positions.items()}


def _first(records: Iterable[Record]) -> list[Record]:
    first = []
    # The whole reading reports a faulty row, in its turn among other faults.
    with suppress(InvalidInput):
        for record in islice(records, _ROWS):
            first.append(record)
    return first


def _all_names(records: list[Record]) -> Names:
    names = dict.fromkeys(name for record in records for name in record.names)
    return tuple(islice(names, limits.COLUMNS))


def _cells(record: Record, columns: Names) -> list[str]:
    by_name = dict(zip(record.names, record.values, strict=False))
    values = record.values if record.names == columns else map(by_name.get, columns)
    return list(map(_shown, values))


def _shown(value: object) -> str:
    text = "" if value is None else value if isinstance(value, str) else to_json(value).decode()
    return str(text) if len(text) <= _CELL_CHARACTERS else f"{text[:_CELL_CHARACTERS]}…"


def _labels(records: Iterable[Record], column: str) -> list[str]:
    """The column's different values, or none if they are too many or too long to be labels."""
    written: dict[str, None] = {}
    with suppress(InvalidInput):
        for record in records:
            value = dict(zip(record.names, record.values, strict=False)).get(column)
            written[text := as_text(value).strip()] = None
            if len(written) > limits.LABELS or len(text) > _CELL_CHARACTERS:
                return []
    return sorted(filter(None, written))


def _meanings(written: list[str], options: ReadOptions, task: TableTask) -> dict[str, str | None]:
    known: dict[str, str | None]
    if task == "check":
        names = {True: SUPPORTED, False: UNSUPPORTED, None: None}
        known = {each: names[x] for each, x in support_meanings(options.labels).items()}
    else:
        known = known_meanings(set(map(label_key, written)), parse_mapping(options.labels))
    named = {each: meaning or NONE for each, meaning in known.items()}
    return {each: named.get(label_key(each)) for each in written}
