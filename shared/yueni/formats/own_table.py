"""The user's own table as it came, with the results in further columns at its right."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from yueni.errors import InvalidInput
from yueni.formats.pairs import FilePair, Layout
from yueni.formats.records import RecordFile, unused_name
from yueni.formats.table_writing import TABLE_TYPES, write_table

_PREFIX = "table."
OWN_TABLE_TYPES = {_PREFIX + format: media_type for format, media_type in TABLE_TYPES.items()}


def write_own_table(
    format: str, own: Sequence[str], added: Sequence[str], rows: Iterable[Iterable[object]]
) -> Iterator[bytes]:
    """Where names clash, as when results are run again, the added column gives way."""
    header = [*own, *(unused_name(f"yueni_{name}", own) for name in added)]
    return write_table(format.removeprefix(_PREFIX), chain([header], rows))


def refuse_as_run(records: RecordFile, name: str) -> None:
    """Its `label` or `supported` is the user's own, and would score as a perfect prediction."""
    if records.header and {"yueni_label", "yueni_outcome"} & set(records.header.names):
        raise InvalidInput(
            "invalid_run",
            f"{name} is your own table with results added, which is for reading. To score the "
            "results, save them as jsonl, csv or xlsx.",
        )


def pair_columns(layout: Layout) -> list[str]:
    # A job that version 0.1.0 stored does not know their order.
    return layout.columns or list(
        dict.fromkeys([*layout.column_names.values(), *layout.extra_columns])
    )


def pair_cells(layout: Layout, columns: Sequence[str], pair: FilePair) -> list[object]:
    label = layout.spelling.get(pair.label or "") if pair.written is None else pair.written
    by_role = {"id": pair.id, "premise": pair.premise, "hypothesis": pair.hypothesis}
    named = layout.column_names
    cells = {named[role]: x for role, x in (by_role | {"label": label}).items() if role in named}
    return list(map({**cells, **(pair.extra or {})}.get, columns))
