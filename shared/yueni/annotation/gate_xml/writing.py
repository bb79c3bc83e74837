"""Writes GATE XML."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from itertools import chain, pairwise
from tempfile import SpooledTemporaryFile
from typing import IO
from xml.sax.saxutils import escape, quoteattr

from yueni.annotation.gate_xml.document import Feature, GateAnnotation, GateDocument

_SPOOLED_BYTES = 2**22
# XML has no way to hold these. Each becomes one U+FFFD, so that offsets stay as they are.
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_gate(document: GateDocument, more: Iterable[GateDocument] = ()) -> Iterator[bytes]:
    """One document, continued by the text and annotations of each of `more` in turn.

    The format lists annotations after all the text, so they wait on disk and memory stays flat.
    """
    version = _attributes({"version": document.version})
    yield (
        f"<?xml version='1.0' encoding='UTF-8'?>\n<GateDocument{version}>\n"
        f"<GateDocumentFeatures>\n{_features(document.features)}</GateDocumentFeatures>\n"
        "<TextWithNodes>"
    ).encode()
    with ExitStack() as stack:
        spools: dict[str | None, IO[bytes]] = {}
        nodes = _Nodes()
        for part in chain([document], more):
            text, ids = nodes.mark(part)
            yield text.encode()
            for name, members in part.sets.items():
                if name not in spools:
                    spools[name] = stack.enter_context(SpooledTemporaryFile(_SPOOLED_BYTES))
                spools[name].write("".join(_annotation(each, ids) for each in members).encode())
        yield b"</TextWithNodes>\n"
        for name, spool in spools.items():
            yield f"<AnnotationSet{_attributes({'Name': name})}>\n".encode()
            spool.seek(0)
            yield from spool
            yield b"</AnnotationSet>\n"
    yield "".join(f"{xml}\n" for xml in (*document.relation_sets, "</GateDocument>")).encode()


class _Nodes:
    """Names each node by its offset in UTF-16 units, counted from the start of the whole text."""

    def __init__(self) -> None:
        self._units = 0
        self._last_written: int | None = None

    def mark(self, part: GateDocument) -> tuple[str, dict[int, int]]:
        """The part's text with its nodes, and the id of the node at each offset."""
        members = chain.from_iterable(part.sets.values())
        wanted = {at for each in members for at in (each.start, each.end)}.union(part.spare_nodes)
        pieces, ids = [], {}
        for start, end in pairwise([0, *sorted(wanted | {len(part.text)})]):
            text = _held(part.text[start:end])
            pieces.append(_escape(text))
            self._units = ids[end] = self._units + len(text.encode("utf-16-le")) // 2
            if end in wanted and self._units != self._last_written:
                pieces.append(f'<Node id="{self._units}"/>')
                self._last_written = self._units
        return "".join(pieces), ids


def _annotation(annotation: GateAnnotation, ids: Mapping[int, int]) -> str:
    attributes = {
        "Id": annotation.id,
        "Type": annotation.type,
        "StartNode": str(ids[annotation.start]),
        "EndNode": str(ids[annotation.end]),
    }
    return f"<Annotation{_attributes(attributes)}>\n{_features(annotation.features)}</Annotation>\n"


def _features(features: Iterable[Feature]) -> str:
    return "".join(
        f"<Feature>\n  <Name{_attributes(each.name_attributes)}>{_escape(each.name)}</Name>\n"
        f"  <Value{_attributes(each.value_attributes)}>{_escape(each.value)}</Value>\n</Feature>\n"
        for each in features
    )


def _attributes(values: Mapping[str, str | None]) -> str:
    stated = ((name, value) for name, value in values.items() if value is not None)
    return "".join(f" {name}={quoteattr(_held(value))}" for name, value in stated)


def _escape(text: str) -> str:
    # A parser would turn a bare carriage return into a line feed.
    return escape(_held(text), {"\r": "&#13;"})


def _held(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text)
