"""Writes rows of cells as Markdown: tables under their headers, and titles as paragraphs."""

import re
from collections.abc import Iterator, Sequence

_FIGURE = re.compile(r"(?!(?:19|20)\d\d年?$)\W{0,2}\d[\d\W]*\w{0,3}")
_LONGEST_NAME = 80


def grid_lines(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    used = sorted({column for row in rows for column, cell in enumerate(row) if cell.strip()})
    header: list[str] = []
    # The last row with several cells, and whether an empty row or a title has come since.
    above: list[str] = []
    is_apart, is_open = True, False
    for row in rows:
        cells = [" ".join(row[column].split()) if column < len(row) else "" for column in used]
        filled = [cell for cell in cells if cell]
        if len(filled) == 1 and is_apart:
            yield f"\n{filled[0]}\n\n"
            is_open = False
        elif not filled:
            is_apart = True
        elif cells != header:
            may_open = not above or (is_apart and (not is_open or _has_figures(above)))
            if 2 * len(filled) > len(used) or header:
                if may_open and _names_columns(filled):
                    header, is_open = cells, False
                elif above == header and _groups_columns(header, cells):
                    header = cells = list(_joined(header, cells))
                    is_open = False
                above = cells
            if header and not is_open:
                yield f"\n{_line(header)}{'|---' * len(header)}|\n"
            if cells != header:
                yield _line(cells if header else filled)
            is_apart, is_open = not above, True


def _has_figures(cells: Sequence[str]) -> bool:
    """Other than years, which often head columns."""
    return any(map(_FIGURE.fullmatch, cells))


def _names_columns(cells: Sequence[str]) -> bool:
    is_field = cells[0].endswith((":", "："))
    return not (is_field or _has_figures(cells) or max(map(len, cells)) > _LONGEST_NAME)


def _groups_columns(header: Sequence[str], below: Sequence[str]) -> bool:
    """Whether these are the two rows of one header, whose upper names span several columns."""
    spanned = [name for group, name in zip(header[1:], below[1:], strict=False) if not group]
    return bool(spanned) and all(spanned) and _names_columns(below)


def _joined(header: Sequence[str], below: Sequence[str]) -> Iterator[str]:
    group = ""
    for upper, lower in zip(header, below, strict=True):
        group = upper or group
        yield f"{group} {lower}".strip()


def _line(cells: Sequence[str]) -> str:
    return "".join(f"| {cell} " for cell in (each.replace("|", "\\|") for each in cells)) + "|\n"
