"""FrameNet 1.7: the frames that a lemma evokes, and how frames relate. A frame is its name."""

import re
from collections.abc import Iterator
from typing import Any

from yueni.resources import once
from yueni.resources.lexicons.frame_relations import FRAME_RELATIONS, FrameRelation
from yueni.resources.lexicons.table import Entry, Table
from yueni.resources.nltk_data import folder_for_nltk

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
    return FrameNet(Table("framenet-1.7-v2", _read_entries))


def open_framenet() -> Any:
    """NLTK's reader, which only a build of the table has to load."""
    from nltk.corpus.reader import FramenetCorpusReader

    return FramenetCorpusReader(folder_for_nltk("framenet_v17"), ["frameIndex.xml"])


def _read_entries() -> Iterator[Entry]:
    from nltk.corpus.reader.xmldocs import XMLCorpusView

    framenet = open_framenet()
    # `lus` would load every frame's file, and leave out some units that trained systems count.
    with XMLCorpusView(framenet.abspath("luIndex.xml"), "luIndex/lu") as units:
        for unit in units:
            name = _GLOSS.sub("", unit.get("name").rpartition(".")[0])
            yield "frames", " ".join(name.replace("_", " ").lower().split()), unit.get("frameName")
    for link in framenet.frame_relations():
        if (relation := link.type.name.lower()) in FRAME_RELATIONS:
            yield f"parents {relation}", link.subFrameName, link.superFrameName
            yield f"children {relation}", link.superFrameName, link.subFrameName
