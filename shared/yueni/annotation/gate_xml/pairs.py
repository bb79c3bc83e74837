"""Lays annotated pairs out as a GATE document over an RTE file, and reads them back."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import count
from typing import cast

from pydantic_core import to_json

from yueni.annotation.gate_xml.document import (
    ORIGINAL_MARKUPS,
    GateAnnotation,
    GateDocument,
    features_of,
)
from yueni.annotation.gate_xml.marks import Extent, Mark, MarkedPair
from yueni.annotation.gate_xml.schemas import CONSTRUCTION_ID, PARTS, REFERENCE, RESTRICTIVE
from yueni.annotation.gate_xml.writing import write_gate
from yueni.contracts.annotations import Annotation, ConstructionType, Phenomenon
from yueni.errors import InvalidInput
from yueni.formats.pairs import FilePair, Layout
from yueni.formats.records import key
from yueni.formats.refusals import shown
from yueni.formats.spelling import interpret
from yueni.verdicts import Problem

_PHENOMENA: dict[str, Phenomenon] = {
    "r_modification": "RMOD",
    "apposition": "APP",
    "title": "APP",
    "rel_clause": "CONJ",
    "conjunction": "CONJ",
}
_LABEL_FEATURES = ("entailment", "value", "label")


def write_pairs(
    layout: Layout, done: Iterable[tuple[FilePair, list[Annotation] | Problem]]
) -> Iterator[bytes]:
    features = {"MimeType": "text/xml", "root": layout.root_tag or "", **layout.root_attributes}
    head = GateDocument("", {None: [], ORIGINAL_MARKUPS: []}, features_of(features))
    ids = map(str, count())
    return write_gate(head, (_lay_out(layout, pair, result, ids) for pair, result in done))


def _lay_out(
    layout: Layout, pair: FilePair, result: list[Annotation] | Problem, ids: Iterator[str]
) -> GateDocument:
    def annotation(type: str, start: int, end: int, values: dict[str, str]) -> GateAnnotation:
        return GateAnnotation(next(ids), type, start, end, features_of(values))

    attributes = {"id": pair.id}
    if pair.label:
        stated = layout.column_names.get("label", "")
        attributes[stated if stated in _LABEL_FEATURES else "entailment"] = layout.spelling[
            pair.label
        ]
    for name, value in (pair.extra or {}).items():
        attributes.setdefault(name, value if isinstance(value, str) else to_json(value).decode())
    if isinstance(result, Problem):
        attributes["error"], result = result.message, []
    text = f"{pair.premise}\n{pair.hypothesis}"
    shift = len(pair.premise) + 1
    markups = [
        annotation("pair", 0, len(text), attributes),
        annotation("t", 0, len(pair.premise), {}),
        annotation("h", shift, len(text), {}),
    ]
    found = []
    for each in result:
        link = {CONSTRUCTION_ID: str(each.construction_id)}
        values = {name: part.text for name, part in each.parts.items()} | link
        if each.type == "rel_clause":
            values[RESTRICTIVE] = str(each.phenomenon == "CONJ").lower()
        found.append(annotation(each.type, each.premise.start, each.premise.end, values))
        start, end = shift + each.hypothesis.start, shift + each.hypothesis.end
        found.append(annotation(REFERENCE, start, end, link))
    return GateDocument(f"{text}\n\n", {None: found, ORIGINAL_MARKUPS: markups})


class GatePairs:
    """The pairs that a document's `pair`, `t` and `h` markups enclose."""

    def __init__(self, document: GateDocument, name: str) -> None:
        self._document, self._name = document, name
        markups = sorted(document.sets.get(ORIGINAL_MARKUPS, []), key=lambda each: each.start)
        self._pairs, self._premises, self._hypotheses = (
            [each for each in markups if each.type in types]
            for types in (("pair",), ("t", "t1"), ("h", "t2"))
        )
        if not self._pairs or not len(self._pairs) == len(self._premises) == len(self._hypotheses):
            raise self._invalid(
                f"the set {ORIGINAL_MARKUPS!r} must have one `t` and one `h` for each `pair`, and "
                f"it has {len(self._pairs)} pair, {len(self._premises)} t and "
                f"{len(self._hypotheses)} h. Make the document from an RTE file."
            )
        spelt = [next(filter(None, map(pair.feature, _LABEL_FEATURES)), "") for pair in self._pairs]
        labels = interpret(dict.fromkeys(spelt, 1), name, {})
        self._labels = [labels.meanings[each] for each in spelt]
        self.layout = Layout(name=name, scheme=labels.scheme, spelling=labels.spelling)

    def plain(self) -> list[FilePair]:
        rows = zip(self._pairs, self._premises, self._hypotheses, self._labels, strict=True)
        return [
            FilePair(
                id=pair.feature("id") or str(number),
                premise=self._text(premise),
                hypothesis=self._text(hypothesis),
                label=label,
                line=number,
                extra={
                    each.name: each.value
                    for each in pair.features
                    if each.name not in ("id", "error", *_LABEL_FEATURES)
                },
            )
            for number, (pair, premise, hypothesis, label) in enumerate(rows, 1)
        ]

    def marked(self) -> list[MarkedPair]:
        """With the constructions of the default set, or if it has none, of all the others."""
        sets = self._document.sets
        ours = {name: [each for each in sets[name] if each.type in PARTS] for name in sets}
        ours.pop(ORIGINAL_MARKUPS, None)
        chosen = ours.get(None) or [each for members in ours.values() for each in members]
        constructions = self._within(self._premises, [a for a in chosen if a.type != REFERENCE])
        references = self._within(self._hypotheses, [a for a in chosen if a.type == REFERENCE])
        return [
            MarkedPair(
                **pair.model_dump(include={"id", "premise", "hypothesis", "label"}),
                annotations=[self._mark(at, each, references[at]) for each in constructions[at]],
            )
            for at, pair in enumerate(self.plain())
        ]

    def _within(
        self, texts: list[GateAnnotation], annotations: list[GateAnnotation]
    ) -> list[list[GateAnnotation]]:
        groups: list[list[GateAnnotation]] = [[] for _ in texts]
        for each in annotations:
            at = bisect_right(texts, each.start, key=lambda text: text.start) - 1
            if at < 0 or each.end > texts[at].end:
                where = "hypothesis" if each.type == REFERENCE else "premise"
                raise self._invalid(
                    f"the {each.type} annotation {each.id}, {shown(self._text(each))}, does not "
                    f"lie within one {where}. Move it in GATE."
                )
            groups[at].append(each)
        return groups

    def _mark(
        self, at: int, construction: GateAnnotation, references: list[GateAnnotation]
    ) -> Mark:
        link = construction.feature(CONSTRUCTION_ID)
        reference = next(
            (r for r in references if link and r.feature(CONSTRUCTION_ID) == link), None
        )
        premise = self._extent(construction, self._premises[at])
        return Mark(
            phenomenon=self._phenomenon(construction),
            type=cast(ConstructionType, construction.type),
            construction_id=int(link) if link and link.isdecimal() else link,
            premise=premise,
            hypothesis=self._extent(reference, self._hypotheses[at]) if reference else None,
            parts=_locate_parts(construction, premise),
        )

    def _phenomenon(self, construction: GateAnnotation) -> Phenomenon:
        if construction.type == "rel_clause":
            stated = key(construction.feature(RESTRICTIVE) or "")
            if stated == "false" or (stated != "true" and "," in self._text(construction)):
                return "APP"
        return _PHENOMENA[construction.type]

    def _extent(self, annotation: GateAnnotation, text: GateAnnotation) -> Extent:
        start, end = annotation.start - text.start, annotation.end - text.start
        return Extent(start=start, end=end, text=self._text(annotation))

    def _text(self, annotation: GateAnnotation) -> str:
        return self._document.text[annotation.start : annotation.end]

    def _invalid(self, message: str) -> InvalidInput:
        return InvalidInput("invalid_gate", f"{self._name}: {message}")


def _locate_parts(construction: GateAnnotation, whole: Extent) -> dict[str, Extent]:
    """GATE holds a part as its text. It is looked for after the part before it, then anywhere."""
    parts = {}
    after = 0
    for feature in construction.features:
        text, value = whole.text or "", feature.value
        if feature.name not in (CONSTRUCTION_ID, RESTRICTIVE) and value and value in text:
            start = text.index(value, after if value in text[after:] else 0)
            after = start + len(value)
            parts[feature.name] = Extent(
                start=whole.start + start, end=whole.start + after, text=value
            )
    return parts
