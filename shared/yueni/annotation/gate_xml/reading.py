"""Reads GATE XML."""

from pathlib import Path

from lxml import etree

from yueni.annotation.gate_xml.document import Feature, GateAnnotation, GateDocument
from yueni.errors import TooLarge
from yueni.formats.decoding import TextFile
from yueni.formats.refusals import refusal, shown
from yueni.formats.safe_xml import Element, parse_xml

# A document is held in memory, as GATE holds it. RTE-1 to 3 together come to 6 MB.
GATE_BYTES = 128 * 2**20
_ROOT = "GateDocument"


def is_gate(file: TextFile) -> bool:
    if file.start.startswith(b"PK"):
        return False
    with file.open() as text:
        start = text.read(4096).lstrip()
    return start.startswith("<") and f"<{_ROOT}" in start


def read_gate(path: Path, name: str | None = None, encoding: str | None = None) -> GateDocument:
    name = name or path.name
    if path.stat().st_size > GATE_BYTES:
        message = f"{name} is over the limit of {GATE_BYTES >> 20} MB for GATE XML. Split it."
        raise TooLarge("file_too_large", message)
    return parse_gate(path.read_bytes(), name, encoding)


def parse_gate(content: bytes, name: str, encoding: str | None = None) -> GateDocument:
    root = parse_xml(content, name, encoding)
    body = root.find("TextWithNodes")
    if root.tag != _ROOT or body is None:
        message = f"GATE XML has <TextWithNodes> within <{_ROOT}>, and this <{root.tag}> does not."
        raise _invalid(name, root, message)
    text, offsets = _text_and_offsets(body, name)
    sets: dict[str | None, list[GateAnnotation]] = {}
    for group in root.iterfind("AnnotationSet"):
        members = (_annotation(each, offsets, name) for each in group.iterfind("Annotation"))
        sets.setdefault(group.get("Name"), []).extend(members)
    taken = {at for members in sets.values() for each in members for at in (each.start, each.end)}
    return GateDocument(
        text,
        sets,
        features=list(map(_feature, root.iterfind("GateDocumentFeatures/Feature"))),
        version=root.get("version"),
        spare_nodes=sorted(set(offsets.values()) - taken),
        relation_sets=[
            etree.tostring(each, encoding="unicode", with_tail=False)
            for each in root.iterfind("RelationSet")
        ],
    )


def _text_and_offsets(body: Element, name: str) -> tuple[str, dict[str, int]]:
    """Like GATE, take a node's id for a label, and count its offset from the text."""
    pieces = [body.text or ""]
    offsets = {}
    length = len(pieces[0])
    for node in body:
        if node.tag != "Node" or node.text or len(node):
            message = f"only empty <Node> elements may stand in the text, not <{node.tag}>."
            raise _invalid(name, node, message)
        offsets[node.get("id", "")] = length
        pieces.append(node.tail or "")
        length += len(pieces[-1])
    return "".join(pieces), offsets


def _annotation(element: Element, offsets: dict[str, int], name: str) -> GateAnnotation:
    nodes = [element.get(end) for end in ("StartNode", "EndNode")]
    for node in nodes:
        if node not in offsets:
            message = f"an annotation names the node {shown(node)}, which the text does not have."
            raise _invalid(name, element, message)
    start, end = (offsets[str(node)] for node in nodes)
    if start > end:
        raise _invalid(name, element, "an annotation ends before it starts.")
    features = list(map(_feature, element.iterfind("Feature")))
    return GateAnnotation(element.get("Id"), element.get("Type", ""), start, end, features)


def _feature(element: Element) -> Feature:
    def attributes(tag: str) -> dict[str, str]:
        return {
            str(key): str(value) for each in element.iterfind(tag) for key, value in each.items()
        }

    name, value = element.findtext("Name") or "", element.findtext("Value") or ""
    return Feature(name, value, attributes("Name"), attributes("Value"))


def _invalid(name: str, element: Element, message: str) -> Exception:
    return refusal("invalid_gate", name, element.sourceline or 1, message)  # type: ignore[arg-type]
