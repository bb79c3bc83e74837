"""Feature vectors with their identifiers and labels, as CSV or as WEKA's ARFF."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Literal

from yueni.contracts.features import Features
from yueni.engine import Engine, text_problem
from yueni.formats.cells import csv_lines
from yueni.formats.pairs import FilePair
from yueni.plans import Step
from yueni.verdicts import Pair, Problem

ExportFormat = Literal["csv", "arff"]
Described = tuple[FilePair, Features | Problem]

_CHUNK_PAIRS = 2048
_ARFF_ESCAPES = str.maketrans(
    {"\\": r"\\", "'": r"\'", '"': r"\"", "%": r"\%", "\n": r"\n", "\r": r"\r", "\t": r"\t"}
)


def describe_pairs(
    engine: Engine, plan: Step, pairs: Iterable[FilePair], language: str
) -> Iterator[Described]:
    """Each pair with its features, or with why it has none."""
    remaining = iter(pairs)
    while chunk := list(islice(remaining, _CHUNK_PAIRS)):
        problems = [text_problem(pair) for pair in chunk]
        rows = [
            Pair(premise=pair.premise, hypothesis=pair.hypothesis, language=language)
            for pair, problem in zip(chunk, problems, strict=True)
            if problem is None
        ]
        found = iter(engine.run([plan], rows)[0].read(Features))
        for pair, problem in zip(chunk, problems, strict=True):
            yield pair, problem or next(found)


@dataclass(frozen=True)
class FeatureTable:
    """Columns in order: the id, further identifiers, the features, and the label if any has one."""

    # Keys of each pair's extra columns.
    identifiers: Sequence[str]
    features: Sequence[str]
    labels: Sequence[str]

    def lines(self, described: Iterable[Described], format: ExportFormat) -> Iterator[bytes]:
        rows = (self._cells(*each) for each in described)
        if format == "csv":
            header = ["id", *self.identifiers, *self.features, *(["label"] if self.labels else [])]
            return csv_lines(chain([header], rows))
        data = (",".join(map(_arff_value, row)) for row in rows)
        return (f"{line}\n".encode() for line in chain(self._arff_header(), data))

    def _cells(self, pair: FilePair, found: Features | Problem) -> list[str | float | None]:
        extra = pair.extra or {}
        values = found.values if isinstance(found, Features) else {}
        return [
            pair.id,
            *(str(extra[name]) for name in self.identifiers),
            *(_shortest(values[name]) if values else None for name in self.features),
            *([pair.label] if self.labels else []),
        ]

    def _arff_header(self) -> Iterator[str]:
        yield "@relation entailment"
        yield from (f"@attribute {name} string" for name in ("id", *self.identifiers))
        yield from (f"@attribute {name} numeric" for name in self.features)
        if self.labels:
            yield f"@attribute label {{{','.join(map(_arff_value, self.labels))}}}"
        yield "@data"


def _shortest(value: float) -> float:
    return int(value) if value.is_integer() else value


def _arff_value(value: str | float | None) -> str:
    if value is None:
        return "?"
    return f"'{value.translate(_ARFF_ESCAPES)}'" if isinstance(value, str) else str(value)
