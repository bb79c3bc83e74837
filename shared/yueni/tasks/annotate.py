"""Annotates every entailment of a file."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import Field
from pydantic_core import to_json

from yueni.annotation import annotate_pairs
from yueni.annotation.gate_xml.marks import is_entailment
from yueni.contracts.annotations import AnnotateResult, Annotation
from yueni.contracts.jobs import TRAINING_OPTIONS, JobOptions
from yueni.contracts.read_options import refuse_all_but_encoding, refuse_options
from yueni.formats.decoding import TextFile
from yueni.formats.pairs import FilePair, Layout
from yueni.formats.reading import read_pairs
from yueni.formats.records import key
from yueni.formats.table_writing import TABLE_TYPES, write_table
from yueni.formats.writing import carry
from yueni.schema import Model, Request, build
from yueni.tasks import Task, Upload
from yueni.verdicts import Problem, Unjudged

if TYPE_CHECKING:
    from yueni.engine import Engine

_CHUNK_PAIRS = 128
_MEDIA_TYPES = {"jsonl": "application/x-ndjson", "xml": "application/xml", **TABLE_TYPES}
_UNUSED = ("system", "scheme", "threshold", "explain", "question_column", "category_column")
_COLUMNS = (
    *("id", "construction_id", "phenomenon", "type", "construction", "yields", "parts", "error"),
    *("gold", "premise", "hypothesis"),
)


class AnnotateSettings(Request):
    all_pairs: bool = Field(False, description="Also annotate pairs labelled as no entailment")


class AnnotateHeader(Model):
    layout: Layout
    language: str | None
    settings: AnnotateSettings


class PairAnnotations(AnnotateResult):
    id: str


Done = Iterable[tuple[FilePair, PairAnnotations | Unjudged]]


class AnnotateTask(Task[AnnotateHeader, FilePair, PairAnnotations]):
    header_type = AnnotateHeader
    row_type = FilePair
    result_type = PairAnnotations
    formats = _MEDIA_TYPES

    def read(
        self, engine: "Engine", path: Path, name: str, options: JobOptions
    ) -> Upload[AnnotateHeader, FilePair]:
        # These need lxml, and the light client imports this module for its types.
        from yueni.annotation.gate_xml.pairs import GatePairs
        from yueni.annotation.gate_xml.reading import is_gate, read_gate

        refuse_options(options, (*_UNUSED, *TRAINING_OPTIONS), "annotation")
        settings = build(AnnotateSettings, options.settings, "settings: ")
        if is_gate(TextFile(path, name, options.encoding)):
            refuse_all_but_encoding(options, "a GATE document")
            document = GatePairs(read_gate(path, name, options.encoding), name)
            header = AnnotateHeader(
                layout=document.layout, language=options.language, settings=settings
            )
            pairs = document.plain()
            return Upload(header, len(pairs), pairs, _CHUNK_PAIRS)
        file = read_pairs(path, options, name=name)
        header = AnnotateHeader(layout=file.layout, language=options.language, settings=settings)
        return Upload(header, file.total, file, _CHUNK_PAIRS)

    def process(
        self, engine: "Engine", header: AnnotateHeader, rows: Sequence[FilePair]
    ) -> list[PairAnnotations | Unjudged]:
        def is_wanted(row: FilePair) -> bool:
            return header.settings.all_pairs or is_entailment(row.label)

        wanted = [row for row in rows if is_wanted(row)]
        found = iter(annotate_pairs(engine, wanted, header.language))
        results = [
            next(found) if is_wanted(row) else AnnotateResult(annotations=[]) for row in rows
        ]
        return [
            Unjudged(id=row.id, error=result)
            if isinstance(result, Problem)
            else PairAnnotations(id=row.id, annotations=result.annotations)
            for row, result in zip(rows, results, strict=True)
        ]

    def export(self, header: AnnotateHeader, done: Done, format: str) -> Iterator[bytes]:
        if format in TABLE_TYPES:
            return write_table(format, _table(header.layout, done))
        if format == "xml":
            from yueni.annotation.gate_xml.pairs import write_pairs

            outcomes = (
                (pair, result.error if isinstance(result, Unjudged) else result.annotations)
                for pair, result in done
            )
            return write_pairs(header.layout, outcomes)
        return (
            to_json(pair.model_dump(exclude={"line"}) | result.model_dump()) + b"\n"
            for pair, result in done
        )


def _table(layout: Layout, done: Done) -> Iterator[Sequence[object]]:
    """A row for each annotation, and one for a pair that has none."""
    names = carry(layout.extra_columns, set(map(key, _COLUMNS)).__contains__)
    yield (*_COLUMNS, *names.values())
    for pair, result in done:
        own = vars(pair) | {"gold": pair.label}
        found: list[dict[str, object]]
        if isinstance(result, Unjudged):
            found = [{"error": result.error.message}]
        else:
            found = [_annotation_cells(each) for each in result.annotations]
        for cells in found or [{}]:
            yield (*map((own | cells).get, _COLUMNS), *map((pair.extra or {}).get, names))


def _annotation_cells(annotation: Annotation) -> dict[str, object]:
    return annotation.model_dump(include={"construction_id", "phenomenon", "type"}) | {
        "construction": annotation.premise.text,
        "yields": annotation.hypothesis.text,
        "parts": "; ".join(f"{name}: {part.text}" for name, part in annotation.parts.items()),
    }
