"""Writes a file's verdicts as JSON Lines, a table, a run file or XML, in input order."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from urllib.parse import quote

from pydantic_core import to_json

from yueni.formats.pairs import FilePair, Layout
from yueni.formats.predictions import Prediction
from yueni.formats.records import key, unused_name
from yueni.formats.respelling import spelling_for
from yueni.formats.runs import ERROR_LABEL, PREDICTION_KEYS
from yueni.formats.table_writing import TABLE_TYPES, write_table
from yueni.labels import LABELS, Scheme
from yueni.verdicts import Unjudged, Verdict

Done = Iterable[tuple[FilePair, Verdict | Unjudged]]

MEDIA_TYPES = {
    "jsonl": "application/x-ndjson",
    **TABLE_TYPES,
    "run": "text/plain",
    "xml": "application/xml",
}

_RESULT_KEYS = {*map(key, Verdict.model_fields), "error", "errormessage", "gold", *PREDICTION_KEYS}


def write_results(
    format: str, layout: Layout, scheme: Scheme | None, done: Done
) -> Iterator[bytes]:
    """`scheme` is the verdicts' own, which need not be the file's."""
    if format in TABLE_TYPES:
        return write_table(format, _table(layout, scheme, done))
    writers: dict[str, Callable[[Layout, Scheme | None, Done], Iterator[bytes]]] = {
        "jsonl": _json_lines,
        "run": _run,
        "xml": _xml,
    }
    return writers[format](layout, scheme, done)


def carried_names(layout: Layout, clean: Callable[[str], str] = str) -> dict[str, str]:
    def is_reserved(name: str) -> bool:
        return name in _RESULT_KEYS or name.startswith("probability")

    return carry(layout.extra_columns, is_reserved, ("premise", "hypothesis"), clean)


def carry(
    columns: Iterable[str],
    is_reserved: Callable[[str], bool],
    taken: Iterable[str] = (),
    clean: Callable[[str], str] = str,
) -> dict[str, str]:
    """The output's name for each of the user's columns, such that none passes for a result's."""
    names: dict[str, str] = {}
    for column in columns:
        name = clean(f"input_{column}" if is_reserved(key(column)) else column)
        names[column] = unused_name(name, {*names.values(), *taken})
    return names


def _json_lines(layout: Layout, scheme: Scheme | None, done: Done) -> Iterator[bytes]:
    names = carried_names(layout)
    for pair, result in done:
        carried = {names[name]: value for name, value in (pair.extra or {}).items()}
        if pair.label is not None:
            carried["gold"] = pair.label
        line = to_json(result)
        yield b"%b,%b\n" % (line[:-1], to_json(carried)[1:]) if carried else line + b"\n"


def _table(layout: Layout, scheme: Scheme | None, done: Done) -> Iterator[Sequence[object]]:
    labels = LABELS[scheme] if scheme else ()
    names = carried_names(layout)
    gold = ["gold"] if layout.is_labelled else []
    header = [
        *("id", "label", "confidence", *(f"probability_{label}" for label in labels), "strength"),
        *("error", "error_message", *gold, "premise", "hypothesis", *names.values()),
        *("language", "system", "signature"),
    ]

    def row(pair: FilePair, result: Verdict | Unjudged) -> list[object]:
        extra = map((pair.extra or {}).get, names)
        given = [*(pair.label for _ in gold), pair.premise, pair.hypothesis, *extra]
        if isinstance(result, Unjudged):
            error = [result.error.code, result.error.message]
            return [pair.id, *[None] * (len(labels) + 3), *error, *given, None, None, None]
        probabilities = map((result.probabilities or {}).get, labels)
        return [
            *(pair.id, result.label, result.confidence, *probabilities, result.strength),
            *(None, None, *given, result.language, result.system, result.signature),
        ]

    return chain([header], (row(*each) for each in done))


def _run(layout: Layout, scheme: Scheme | None, done: Done) -> Iterator[bytes]:
    spelling = spelling_for(layout, scheme)
    for pair, result in done:
        # Spaces part the fields, and an opening bracket would pass for JSON or XML.
        id = re.sub(r"\s|^[<{\[]|%(?=[0-9A-Fa-f]{2})", lambda found: quote(found[0]), pair.id)
        if isinstance(result, Unjudged):
            yield f"{id} {ERROR_LABEL} 0\n".encode()
        else:
            label = "_".join(spelling.get(result.label, result.label).split())
            yield f"{id} {label} {Prediction.of(result).sureness:.6f}\n".encode()


def _xml(layout: Layout, scheme: Scheme | None, done: Done) -> Iterator[bytes]:
    from yueni.formats.xml_writing import xml_lines, xml_name

    return xml_lines(layout, scheme, carried_names(layout, xml_name), done)
