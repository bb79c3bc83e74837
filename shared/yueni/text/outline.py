"""A document's sentences as they read, each with the heading, lead-in or item that it is under."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from yueni.text.blocks import Block, Kind, columns, is_field, split_blocks
from yueni.text.inline import plain
from yueni.text.normalization import pieces
from yueni.text.scripts import KANA, KANJI
from yueni.text.sentences import LONGEST_SENTENCE, block_sentences
from yueni.text.transcripts import transcribe

_MARKED_TITLE = re.compile(r"\*\*[^*]*[^*.。]\*\*[:：]?|【[^【】]+】|\[[^][]+\]|＜[^＜＞]+＞")
_CELL = re.compile(r"(?:[^|\\]|\\.?)+")
_CELL_MARKS = dict.fromkeys("○◯〇◎", "Yes") | dict.fromkeys("×✕", "No")
# The multilingual model overlooks a bare なし.
_IN_JAPANESE = dict.fromkeys(("Yes", "あり"), "があります")
_IN_JAPANESE |= dict.fromkeys(("No", "なし"), "はありません")
_JAPANESE = re.compile(f"[{KANA}{KANJI}]")
_BOX = re.compile(r"\[([ xX])\]\s+\Z")
# By whether the text is Japanese, and whether its box is ticked.
_BOX_WORDS = (("To do", "Done"), ("未完了", "完了"))
_STRUCK_OUT = re.compile(r"(?<!~)~~[^\s~][^\n~]{0,2000}(?<=\S)~~(?!~)")
_CELLS_AT_ONCE = 8
_TITLE_COLUMNS = 56
# What outranks what, after Markdown's six levels of heading. An item adds its indent.
_MARKED, _TITLE, _LEAD_IN, _ITEM = 7, 8, 9, 10


class Cell(NamedTuple):
    column: str
    value: str
    # The two as a row's text has them.
    text: str

    @property
    def is_mark(self) -> bool:
        return self.value.capitalize() in _IN_JAPANESE

    @property
    def is_denial(self) -> bool:
        return self.value.capitalize() in ("No", "なし")


def name_cell(column: str, value: str, *, is_japanese: bool) -> Cell:
    if is_japanese and value.capitalize() in _IN_JAPANESE:
        return Cell(column, value, column + _IN_JAPANESE[value.capitalize()])
    return Cell(column, value, f"{column}: {value}" if column else value)


class Sentence(NamedTuple):
    # Its place in the document.
    start: int
    end: int
    kind: Kind
    # On one line and without markup. A table's row has each cell named by its column.
    text: str
    # The number of the sentence that it stands under.
    parent: int | None
    # Of a row under a header, those that are not empty.
    cells: tuple[Cell, ...] = ()


_Piece = tuple[int, int, str, tuple[Cell, ...]]


def outline(document: str) -> list[Sentence]:
    transcript = transcribe(document)
    sentences = []
    for sentence in _Outliner(transcript.text).read():
        start, end = transcript.original(sentence.start, sentence.end)
        if document.startswith('"', end) and document.count('"', start, end) % 2:
            end += 1  # The end of a string in JSON.
        sentences.append(Sentence(start, end, *sentence[2:]))
    return sentences


def ancestors(sentences: Sequence[Sentence], number: int) -> list[int]:
    """What a sentence stands under, outermost first."""
    found: list[int] = []
    while (parent := sentences[found[-1] if found else number].parent) is not None:
        found.append(parent)
    return found[::-1]


class _Outliner:
    def __init__(self, text: str) -> None:
        self._blocks = split_blocks(text)
        self._text = _STRUCK_OUT.sub(lambda struck: " " * len(struck[0]), text)
        self._sentences: list[Sentence] = []
        # The rank and number of each sentence that the next may stand under.
        self._open: list[tuple[int, int]] = []
        self._header: list[str] = []

    def read(self) -> list[Sentence]:
        for block, following in pairwise(chain(self._blocks, [None])):
            if block:
                self._read(block, following)
        return self._sentences

    def _read(self, block: Block, following: Block | None) -> None:
        if rank := self._heading_rank(block, following):
            block = block._replace(kind="heading")
        elif block.kind == "item" or (block.depth and self._rank() >= _ITEM):
            rank = _ITEM + block.depth
        self._close(rank or (_ITEM if self._follows_lead_in(block) else _LEAD_IN))
        first = len(self._sentences)
        for start, end, text, cells in self._pieces(block):
            parent = self._open[-1][1] if self._open else None
            # Folding can make many characters of one, and so a sentence of any length.
            for _, part in pieces(text, 2 * LONGEST_SENTENCE):
                whole = cells if part == text else ()
                self._sentences.append(Sentence(start, end, block.kind, part, parent, whole))
            if block.kind in ("heading", "item") and self._rank() < rank:
                self._open.append((rank, first))
        if not rank and len(self._sentences) > first and self._leads_in(block, following):
            self._close(_LEAD_IN)
            self._open.append((_LEAD_IN, len(self._sentences) - 1))

    def _heading_rank(self, block: Block, following: Block | None) -> int:
        if block.kind == "heading":
            return block.depth or _MARKED
        line = self._text[block.start : block.end]
        if block.kind != "text" or following is None:
            return 0
        if _MARKED_TITLE.fullmatch(line):
            return _MARKED
        is_label = columns(line) < _TITLE_COLUMNS and line[-1].isalnum() and not is_field(line)
        below = self._text[following.start : following.end]
        has_body = following.kind != "text" or is_field(below) or below.endswith(tuple(".。:："))
        return _TITLE if block.after_gap and is_label and has_body else 0

    def _follows_lead_in(self, block: Block) -> bool:
        if self._rank() != _LEAD_IN:
            return False
        return not block.after_gap or self._open[-1][1] == len(self._sentences) - 1

    def _leads_in(self, block: Block, following: Block | None) -> bool:
        if block.kind != "text" or following is None:
            return False
        opens_list = following.kind in ("item", "header_row")
        return opens_list or self._sentences[-1].text.endswith((":", "?"))

    def _rank(self) -> int:
        return self._open[-1][0] if self._open else 0

    def _close(self, rank: int) -> None:
        while self._rank() >= rank:
            self._open.pop()

    def _pieces(self, block: Block) -> Iterator[_Piece]:
        if block.kind != "row":
            self._header = []
        if block.kind in ("row", "header_row"):
            cells = list(_CELL.finditer(self._text, block.start, block.end))
            if block.kind == "header_row":
                self._header = [plain(cell[0]) for cell in cells]
            elif len(cells) == len(self._header):
                yield from self._named_cells(block, cells)
                return
        box = block.kind == "item" and _BOX.search(self._text, block.start - 8, block.start)
        for start, end in block_sentences(self._text, block):
            text = plain(self._text[start:end])
            if box and text:
                state = _BOX_WORDS[bool(_JAPANESE.search(text))][box[1] != " "]
                text, box = f"{state}: {text}", None
            if block.kind in ("row", "header_row"):
                text = text.strip("| ").replace(" | ", ", ")
            if text:
                yield start, end, text, ()

    def _named_cells(self, row: Block, cells: list[re.Match[str]]) -> Iterator[_Piece]:
        """A wide row comes in parts, each of which begins with the row's name."""
        parts: list[tuple[int, int, Cell]] = []
        is_japanese = any(map(_JAPANESE.search, self._header))
        for column, cell in zip(self._header, cells, strict=True):
            value, whole = plain(cell[0]), [cell.span()]
            if len(value) > LONGEST_SENTENCE:
                whole = list(block_sentences(self._text, Block("text", *cell.span())))
            for start, end in whole if value else ():
                value = plain(self._text[start:end])
                named = name_cell(column, _CELL_MARKS.get(value, value), is_japanese=is_japanese)
                parts.append((start, end, named))
        start, held = row.start, parts[:1]
        for part in parts[1:]:
            length = sum(len(cell.text) for *_, cell in (*held, part))
            if len(held) > _CELLS_AT_ONCE or (len(held) > 1 and length > LONGEST_SENTENCE):
                yield _joined(start, held[-1][1], held)
                start, held = part[0], parts[:1]
            held.append(part)
        if held:
            yield _joined(start, row.end, held)


def _joined(start: int, end: int, parts: list[tuple[int, int, Cell]]) -> _Piece:
    cells = tuple(cell for *_, cell in parts)
    return start, end, ", ".join(cell.text for cell in cells), cells
