"""The first pass over a file of pairs: it learns what is there, and refuses what is unclear."""

from yueni.contracts.read_options import NONE, option
from yueni.errors import InvalidInput, TooLarge
from yueni.formats import limits
from yueni.formats.answer_columns import find_candidates
from yueni.formats.columns import ROLES, TEXT_ROLES, find_columns, stated_column
from yueni.formats.ids import IdHashes
from yueni.formats.pair_rows import PairRows, Shape
from yueni.formats.records import Record, key
from yueni.formats.refusals import listed, no_pairs, refusal, short_row, shown, too_many_columns


class Survey:
    def __init__(self, rows: PairRows) -> None:
        self._name, self._options, self._header = rows.name, rows.options, rows.records.header
        self.total = 0
        self.columns: dict[str, None] = {}
        self.extra_columns: dict[str, None] = {}
        # For each role that some column plays, that column's name.
        self.column_names: dict[str, str] = {}
        # For each label as written, the line where it first stands.
        self.label_lines: dict[str, int] = {}

        # Under a header that was not understood, the faults of rows would only mislead.
        if self._header and self._header.names:
            self._require_texts(self._header)
        first, last_shape, ids = None, None, IdHashes()
        for record, shape, id, premise, hypothesis, label in rows:
            if shape is not last_shape:
                first, last_shape = first or record, shape
                self._note_shape(self._header or record, shape)
            if len(record.values) < len(record.names) and premise and hypothesis:
                raise short_row(self._name, record)
            if len(id) > limits.ID_CHARACTERS:
                raise self._bad_id(record.line, f"is over {limits.ID_CHARACTERS:,} characters long")
            if label not in self.label_lines:
                self._note_label(label, record.line)
            ids.add(id)
            self.total += 1
            if self.total > limits.PAIRS:
                message = f"{self._name} is past the limit of {limits.PAIRS:,} pairs. Split it."
                raise TooLarge("file_too_large", message)
        self._require_columns(first)
        if repeat := ids.first_repeat((id, record.line) for record, _, id, *_ in rows):
            trouble = f"{shown(repeat.id)} was already used on line {repeat.first_line}"
            raise self._bad_id(repeat.line, trouble, "duplicate_id")

    def _note_shape(self, record: Record, shape: Shape) -> None:
        self.extra_columns.update(dict.fromkeys(shape.extra))
        if len(self.extra_columns) > limits.COLUMNS:
            raise too_many_columns(self._name, record.line)
        for role in ROLES:
            if (position := getattr(shape.columns, role)) is None:
                continue
            name = record.names[position]
            self.column_names.setdefault(role, name)
            twins = [each for each in record.names if key(each) == key(name)]
            is_chosen = stated_column(self._options, role) == name and twins.count(name) == 1
            if len(twins) > 1 and not is_chosen:
                message = (
                    f"the {role} could be any of the columns {listed(twins)}. "
                    f"Rename the others, or choose with {option(f'{role}_column')}."
                )
                raise refusal("ambiguous_column", self._name, record.line, message)
        by_position = {getattr(shape.columns, x): name for x, name in self.column_names.items()}
        by_position |= {position: name for name, position in shape.extra.items()}
        self.columns |= dict.fromkeys(by_position[at] for at in range(len(record.names)))

    def _note_label(self, label: str, line: int) -> None:
        self.label_lines[label] = line
        if len(self.label_lines) > limits.LABELS or len(label) > limits.ID_CHARACTERS:
            message = (
                f"{shown(self.column_names['label'])} holds long texts or more than "
                f"{limits.LABELS} different values, so these are not labels. Name the right "
                f"column, or none, with {option('label_column')}."
            )
            raise refusal("unknown_label", self._name, line, message)

    def _require_columns(self, first: Record | None) -> None:
        if first is None:
            raise no_pairs(self._name)
        record = self._header or first
        if not all(role in self.column_names for role in TEXT_ROLES):
            self._require_texts(record)
        for role in ROLES:
            name = stated_column(self._options, role)
            if name and name != NONE and role not in self.column_names:
                message = (
                    f"there is no column {shown(name)}. Set {option(f'{role}_column')} to one "
                    f"of: {listed(list(record.names))}."
                )
                raise refusal("missing_column", self._name, record.line, message)

    def _require_texts(self, record: Record) -> None:
        columns = find_columns(record.names, self._options)
        if missing := [role for role in TEXT_ROLES if getattr(columns, role) is None]:
            fix = " and ".join(option(f"{role}_column") for role in missing)
            if self._header:
                fix += f"; if the table has no header, give one with {option('header')}"
            for_answers = find_candidates(record.names, self._options)
            if for_answers["answer"] and for_answers["documents"]:
                fix += f"; to check answers against documents, set {option('task')} to check"
            message = (
                f"no {' or '.join(missing)} column was found among "
                f"{listed(list(record.names)) or 'no names'}. Choose with {fix}."
            )
            raise refusal("missing_column", self._name, record.line, message)

    def _bad_id(self, line: int, trouble: str, code: str = "invalid_id") -> InvalidInput:
        message = (
            f"the id {trouble}. Name another column with {option('id_column')}, "
            "or set it to none to number the pairs."
        )
        return refusal(code, self._name, line, message)
