"""Reads a system's answers back, from any of Yueni's outputs or from another system's run file."""

import math
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from yueni.contracts.read_options import ReadOptions, option
from yueni.errors import InvalidInput
from yueni.formats import limits
from yueni.formats.cells import unescape_cell
from yueni.formats.columns import ID_KEYS, position
from yueni.formats.decoding import TextFile
from yueni.formats.delimited import DelimitedFile
from yueni.formats.ids import IdHashes
from yueni.formats.own_table import refuse_as_run
from yueni.formats.pairs import Layout
from yueni.formats.predictions import Prediction
from yueni.formats.records import Names, Record, RecordFile, ShownNumber, as_text, key
from yueni.formats.refusals import listed, refusal, shown
from yueni.formats.respelling import spelling_for
from yueni.formats.sources import open_records
from yueni.formats.spelling import interpret, label_key
from yueni.labels import LABELS, Scheme
from yueni.text.normalization import fold_width

# In a run file, the label of a pair that could not be judged.
ERROR_LABEL = "ERROR"
# Beside one of these, a `label` column is the gold one.
PREDICTION_KEYS = ("prediction", "predicted", "predictedlabel", "pred")

_SCHEME_WITH = {frozenset(labels): scheme for scheme, labels in LABELS.items()}
_PROBABILITY = "probability_"


class RunEntry(NamedTuple):
    id: str
    line: int
    prediction: Prediction


class RunFile:
    """Checked from end to end when made. Iterate over it for its answers."""

    def __init__(
        self, path: Path, gold: Layout, stated: Mapping[str, str | None], name: str | None = None
    ) -> None:
        """`stated` is the `labels` option, which holds for the run as for the `gold` file."""
        self.name = name or path.name
        file = TextFile(path, self.name)
        self._records = open_records(file, ReadOptions(), _is_answer)
        refuse_as_run(self._records, self.name)
        if self._records.header and not _is_answer(self._records.header.names):
            self._records = _RunLines(file)

        label_lines: dict[str, int] = {}
        ids, probabilities = IdHashes(), None
        for id, line, prediction in self._as_written():
            ids.add(id)
            label_lines.setdefault(prediction.label or "", line)
            probabilities = probabilities or prediction.probabilities
            if len(label_lines) > limits.LABELS:
                message = f"there are more than {limits.LABELS} labels. {_RUN_LINE}"
                raise refusal("unknown_label", self.name, line, message)
        if not label_lines:
            raise InvalidInput("invalid_run", f"{self.name} holds no answers. {_RUN_LINE}")
        if repeat := ids.first_repeat((id, line) for id, line, _ in self._as_written()):
            message = f"the id {shown(repeat.id)} was already answered on line {repeat.first_line}."
            raise refusal("duplicate_id", self.name, repeat.line, message)

        meanings = _gold_meanings(gold, label_lines) | dict(stated)
        labels = interpret(label_lines, self.name, meanings, own_labels=gold.scheme is None)
        self._meanings = labels.meanings
        if gold.scheme is None and gold.spelling and not labels.spelling.keys() & gold.spelling:
            raise InvalidInput(
                "unknown_label",
                f"{self.name} shares no label with {gold.name}, which has "
                f"{listed(list(gold.spelling))}. Give their meanings with {option('labels')}.",
            )
        # A run need not use every label that it knows.
        fits_gold = gold.scheme is None or set(labels.spelling) <= set(LABELS[gold.scheme])
        by_labels = gold.scheme if fits_gold else labels.scheme
        self.scheme: Scheme | None = _SCHEME_WITH.get(frozenset(probabilities or ()), by_labels)

    def __iter__(self) -> Iterator[RunEntry]:
        known = set(LABELS[self.scheme]) if self.scheme else None
        for id, line, (written, confidence, probabilities, strength) in self._as_written():
            if probabilities and set(probabilities) != known:
                probabilities = None
            label = self._meanings[written or ""]
            prediction = Prediction(label, confidence, probabilities, strength)
            yield RunEntry(id, line, prediction if label else Prediction(None))

    def _as_written(self) -> Iterator[RunEntry]:
        for record in self._records:
            if _is_checked_answer(record.names):
                message = f"these are a check's results. Score them with {option('task')} check."
                raise refusal("invalid_run", self.name, record.line, message)
            id_name, label_name = _find_columns(record.names)
            fields = dict(zip(record.names, record.values, strict=False))
            id = as_text(fields.get(id_name or "")).strip()
            if not id or not _is_answer(record.names):
                message = f"an answer needs an id and a label, and has {listed(list(fields))}."
                raise refusal("invalid_run", self.name, record.line, message)
            label = as_text(fields.get(label_name or "")).strip()
            if isinstance(self._records, DelimitedFile):
                id, label = unescape_cell(id), unescape_cell(label)
            numbers = {key(name): value for name, value in fields.items()}
            prediction = Prediction(
                None if label == ERROR_LABEL else label,
                read_share(numbers.get("confidence"), self.name, record.line),
                self._probabilities(fields, record.line),
                read_share(numbers.get("strength"), self.name, record.line),
            )
            yield RunEntry(id, record.line, prediction)

    def _probabilities(self, fields: Mapping[str, object], line: int) -> dict[str, float] | None:
        given = fields.get("probabilities")
        if not isinstance(given, dict):
            columns = (name for name in fields if name.startswith(_PROBABILITY))
            given = {name.removeprefix(_PROBABILITY): fields[name] for name in columns}
        shares = {label: read_share(value, self.name, line) for label, value in given.items()}
        return {label: share for label, share in shares.items() if share is not None} or None


def read_share(value: object, name: str, line: int) -> float | None:
    if value is None or value == "":
        return None
    text = fold_width(as_text(value.exact if isinstance(value, ShownNumber) else value))
    try:
        number = float(text.removesuffix("%").replace(",", ".")) / (100 if "%" in text else 1)
    except ValueError:
        number = math.nan
    # Sums of probabilities can pass 1 by a rounding error.
    if not 0 <= number <= 1.001:
        message = f"the confidence {shown(value)} is not a number from 0 to 1."
        raise refusal("invalid_run", name, line, message)
    return min(number, 1.0)


_RUN_LINE = "A run file has one line a pair, as in `7 Y 0.93`: id, label and confidence."


class _RunLines(RecordFile):
    """NTCIR's `id label confidence`, where the confidence may be left out."""

    def __init__(self, file: TextFile) -> None:
        self._file = file

    def __iter__(self) -> Iterator[Record]:
        for line, text in enumerate(self._file.lines(), 1):
            fields = re.sub(r"(?i)\b(not?) (entailment)\b", r"\1_\2", text).split()
            if len(fields) == 1:
                fields = re.split(";" if ";" in text else ",", fields[0])
            if not any(fields):
                continue
            # TAC's runs open by saying whether they are ranked.
            if line == 1 and fields[0].lower() == "ranked:":
                continue
            if len(fields) not in (2, 3):
                message = f"{shown(text.strip())} is not an answer. {_RUN_LINE}"
                raise refusal("invalid_run", self._file.name, line, message)
            yield Record(line, ("id", "label", "confidence"), [unquote(fields[0]), *fields[1:]])


@lru_cache(maxsize=256)
def _find_columns(names: Names) -> tuple[str | None, str | None]:
    keys = [key(name) for name in names]
    id = position(keys, *ID_KEYS)
    # A pair with an error has no label, so there these names are columns carried through.
    of_rte = () if "error" in names else ("entailment", "value")
    label = position(keys, *PREDICTION_KEYS, "label", *of_rte)
    return None if id is None else names[id], None if label is None else names[label]


def _is_answer(names: Names) -> bool:
    id, label = _find_columns(names)
    return id is not None and (label is not None or "error" in names)


def _is_checked_answer(names: Names) -> bool:
    """Its `label` is a claim's, or one that was copied from the gold file."""
    return {"supported", "claims"} <= set(names) or names[:3] == ("id", "supported", "claim")


def _gold_meanings(gold: Layout, label_lines: Mapping[str, int]) -> dict[str, str | None]:
    """The gold file's spelling, if it covers the run's: it settles what a bare NO or N means."""
    spelling = spelling_for(gold, gold.scheme) or gold.spelling
    meanings: dict[str, str | None] = {
        label_key(each): label for label, written in spelling.items() for each in (label, written)
    }
    covers = all(label_key(written) in meanings for written in label_lines if written)
    return meanings if covers or gold.scheme is None else {}
