"""Streams the pairs of RITE, RTE, FraCaS and JSeM files, and of XML shaped like them."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import cast

from yueni.formats import limits
from yueni.formats.decoding import TextFile
from yueni.formats.records import Recogniser, Record, RecordFile, Root, key
from yueni.formats.refusals import no_pairs, record_too_large
from yueni.formats.safe_xml import BLOCK_CHARACTERS, Element, stream_xml

_RECORD_TAGS = ("pair", "problem")


class XmlFile(RecordFile):
    def __init__(self, file: TextFile, recognise: Recogniser) -> None:
        self._file = file
        self._recognise = lru_cache(maxsize=256)(recognise)

    def __iter__(self) -> Iterator[Record]:
        record_tags: set[str] = set()
        line = idle_blocks = 0
        with self._file.open() as text:
            for elements in stream_xml(text, self._file.name):
                idle_blocks += 1
                for element in elements:
                    if element.tag not in record_tags:
                        if not self._is_record(element):
                            continue
                        record_tags.add(element.tag)
                        # Earlier ones that lack a text could not be recognised.
                        earlier = list(element.itersiblings(element.tag, preceding=True))
                        yield from map(_record, reversed(earlier))
                    record = _record(element)
                    line, idle_blocks = record.line, 0
                    self._release(element)
                    yield record
                if idle_blocks * BLOCK_CHARACTERS > limits.RECORD_CHARACTERS:
                    name = self._file.name
                    raise record_too_large(name, line + 1) if line else no_pairs(name)

    def _is_record(self, element: Element) -> bool:
        if not len(element) and not element.keys():
            return False
        children = (child.tag for child in islice(element, limits.COLUMNS))
        names = tuple(map(_local, chain(element.keys(), children)))
        return key(_local(element.tag)) in _RECORD_TAGS or self._recognise(names)

    def _release(self, element: Element) -> None:
        if self.root is None:
            root = element.getroottree().getroot()
            is_lone_pair = root is element
            self.root = (
                Root("dataset", {}) if is_lone_pair else Root(_local(root.tag), _attributes(root))
            )
        # The parser may still be adding to the text after this element, so only its elders go.
        element.clear(keep_tail=True)  # type: ignore[call-arg]
        while (parent := element.getparent()) is not None:
            while element.getprevious() is not None:
                del parent[0]
            element = parent


def _record(element: Element) -> Record:
    fields = list(_attributes(element).items())
    premises = []
    for child in element:
        name = _local(child.tag)
        if name == "p":
            premises.append(_text(child))
            continue
        fields.append((name, _text(child)))
        if child.keys():
            fields += [(f"{name}_{each}", value) for each, value in _attributes(child).items()]
    if premises:
        # The test suites have several. Japanese takes no space between sentences.
        spaced = (each if each.endswith("。") else f"{each} " for each in premises)
        fields.append(("p", "".join(spaced).strip()))
    names, values = zip(*fields, strict=True) if fields else ((), ())
    return Record(cast(int, element.sourceline), names, list(values))


def _attributes(element: Element) -> dict[str, str]:
    return {_local(name): str(value) for name, value in element.items()}


@lru_cache(maxsize=4096)
def _local(name: str) -> str:
    """The name without its namespace."""
    return name.rpartition("}")[2]


def _text(element: Element) -> str:
    text = (element.text or "").strip()
    if not len(element):
        return text
    # JSeM keeps the sentence in `script`, beside its English original.
    script = element.find("script")
    return "".join(map(str, (element if text or script is None else script).itertext())).strip()
