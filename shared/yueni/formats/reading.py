"""Reads a file of pairs in any format: one pass to check it, then as many as wanted to use it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from yueni.contracts.read_options import ReadOptions, refuse_options
from yueni.formats.decoding import TextFile
from yueni.formats.pair_rows import PairRows
from yueni.formats.pairs import Dialect, FilePair, Layout
from yueni.formats.records import key
from yueni.formats.spelling import interpret, parse_mapping
from yueni.formats.survey import Survey
from yueni.labels import Scheme

# By the name of the premise's element.
_DIALECTS: dict[str, Dialect] = {"t1": "rite", "t": "rte", "p": "suite"}


@dataclass(frozen=True)
class PairFile:
    """Iterate over it for its pairs, which are streamed from the disk each time."""

    layout: Layout
    total: int
    _rows: PairRows
    _meanings: Mapping[str, str | None]

    @property
    def scheme(self) -> Scheme | None:
        return self.layout.scheme

    def __len__(self) -> int:
        return self.total

    def __iter__(self) -> Iterator[FilePair]:
        for record, shape, id, premise, hypothesis, label in self._rows:
            values = record.values
            extra = {name: values[at] for name, at in shape.extra.items() if at < len(values)}
            meaning = self._meanings[label]
            yield FilePair(
                id=id,
                premise=premise,
                hypothesis=hypothesis,
                label=meaning,
                written=None if label == self.layout.spelling.get(meaning or "", "") else label,
                line=record.line,
                extra=extra or None,
            )


def read_pairs(
    path: Path,
    options: ReadOptions | None = None,
    *,
    name: str | None = None,
    own_labels: bool = False,
    as_written: bool = False,
) -> PairFile:
    """Check the file that its owner calls `name` from end to end, or refuse it.

    With `own_labels`, labels that fit no scheme are accepted as the user's own. With
    `as_written` they are taken as such even if they do fit one.
    """
    options, name = options or ReadOptions(), name or path.name
    for_answers = ("answer_column", "documents_column", "spans_column")
    refuse_options(options, for_answers, "a file of pairs, unlike one for the task `check`,")
    stated = parse_mapping(options.labels)
    rows = PairRows(TextFile(path, name, options.encoding), options)
    survey = Survey(rows)
    root = rows.records.root
    dialect = _DIALECTS.get(key(survey.column_names["premise"])) if root else None
    labels = interpret(
        survey.label_lines,
        name,
        stated,
        own_labels=own_labels,
        as_written=as_written,
        is_suite=dialect == "suite",
    )
    root_attributes = root.attributes if root else {}
    layout = Layout(
        name=name,
        scheme=labels.scheme if labels.spelling else _implied_scheme(dialect, root_attributes),
        spelling=labels.spelling,
        columns=list(survey.columns),
        extra_columns=list(survey.extra_columns),
        column_names=survey.column_names,
        dialect=dialect,
        root_tag=root.tag if root else None,
        root_attributes=root_attributes,
    )
    return PairFile(layout, survey.total, rows, labels.meanings)


def _implied_scheme(dialect: Dialect | None, root_attributes: dict[str, str]) -> Scheme | None:
    if dialect is None:
        return None
    if dialect == "suite":
        return "three-way"
    return "five-way" if key(root_attributes.get("type", "")) == "mc" else "two-way"
