"""Splits English and Japanese text into sentences, in time that grows with its length."""

import re
from collections.abc import Iterator

from yueni.text.blocks import Block, split_blocks
from yueni.text.scripts import KANA, KANJI

# Longer stretches with no sentence end are cut, at a clause or word boundary if there is one.
LONGEST_SENTENCE = 600

# Such as [1], [2, 3], [^a], [doc1], [Source 2], [4](https://...) and 【5†source】.
CITATION = (
    r"(?:\[(?:\^\w{1,20}|(?i:source|doc|document|ref|出典|文書|資料)?[ :_]?"
    r"\d{1,3}(?:[,\-– ]{1,3}\d{1,3}){0,9})\]"
    r"(?:\([^\s()]{1,300}\))?|【[\d:,]{1,10}(?:†[^【】]{0,80})?】)"
)

_JAPANESE = f"[{KANA}{KANJI}]"
_TAIL = rf"(?:[\"'”’»)\]」』）*_]| ?{CITATION}){{0,20}}+"
_END = re.compile(
    r"(?P<quoted>「[^「」]{0,200}」|『[^『』]{0,200}』|（[^（）]{0,200}）)"
    rf"|(?:[。｡！？]|．(?!\d)|(?<={_JAPANESE})[.!?](?![a-z\d]))[。！？!?]*{_TAIL}"
    rf"|(?P<western>[.!?…]){_TAIL}(?=\s)"
)
_WORD_BEFORE = re.compile(r"(?<![\w.'’])[A-Za-z.]+$")
_WORD_AFTER = re.compile(r"\s*[\"'“‘(*_]*(\w*\.?)")
_CUTS = (re.compile(r".*(?:[;:,]\s|[、，；])", re.DOTALL), re.compile(r".*\s", re.DOTALL))
_WORDY = re.compile(r"[^\W_]")


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# These always stand before something.
_TITLES = _words(
    "mr mrs ms mx dr prof rev hon sen rep gov gen col lt sgt capt mt vs cf e.g i.e "
    "approx incl excl esp viz"
)
_BEFORE_NUMBERS = _words(
    "no nos vol fig figs eq p pp art sec ch ca est tel ver "
    "jan feb mar apr jun jul aug sep sept oct nov dec"
)
_ABBREVIATIONS = _words("etc inc ltd co corp bros jr sr st ft ave rd dept univ al ph.d")
_OPENERS = _words(
    "A An The This That These Those It Its He His She Her They Their We Our I You There "
    "In On At As But And However When While If After Before For"
)


def split_sentences(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence, in order, without Markdown's line markers."""
    return [span for block in split_blocks(text) for span in block_sentences(text, block)]


def block_sentences(text: str, block: Block) -> Iterator[tuple[int, int]]:
    content = text[block.start : block.end]
    ends = _sentence_ends(content) if block.kind in ("text", "item") else ()
    start = 0
    for end in (*ends, len(content)):
        while start < end:
            cut = _cut(content, start, end)
            piece = content[start:cut]
            if _WORDY.search(piece):
                first = block.start + cut - len(piece.lstrip())
                yield first, first + len(piece.strip())
            start = cut


def _sentence_ends(content: str) -> Iterator[int]:
    uncased = content.islower()
    for match in _END.finditer(content):
        if match["quoted"]:
            # A particle after the bracket, as in 「…。」と述べた, carries the sentence on.
            goes_on = "ぁ" <= content[match.end() : match.end() + 1] <= "ん"
            if match[0][-2] in "。！？" and not goes_on and match[0][0] == "「":
                yield match.end()
        elif not match["western"] or _ends_western(content, match, uncased):
            yield match.end()


def _ends_western(content: str, mark: re.Match[str], uncased: bool) -> bool:
    following = _WORD_AFTER.match(content, mark.end())[1]  # type: ignore[index]
    if following[:1].islower() and following.islower() and not uncased:
        return False
    before = _WORD_BEFORE.search(content, max(0, mark.start() - 8), mark.start())
    if mark[0] != "." or before is None:
        return True
    word = before[0].lower()
    if word in _TITLES or (word in _BEFORE_NUMBERS and following[:1].isdigit()):
        return False
    is_initials = all(len(part) == 1 for part in word.split("."))
    return following in _OPENERS if is_initials or word in _ABBREVIATIONS else True


def _cut(content: str, start: int, end: int) -> int:
    if end - start <= LONGEST_SENTENCE:
        return end
    limit = start + LONGEST_SENTENCE
    boundaries = (cut.match(content, start + LONGEST_SENTENCE // 2, limit) for cut in _CUTS)
    return next((boundary.end() for boundary in boundaries if boundary), limit)
