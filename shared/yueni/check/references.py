"""Tells which documents an answer means by a number, an id or a file's name."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from yueni.contracts.documents import Document, document_ids
from yueni.text.normalization import fold

EXTENSION = r"\.(?:pdf|docx?|txt|md|html?|xlsx?|[ct]sv|jsonl?|pptx?)(?![a-z\d])"
_FILE = re.compile(rf"[^:]+{EXTENSION}")
_LABEL = re.compile(
    r"\A(?:sources?|doc(?:ument)?s?|passages?|ref|id(?!\W*\d)|see|出典|参照|文書|資料)[\s:_#]*"
)
_PAGE = re.compile(r"[,:\s]*(?:\b(?:pp?\.?|pages?|sheet|section) ?\d[\d\-– ]*|\d+ ?(?:ページ|頁))$")
_NUMBERS = re.compile(r"\^?(\d{1,3})(?: ?[-–] ?(\d{1,3}))?")
_SEPARATOR = re.compile(r"[,;、]| and ")
_LONGEST_RANGE = 20


class Reference(NamedTuple):
    name: str
    # The places of the documents, which are several if they are chunks of one file.
    documents: tuple[int, ...]


class References:
    def __init__(self, documents: Sequence[Document]) -> None:
        self._ids = document_ids(documents)
        self._named: dict[str, dict[int, None]] = defaultdict(dict)
        for number, document in enumerate(documents):
            for name in filter(None, (document.id, document.file_name)):
                base = re.split(r"[/\\]", fold(name))[-1]
                self._named[fold(name)][number] = None
                if _FILE.fullmatch(base):
                    self._named[base][number] = None
        self._shapes = {_shape(name) for name in self._named if not name.isdecimal()}
        self._numbered: dict[str, tuple[int, ...]]
        # Where ids are numbers, a number is never a position.
        if not any(map(str.isdecimal, self._named)):
            self._numbered = {str(n + 1): (n,) for n in range(len(documents))}
        else:
            self._numbered = {id: (n,) for n, id in enumerate(self._ids) if id.isdecimal()}

    def known(self, written: str) -> Reference | None:
        """By its name alone."""
        found = self._named.get(fold(written).strip("`*\"' "))
        return self._reference(written, tuple(found)) if found else None

    def renumber(self, number: str, reference: Reference) -> None:
        """For an answer that has its own list of sources."""
        self._numbered[number] = reference.documents

    def resolve(self, written: str) -> list[Reference]:
        """What the inside of a citation names. Nothing, unless all of it names sources."""
        if whole := self.known(written):
            return [whole]
        found = []
        for part in _SEPARATOR.split(written):
            if name := _PAGE.sub("", fold(part).strip()):
                if not (own := self._resolve_one(name, part.strip()[: len(name)])):
                    return []
                found += own
        return found

    def _resolve_one(self, name: str, written: str) -> list[Reference]:
        bare = _LABEL.sub("", name)
        for each, spelling in (name, written), (bare, written[len(name) - len(bare) :]):
            if numbers := _NUMBERS.fullmatch(each):
                first, last = int(numbers[1]), int(numbers[2] or numbers[1])
                named = map(str, range(first, last + 1) if last - first < _LONGEST_RANGE else ())
                return [self._reference(n, self._numbered.get(n, ())) for n in named]
            if found := self.known(each):
                return [self._reference(spelling, found.documents)]
            if _shape(each) in self._shapes:
                return [Reference(spelling, ())]
        missing = written[len(name) - len(bare) :] if ":" in name else written
        return [Reference(missing, ())] if _FILE.fullmatch(bare) else []

    def _reference(self, written: str, documents: tuple[int, ...]) -> Reference:
        ids = {self._ids[number] for number in documents}
        return Reference(ids.pop() if len(ids) == 1 else written, documents)


def _shape(name: str) -> str:
    """`kb-99` is a citation, if a wrong one, among documents such as `kb-12`."""
    return re.sub(r"\d+", "0", name)
