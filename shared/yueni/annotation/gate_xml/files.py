"""Reads the files of the corpus work: annotations, rule logs and mappings."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

from yueni.annotation.gate_xml.coverage import Application
from yueni.annotation.gate_xml.marks import MarkedPair
from yueni.annotation.gate_xml.pairs import GatePairs
from yueni.annotation.gate_xml.reading import is_gate, read_gate
from yueni.contracts.annotations import ConstructionType, Phenomenon
from yueni.contracts.read_options import ReadOptions
from yueni.errors import InvalidInput
from yueni.formats.decoding import TextFile
from yueni.formats.records import as_text, key
from yueni.formats.refusals import listed, refusal, shown
from yueni.formats.sources import open_records
from yueni.schema import build

_TARGETS = {key(name): name for name in (*get_args(Phenomenon), *get_args(ConstructionType))}


def read_marked(path: Path) -> list[MarkedPair]:
    """GATE XML, or the JSON Lines of `yueni annotate`, but for its rows that hold an error."""
    if is_gate(TextFile(path, path.name)):
        pairs = GatePairs(read_gate(path), path.name).marked()
    else:
        rows = _rows(path, ("id", "annotations"), ("id", "error"))
        pairs = [build(MarkedPair, row, where) for where, row in rows if "annotations" in row]
    if len({pair.id for pair in pairs}) < len(pairs):
        raise InvalidInput("duplicate_id", f"{path.name} has two pairs with one id. Renumber them.")
    return pairs


def read_rule_log(path: Path) -> list[Application]:
    """Verdicts with their explanations, or a table of `id`, `rule`, `start` and `end`."""
    applications = []
    layouts = ("id", "rule", "start", "end"), ("id", "explanation"), ("id", "error")
    for where, row in _rows(path, *layouts):
        if "rule" in row:
            applications.append(build(Application, row | {"id": as_text(row["id"])}, where))
        elif "explanation" in row:
            steps = (
                row["explanation"].get("steps") if isinstance(row["explanation"], dict) else None
            )
            if not isinstance(steps, list):
                raise InvalidInput("invalid_row", f"{where}this verdict is not that of a proof.")
            applications += [
                build(Application, {"id": row["id"], **step, **step["premise"]}, where)
                for step in steps
                if step.get("premise") and not step.get("blocks")
            ]
    return applications


def read_mapping(path: Path) -> dict[str, str]:
    """A table of `rule` and `phenomenon`. A rule with no phenomenon is ignored."""
    mapping = {}
    for where, row in _rows(path, ("rule", "phenomenon")):
        target = as_text(row["phenomenon"])
        if key(target) in _TARGETS:
            mapping[as_text(row["rule"])] = _TARGETS[key(target)]
        elif key(target):
            choices = ", ".join(_TARGETS.values())
            raise InvalidInput("invalid_row", f"{where}{shown(target)} is not one of: {choices}.")
    return mapping


def _rows(path: Path, *layouts: tuple[str, ...]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each record, which must have the columns of one of `layouts`, and its place for messages."""

    def fits(names: tuple[str, ...]) -> bool:
        return any(set(layout) <= set(map(key, names)) for layout in layouts)

    line = 0
    for line, names, values in open_records(TextFile(path, path.name), ReadOptions(), fits):
        if not fits(names):
            wanted = ", or ".join(" + ".join(each) for each in layouts if "error" not in each)
            message = f"expected the fields {wanted}, and found {listed(list(names))}."
            raise refusal("missing_column", path.name, line, message)
        row = dict.fromkeys(map(key, names), "") | dict(zip(map(key, names), values, strict=False))
        yield f"{path.name}, line {line}: ", row
    if not line:
        raise InvalidInput("empty_file", f"{path.name} has no rows.")
