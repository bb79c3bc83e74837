"""Finds a page's headings, paragraphs, lists and tables from where its words lie."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from statistics import median

from yueni.formats.source_files.grids import grid_lines

# In heights of a line: the gap that parts two cells, and what a new paragraph adds to a gap.
_CELL_GAP, _PARAGRAPH_GAP = 0.75, 0.35
# A tall cell may begin this many lines above the one before it. A page's next column is higher.
_TALLEST_CELL = 8
# Beside the page's usual height, that of a heading and of a title.
_HEADING, _TITLE = 1.15, 1.6
_LONGEST_HEADING = 120
# Word's bullets are characters of the private use area.
_BULLET = re.compile("[•◦▪‣・●o–\\-\uf000-\uf0ff]")
_NUMBERING = re.compile(r"\(?\w{1,2}[.)]|\d+(?:\.\d)+\.?")


@dataclass(frozen=True)
class Piece:
    """A word, or words that follow one another on a line. Heights count upwards."""

    text: str
    left: float
    right: float
    bottom: float
    top: float
    # Whether a hyphen cut it at the line's end.
    is_cut: bool = False

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def is_level_with(self, other: "Piece") -> bool:
        shared = min(self.top, other.top) - max(self.bottom, other.bottom)
        return shared > min(self.height, other.height) / 2


# A paragraph is a row of one cell, and a cell is its lines.
Cell = list[Piece]
Row = list[Cell]


def page_markdown(words: Sequence[Piece]) -> str:
    if not words:
        return ""
    usual = median(word.height for word in words for _ in word.text)
    blocks: list[str] = []
    for is_wide, run in groupby(_rows(list(_phrases(words))), lambda row: len(row) > 1):
        rows = list(run)
        if is_wide and (grid := _grid(rows)):
            blocks.append("".join(grid_lines(grid)).strip())
        else:
            blocks += (_paragraph(row, usual) for row in rows)
    text = "\n\n".join(blocks)
    # A sentence may go on in the next column, or on the next page.
    text = re.sub(r"(?<=[a-z,、])\n\n(?=[a-z])", "\n", text)
    return text + ("\n" if text[-1].isalpha() or text[-1] in ",、" else "\n\n")


def _phrases(words: Sequence[Piece]) -> Iterator[Piece]:
    held = words[0]
    for word in words[1:]:
        is_near = -word.height < word.left - held.right < _CELL_GAP * word.height
        text = "-" if _BULLET.fullmatch(held.text) else held.text
        is_marker = text == "-" or _NUMBERING.fullmatch(text)
        if held.is_level_with(word) and (is_near or is_marker):
            held = replace(word, text=f"{text} {word.text}", left=held.left)
        else:
            yield held
            held = word
    yield held


def _rows(phrases: Sequence[Piece]) -> Iterator[Row]:
    spacing = _line_spacing(phrases)
    row: Row = [[phrases[0]]]
    for phrase in phrases[1:]:
        cell = row[-1]
        box = _box(cell)
        floor = min(each[-1].bottom for each in (row[0], cell))
        is_abreast = (
            floor + phrase.height / 2 < phrase.top < box.top + _TALLEST_CELL * phrase.height
        )
        goes_on = len(row) == 1 or phrase.left > _box(row[-2]).right
        if phrase.left > box.right and is_abreast:
            row.append([phrase])
        elif phrase.is_level_with(cell[-1]) and len(row) == 1 and len(cell) > 1:
            # The line above was a table's caption, and this one is its first row.
            yield [cell[:-1]]
            row = [cell[-1:], [phrase]]
        elif goes_on and _is_below(phrase, cell[-1], spacing):
            cell.append(phrase)
        else:
            yield row
            row = [[phrase]]
    yield row


def _line_spacing(phrases: Sequence[Piece]) -> float:
    """The usual gap under a line that is full, and so runs on. In heights of a line."""
    widest = max(each.right - each.left for each in phrases)
    gaps = [
        (above.bottom - line.top) / line.height
        for above, line in pairwise(phrases)
        if above.right - above.left > 0.8 * widest
        and not above.text.endswith((".", "。", ":"))
        and 0 < line.height < above.top - line.bottom < 4 * line.height
        and line.left < above.right
    ]
    return median(gaps) if gaps else _PARAGRAPH_GAP


def _is_below(line: Piece, above: Piece, spacing: float) -> bool:
    is_alike = abs(line.height - above.height) <= (_HEADING - 1) * min(line.height, above.height)
    gap = above.bottom - line.top
    return is_alike and -line.height < gap < (spacing + _PARAGRAPH_GAP) * line.height


def _box(pieces: Sequence[Piece]) -> Piece:
    """Its last lines stand for a long paragraph's width."""
    left = min(each.left for each in pieces[-_TALLEST_CELL:])
    right = max(each.right for each in pieces[-_TALLEST_CELL:])
    return Piece("", left, right, pieces[-1].bottom, pieces[0].top)


def _grid(rows: Sequence[Row]) -> list[list[str]]:
    """Each cell goes in the nearest column of the widest row. Empty if that makes no table."""
    columns = [_box(cell) for cell in max(rows, key=len)]

    def nearest(cell: Cell) -> int:
        box = _box(cell)
        shared = [min(box.right, each.right) - max(box.left, each.left) for each in columns]
        return shared.index(max(shared))

    grid = []
    for row in rows:
        places = range(len(row)) if len(row) == len(columns) else map(nearest, row)
        placed = dict(zip(places, map(_unwrapped, row), strict=True))
        if len(placed) < len(row):
            # A cell that spans columns, as in a header of two rows, leaves the places unknown.
            placed = {0: ", ".join(map(_unwrapped, row))}
        grid.append([placed.get(column, "") for column in range(len(columns))])
    return grid if len(grid) > 1 else []


def _paragraph(row: Row, usual: float) -> str:
    text = " ".join(_wrapped(cell) for cell in row)
    size = min(line.height for cell in row for line in cell) / usual if usual else 1
    if size < _HEADING or len(text) > _LONGEST_HEADING or text.endswith((".", "。")):
        return text
    return f"{'#' if size >= _TITLE else '##'} {' '.join(map(_unwrapped, row))}"


def _wrapped(cell: Cell) -> str:
    return "".join(line.text + ("" if line.is_cut else "\n") for line in cell).rstrip()


def _unwrapped(cell: Cell) -> str:
    """A line break after a Japanese character is no space."""
    return re.sub(r"(?<=[^\x00-\u2fff])\n", "", _wrapped(cell)).replace("\n", " ")
