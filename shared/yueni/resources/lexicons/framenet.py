"""FrameNet 1.7: the frames that a lemma evokes, and how frames relate. A frame is its name."""

import re
from collections.abc import Iterator

from yueni.resources import once
from yueni.resources.lexicons.frame_relations import FRAME_RELATIONS, FrameRelation
from yueni.resources.lexicons.table import Entry, Table
from yueni.resources.nltk_data import corpus_folder

# Units are named like "bank.n", "(can't) help.v" or "bar_[compound].n".
_GLOSS = re.compile(r"\(.*\)|\[.*\]")


class FrameNet:
    def __init__(self, table: Table) -> None:
        self._get = table.get

    def frames(self, lemma: str) -> set[str]:
        """The frames that list this lower-case lemma, in any part of speech."""
        return set(self._get("frames", lemma))

    def parents(self, frame: str, relation: FrameRelation) -> tuple[str, ...]:
        """One link towards the more general, the whole, the cause or the earlier event."""
        return self._get(f"parents {relation}", frame)

    def children(self, frame: str, relation: FrameRelation) -> tuple[str, ...]:
        return self._get(f"children {relation}", frame)


@once
def load_framenet() -> FrameNet:
    return FrameNet(Table("framenet-1.7-v1", _read_entries))


def _read_entries() -> Iterator[Entry]:
    from xml.etree.ElementTree import parse

    folder = corpus_folder("framenet_v17")
    for unit in parse(folder / "luIndex.xml").iterfind("{*}lu"):
        name = _GLOSS.sub("", unit.attrib["name"].rpartition(".")[0])
        yield "frames", " ".join(name.replace("_", " ").lower().split()), unit.attrib["frameName"]
    for kind in parse(folder / "frRelation.xml").iterfind("{*}frameRelationType"):
        if (relation := kind.attrib["name"].lower()) in FRAME_RELATIONS:
            for link in kind:
                parent, child = link.attrib["superFrameName"], link.attrib["subFrameName"]
                yield f"parents {relation}", child, parent
                yield f"children {relation}", parent, child
