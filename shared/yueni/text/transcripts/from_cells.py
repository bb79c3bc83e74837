"""Puts together again a table that a PDF or a web page gave up as one cell a line."""

import re
from collections.abc import Sequence
from itertools import groupby

from yueni.text.rewriting import Rewriting

_LINE = re.compile(r"\S[^\r\n]*")
_CELL = re.compile(r"(?![-*#・] ?\D)(?:[^|:：。]|:\d){1,40}(?<![.,?、])\s*")
_FIGURE = re.compile(r"\W{0,2}\d.*|yes|no|あり|なし|不?可|\W{1,2}|〇", re.IGNORECASE)
_WIDTHS = range(2, 9)


def transcribe_cells(text: str) -> Rewriting | None:
    joined, done = Rewriting(), 0
    for are_cells, run in groupby(
        _LINE.finditer(text), lambda line: bool(_CELL.fullmatch(line[0]))
    ):
        for number, row in enumerate(_rows(list(run)) if are_cells else ()):
            if number == 0:
                joined.write(text[done : row[0].start()], done, row[0].start())
            for cell in row:
                joined.write(" | ", cell.start(), cell.start())
                joined.write(cell[0], *cell.span())
            done = row[-1].end()
            joined.write(" |\n|---|\n" if number == 0 else " |\n", done, done)
    joined.write(text[done:], done, len(text))
    return joined if done else None


def _rows(cells: Sequence[re.Match[str]]) -> list[Sequence[re.Match[str]]]:
    """The width is the least at which names lie along the top and the left, and figures within."""
    is_figure = [bool(_FIGURE.fullmatch(cell[0].strip())) for cell in cells]
    for width in _WIDTHS:
        # One line may be a title.
        first = len(cells) % width
        starts = range(first, len(cells), width)
        if first > 1 or len(starts) < 3 or any(is_figure[first : first + width]):
            continue
        if all(not is_figure[at] and any(is_figure[at : at + width]) for at in starts[1:]):
            return [cells[at : at + width] for at in starts]
    return []
