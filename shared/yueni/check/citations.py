"""Finds an answer's citations, and keeps their names from being read as part of its claims."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from yueni.check.references import EXTENSION, Reference, References
from yueni.check.statements import Part, split_answer
from yueni.contracts.documents import Document
from yueni.contracts.readings import Statement
from yueni.text.rewriting import Rewriting
from yueni.text.scripts import KANJI, KATAKANA

_LABEL = r"(?:sources?|references?|出典|参照)\**[:：]"
_FILE = rf"(?a:[\w./-]|[{KANJI}{KATAKANA}ー]){{1,120}}{EXTENSION}"
_NAME = rf"(?:(?:document|source|passage|文書|資料) ?\d{{1,3}}|{_FILE}|(?a:[\w./-]{{0,80}}\w))"
_PLACES = re.compile(
    rf"^[-*+ ]*(?:{_LABEL}\**|\[\^?(?P<number>\d{{1,3}})\]:?) *(?P<listed>.{{1,300}})$"
    # Inline code, and an array in JSON.
    rf"|`(?!{_FILE}`)[^`\n]+`|\": *\["
    r"|[\[【［](?P<square>[^][【】［］\n]{1,200})[]】］](?:\((?P<target>[^\s()]{1,300})\))?"
    r"|[(（](?P<round>[^()（）\n]{1,200})[)）]"
    rf"|(?<=according to )(?P<credited>{_NAME})"
    rf"|(?<![a-z\d./-])(?:(?P<credited_ja>{_NAME})(?=によ[るれ])|(?P<file>{_FILE}))",
    re.IGNORECASE | re.MULTILINE,
)
# Unlike "Paris" or "2", such a name is no part of what a sentence says.
_NO_WORD = re.compile(r"[^\W\d].*[\d_:：/]|\D\.\w|[^\W\d]-\w+-")
# The outline leaves this out, and keeps it with the sentence before it.
_MARK = "[1]"
_NEARBY = 40


class CitingAnswer(NamedTuple):
    parts: list[Part]
    statements: list[Statement]
    # By the statement's place.
    references: dict[int, list[Reference]]


def split_citing(answer: str, documents: Sequence[Document]) -> CitingAnswer:
    masked, cited = _Masker(answer, documents).mask()
    parts, statements = split_answer(masked.text)
    parts = [Part(*masked.original(start, end), number) for start, end, number in parts]
    references: dict[int, list[Reference]] = {}
    for place, found in cited:
        before = bisect_right(parts, place, key=lambda part: part.start)
        if before and (number := parts[before - 1].statement) is not None:
            references[number] = list(dict.fromkeys([*references.get(number, ()), *found]))
    return CitingAnswer(parts, statements, references)


class _Masker:
    def __init__(self, answer: str, documents: Sequence[Document]) -> None:
        self._answer = answer
        # A name that the documents speak of, such as `config.json`, is checked like any word.
        self._is_content = cache(lambda name: any(name in each.text for each in documents))
        self._references = References(documents)

    def mask(self) -> tuple[Rewriting, list[tuple[int, list[Reference]]]]:
        """The answer as it is to be read, and each citation's place in the answer as given."""
        for line in _PLACES.finditer(self._answer):
            if line["number"] and len(listed := self._listed(line)) == 1:
                self._references.renumber(line["number"], listed[0])
        masked, cited, done, position = Rewriting(), [], 0, 0
        while match := _PLACES.search(self._answer, position):
            found, stand_in = self._read(match)
            if found:
                cited.append((match.start(), found))
            if stand_in is not None:
                masked.write(self._answer[done : match.start()], done, match.start())
                masked.write(stand_in, *match.span())
                done = match.end()
            is_prose = not found and stand_in is None and (match["round"] or match["listed"])
            position = match.start() + 1 if is_prose else match.end()
        masked.write(self._answer[done:], done, len(self._answer))
        return masked, cited

    def _read(self, match: re.Match[str]) -> tuple[list[Reference], str | None]:
        """What it cites, and what is read in its place, if anything else is."""
        resolve = self._references.resolve
        if match["listed"]:
            return [], "" if self._listed(match) else None
        if inside := match["square"]:
            if match["target"] and not inside.strip("^").isdecimal():
                # A link's words are part of the sentence.
                linked = self._references.known(match["target"]) or self._references.known(inside)
                return [linked] if linked else [], None
            found = resolve(inside.rpartition("†")[2]) or resolve(inside.partition("†")[0])
            return found, _MARK if found else None
        if inside := match["round"]:
            found = resolve(inside) if _NO_WORD.search(inside) else []
            is_content = not any(each.documents for each in found) and self._is_content(inside)
            return (found, _MARK) if found and not is_content else ([], None)
        if name := match["credited"] or match["credited_ja"]:
            found = resolve(name) if _NO_WORD.search(name) else []
        elif (name := match["file"]) and (known := self._references.known(name)):
            found = [known] if self._in_sentence(match) and not self._is_content(name) else []
        else:
            return [], None
        is_japanese = self._answer[match.end() : match.end() + 1] > "\u3000"
        return found, ("資料" if is_japanese else "the document") if found else None

    def _listed(self, line: re.Match[str]) -> list[Reference]:
        """The documents of a line that does nothing but list some."""
        found = self._references.resolve(line["listed"].strip().rstrip(".。"))
        return found if all(each.documents for each in found) else []

    def _in_sentence(self, match: re.Match[str]) -> bool:
        """A name that is a whole answer or item is what is claimed, or a list of sources."""
        before = self._answer[max(0, match.start() - _NEARBY) : match.start()].rpartition("\n")[2]
        after = self._answer[match.end() : match.end() + _NEARBY].partition("\n")[0]
        return sum(map(str.isalpha, before + after)) > len("pages")
