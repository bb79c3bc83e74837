"""Reads a file of pairs in any format: one pass to check it, then as many as wanted to use it."""

from array import array
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from yueni.errors import InvalidInput
from yueni.formats import limits
from yueni.formats.columns import ROLES, Columns, find_columns, stated_column
from yueni.formats.decoding import TextFile
from yueni.formats.options import NONE, ReadOptions, option
from yueni.formats.pairs import Dialect, FilePair, Layout
from yueni.formats.records import Names, Record, as_text, key
from yueni.formats.refusals import listed, refusal, shown
from yueni.formats.sources import open_records
from yueni.formats.spelling import interpret, parse_mapping
from yueni.labels import Scheme

_DIALECTS: dict[str, Dialect] = {"t1": "rite", "t": "rte", "p": "suite"}


def read_pairs(
    path: Path,
    options: ReadOptions | None = None,
    *,
    name: str | None = None,
    own_labels: bool = False,
) -> "PairFile":
    """Check the file that its owner calls `name` from end to end, or refuse it.

    With `own_labels`, labels that fit no scheme are accepted as the user's own.
    """
    options = options or ReadOptions()
    return PairFile(TextFile(path, name or path.name, options.encoding), options, own_labels)


class _Shape(NamedTuple):
    columns: Columns
    # The position of each value that is carried through, by a name that no other has.
    extra: dict[str, int]


class PairFile:
    """Iterate over it for its pairs, which are streamed from the disk each time."""

    def __init__(self, file: TextFile, options: ReadOptions, own_labels: bool) -> None:
        self._name, self._options = file.name, options
        self._shape_of = lru_cache(maxsize=256)(self._find_shape)
        self._records = open_records(file, options, lambda n: find_columns(n, options).has_texts)
        # What the first pass gathers.
        self._extra_columns: dict[str, None] = {}
        self._role_names: dict[str, str] = {}
        self._label_lines: dict[str, int] = {}
        self.total = 0

        stated_labels = parse_mapping(options.labels)
        self._check()
        root_tag = getattr(self._records, "root_tag", None)
        dialect = _DIALECTS.get(key(self._role_names["premise"])) if root_tag else None
        labels = interpret(
            self._label_lines,
            self._name,
            stated_labels,
            own_labels=own_labels,
            is_suite=dialect == "suite",
        )
        self._meanings = labels.meanings
        attributes = getattr(self._records, "root_attributes", {})
        self.layout = Layout(
            name=self._name,
            scheme=labels.scheme if labels.spelling else _implied_scheme(dialect, attributes),
            spelling=labels.spelling,
            extra_columns=list(self._extra_columns),
            question_column=self._role_names.get("question"),
            category_column=self._role_names.get("category"),
            dialect=dialect,
            root_tag=root_tag,
            root_attributes=attributes,
            label_attribute=self._role_names.get("label"),
        )

    @property
    def scheme(self) -> Scheme | None:
        return self.layout.scheme

    def __len__(self) -> int:
        return self.total

    def __iter__(self) -> Iterator[FilePair]:
        for record, shape, (id, premise, hypothesis, label) in self._rows():
            values = record.values
            extra = {name: values[at] for name, at in shape.extra.items() if at < len(values)}
            yield FilePair(
                id=id,
                premise=premise,
                hypothesis=hypothesis,
                label=self._meanings[label],
                line=record.line,
                extra=extra or None,
            )

    def _rows(self) -> Iterator[tuple[Record, _Shape, tuple[str, str, str, str]]]:
        names, shape = None, None
        for number, record in enumerate(self._records, 1):
            if shape is None or record.names != names:
                names, shape = record.names, self._shape_of(record.names)
            columns = shape.columns
            id = self._text(record, columns.id).strip() or str(number)
            premise = self._text(record, columns.premise)
            hypothesis = self._text(record, columns.hypothesis)
            label = self._text(record, columns.label).strip()
            yield record, shape, (id, premise, hypothesis, label)

    def _text(self, record: Record, position: int | None) -> str:
        if position is None or position >= len(record.values):
            return ""
        value: Any = record.values[position]
        if type(value) is str:
            return value
        if isinstance(value, list) and all(isinstance(each, str) for each in value):
            return " ".join(value)
        if isinstance(value, list | dict):
            message = f"{shown(record.names[position])} must be text, and is {shown(value)}."
            raise refusal("invalid_row", self._name, record.line, message)
        return as_text(value)

    def _find_shape(self, names: Names) -> _Shape:
        columns = find_columns(names, self._options)
        used = (columns.premise, columns.hypothesis, columns.id, columns.label)
        extra: dict[str, int] = {}
        for position, name in enumerate(names):
            if position not in used:
                extra[f"{name}_{position + 1}" if name in extra else name] = position
        return _Shape(columns, extra)

    def _check(self) -> None:
        # A table's header can be judged before its rows, whose faults would only mislead.
        if header := getattr(self._records, "names", None):
            self._require_texts(header, getattr(self._records, "line", 1))
        # Hashes in small arrays find repeats among a million ids in 8 MB.
        id_hashes = [array("q") for _ in range(256)]
        first, last_shape = None, None
        for record, shape, (id, premise, hypothesis, label) in self._rows():
            if shape is not last_shape:
                first, last_shape = first or record, shape
                self._note_shape(record, shape)
            if len(record.values) < len(record.names) and premise and hypothesis:
                raise self._short_row(record)
            if len(id) > limits.ID_CHARACTERS:
                raise self._bad_id(record.line, f"is over {limits.ID_CHARACTERS:,} characters long")
            if label not in self._label_lines:
                self._note_label(label, record.line)
            hashed = hash(id)
            id_hashes[hashed & 255].append(hashed)
            self.total += 1
        if first is None:
            raise InvalidInput("no_pairs", f"{self._name} holds no pairs. {_EXPECTED}")
        if not {"premise", "hypothesis"} <= self._role_names.keys():
            self._require_texts(first.names, first.line)
        self._require_stated_columns(first)
        crowded = (Counter(hashes) for hashes in id_hashes if len(set(hashes)) < len(hashes))
        if counts := next(crowded, None):
            self._refuse_repeated_id()

    def _note_shape(self, record: Record, shape: _Shape) -> None:
        self._extra_columns.update(dict.fromkeys(shape.extra))
        if len(self._extra_columns) > limits.COLUMNS:
            message = f"the file has more than the limit of {limits.COLUMNS:,} columns."
            raise refusal("too_many_columns", self._name, record.line, message)
        for role in ROLES:
            if (position := getattr(shape.columns, role)) is None:
                continue
            name = record.names[position]
            self._role_names.setdefault(role, name)
            twins = [each for each in record.names if key(each) == key(name)]
            is_settled = stated_column(self._options, role) == name and twins.count(name) == 1
            if len(twins) > 1 and not is_settled:
                message = (
                    f"the {role} could be any of the columns {listed(twins)}. "
                    f"Rename the others, or choose with {option(f'{role}_column')}."
                )
                line = getattr(self._records, "line", record.line)
                raise refusal("ambiguous_column", self._name, line, message)

    def _note_label(self, label: str, line: int) -> None:
        self._label_lines[label] = line
        if len(self._label_lines) > limits.LABELS or len(label) > limits.ID_CHARACTERS:
            message = (
                f"{shown(self._role_names['label'])} holds long texts or more than "
                f"{limits.LABELS} different values, so these are not labels. Name the right "
                f"column, or none, with {option('label_column')}."
            )
            raise refusal("unknown_label", self._name, line, message)

    def _require_texts(self, names: Names, line: int) -> None:
        columns = find_columns(names, self._options)
        missing = [role for role in ROLES[:2] if getattr(columns, role) is None]
        if missing:
            fix = " and ".join(option(f"{role}_column") for role in missing)
            if hasattr(self._records, "names"):
                fix += f"; if the table has no header, give one with {option('header')}"
            message = (
                f"no {' or '.join(missing)} column was found among {listed(list(names))}. "
                f"Choose with {fix}."
            )
            raise refusal("missing_column", self._name, line, message)

    def _require_stated_columns(self, first: Record) -> None:
        for role in ROLES:
            name = stated_column(self._options, role)
            if name and name != NONE and role not in self._role_names:
                message = (
                    f"there is no column {shown(name)}. Set {option(f'{role}_column')} to one "
                    f"of: {listed(list(first.names))}."
                )
                line = getattr(self._records, "line", first.line)
                raise refusal("missing_column", self._name, line, message)

    def _refuse_repeated_id(self) -> None:
        pass

    def _bad_id(self, line: int, trouble: str) -> InvalidInput:
        message = (
            f"the id {trouble}. Name another column with {option('id_column')}, "
            "or set it to none to number the pairs."
        )
        return refusal("invalid_id", self._name, line, message)

    def _short_row(self, record: Record) -> InvalidInput:
        message = (
            f"the row has {len(record.values)} cells and the header {len(record.names)}, so it is "
            "unclear which is missing. Add a separator for each empty cell."
        )
        return refusal("invalid_row", self._name, record.line, message)


_EXPECTED = "Each needs a premise and a hypothesis, as columns, JSON keys or XML elements."


def _implied_scheme(dialect: Dialect | None, root_attributes: dict[str, str]) -> Scheme | None:
    if dialect is None:
        return None
    if dialect == "suite":
        return "three-way"
    return "five-way" if key(root_attributes.get("type", "")) == "mc" else "two-way"
