"""Streams the pairs of RITE, RTE, FraCaS and JSeM files, and of XML shaped like them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import cast

from yueni.formats import limits
from yueni.formats.decoding import TextFile
from yueni.formats.records import Recogniser, Record, RecordFile, Root, key
from yueni.formats.refusals import record_too_large
from yueni.formats.safe_xml import BLOCK_CHARACTERS, Element, stream_xml

_RECORD_TAGS = ("pair", "problem")


class XmlFile(RecordFile):
    def __init__(self, file: TextFile, recognise: Recogniser) -> None:
        self._file = file
        self._recognise = lru_cache(maxsize=256)(recognise)

    def __iter__(self) -> Iterator[Record]:
        line = idle_blocks = 0
        with self._file.open() as text:
            for elements in stream_xml(text, self._file.name):
                idle_blocks += 1
                for element in elements:
                    if (len(element) or element.attrib) and (record := self._record(element)):
                        line, idle_blocks = record.line, 0
                        self._release(element)
                        yield record
                if idle_blocks * BLOCK_CHARACTERS > limits.RECORD_CHARACTERS:
                    raise record_too_large(self._file.name, line + 1)

    def _record(self, element: Element) -> Record | None:
        fields = _attributes(element)
        for child in element:
            name = _local(child.tag)
            text = _text(child) if len(child) else (child.text or "").strip()
            fields[name] = _join(fields[name], text) if name in fields else text
            for attribute, value in child.items():
                if attribute != "idx":
                    fields[f"{name}_{_local(str(attribute))}"] = str(value)
        names = tuple(fields)
        if key(_local(element.tag)) in _RECORD_TAGS or self._recognise(names):
            return Record(cast(int, element.sourceline), names, list(fields.values()))
        return None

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


def _attributes(element: Element) -> dict[str, str]:
    return {_local(str(name)): str(value) for name, value in element.items()}


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _text(element: Element) -> str:
    # JSeM keeps the sentence in `script`, beside its English original.
    script = element.find("script")
    source = element if script is None or (element.text or "").strip() else script
    return "".join(map(str, source.itertext())).strip()


def _join(first: str, second: str) -> str:
    """Several premises make one text. Japanese takes no space between sentences."""
    return f"{first}{'' if first.endswith('。') else ' '}{second}".strip()
