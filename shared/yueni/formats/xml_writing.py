"""Writes pairs with their verdicts as RTE XML if they came as that, and else as RITE XML."""

import re
from collections.abc import Iterable, Iterator, Mapping

from pydantic_core import to_json

from yueni.formats.pairs import FilePair, Layout
from yueni.formats.records import key, unused_name
from yueni.formats.respelling import spelling_for
from yueni.labels import Scheme
from yueni.verdicts import Unjudged, Verdict

# Letters that every edition of XML allows in a name.
_NOT_IN_NAME = re.compile("[^A-Za-z0-9_.À-ÖØ-öø-ÿぁ-ゔァ-ヺー一-龥-]")
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"} | {
    space: f"&#{ord(space)};" for space in "\t\n\r"
}
# XML has no way at all to hold the other control characters.
_SPECIAL = re.compile('[&<>"\x00-\x1f\ufffe\uffff]')


def xml_lines(
    layout: Layout,
    scheme: Scheme | None,
    carried_names: Mapping[str, str],
    done: Iterable[tuple[FilePair, Verdict | Unjudged]],
) -> Iterator[bytes]:
    is_rte = layout.dialect == "rte"
    premise_tag, hypothesis_tag = ("t", "h") if is_rte else ("t1", "t2")
    label_name = "entailment" if is_rte else "label"
    if is_rte and key(layout.column_names.get("label", "")) == "value":
        label_name = "value"
    root = xml_name(layout.root_tag or "dataset")
    spelling = spelling_for(layout, scheme)

    root_attributes = {xml_name(name): value for name, value in layout.root_attributes.items()}
    yield b'<?xml version="1.0" encoding="UTF-8"?>\n'
    yield f"<{root}{_attributes(root_attributes)}>\n".encode()
    for pair, result in done:
        fields: dict[str, object] = {"id": pair.id}
        if isinstance(result, Unjudged):
            fields |= {"error": result.error.code, "error_message": result.error.message}
        else:
            fields[label_name] = spelling.get(result.label, result.label)
            fields |= {"confidence": result.confidence, "strength": result.strength}
        fields["gold"] = layout.spelling.get(pair.label or "")
        for name, value in (pair.extra or {}).items():
            fields[unused_name(carried_names[name], (label_name, premise_tag, hypothesis_tag))] = (
                value
            )
        yield (
            f"  <pair{_attributes(fields)}>\n"
            f"    <{premise_tag}>{_escape(pair.premise)}</{premise_tag}>\n"
            f"    <{hypothesis_tag}>{_escape(pair.hypothesis)}</{hypothesis_tag}>\n"
            "  </pair>\n"
        ).encode()
    yield f"</{root}>\n".encode()


def xml_name(name: str) -> str:
    name = _NOT_IN_NAME.sub("_", name)
    return f"_{name}" if re.match(r"(?i)[0-9.ー-]|xml|$", name) else name


def _attributes(fields: Mapping[str, object]) -> str:
    return "".join(
        f' {name}="{_escape(value if isinstance(value, str) else to_json(value).decode())}"'
        for name, value in fields.items()
        if value is not None
    )


def _escape(text: str) -> str:
    return _SPECIAL.sub(lambda found: _ESCAPES.get(found[0], "\ufffd"), text)
