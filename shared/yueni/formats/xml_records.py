"""Streams the pairs of RITE, RTE, FraCaS and JSeM files, and of XML shaped like them."""

from collections.abc import Iterator
from functools import lru_cache

from yueni.formats import limits
from yueni.formats.decoding import TextFile
from yueni.formats.records import Recogniser, Record, key
from yueni.formats.refusals import record_too_large
from yueni.formats.safe_xml import BLOCK_CHARACTERS, Element, stream_xml

_RECORD_TAGS = ("pair", "problem")


class XmlFile:
    def __init__(self, file: TextFile, recognise: Recogniser) -> None:
        self._file = file
        self._recognise = lru_cache(maxsize=256)(recognise)
        # Known once a record has been read.
        self.root_tag = ""
        self.root_attributes: dict[str, str] = {}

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
        fields = {_local(str(name)): str(value) for name, value in element.items()}
        for child in element:
            name = _local(child.tag)
            text = _text(child) if len(child) else (child.text or "").strip()
            fields[name] = _join(fields[name], text) if name in fields else text
            for attribute, value in child.items():
                if attribute != "idx":
                    fields[f"{name}_{_local(str(attribute))}"] = str(value)
        names = tuple(fields)
        if key(_local(element.tag)) in _RECORD_TAGS or self._recognise(names):
            return Record(element.sourceline or 1, names, list(fields.values()))
        return None

    def _release(self, element: Element) -> None:
        if not self.root_tag:
            root = element.getroottree().getroot()
            self.root_tag = _local(root.tag)
            if root is not element:
                self.root_attributes = {_local(str(n)): str(value) for n, value in root.items()}
        # The parser may still be adding to the text after this element, so only its elders go.
        element.clear(keep_tail=True)
        while (parent := element.getparent()) is not None:
            while element.getprevious() is not None:
                del parent[0]
            element = parent


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _text(element: Element) -> str:
    # JSeM keeps the sentence in `script`, beside its English original.
    script = element.find("script")
    is_jsem = script is not None and not (element.text or "").strip()
    source = script if script is not None and is_jsem else element
    return "".join(map(str, source.itertext())).strip()


def _join(first: str, second: str) -> str:
    """Several premises make one text. Japanese takes no space between sentences."""
    return f"{first}{'' if first.endswith('。') else ' '}{second}".strip()
