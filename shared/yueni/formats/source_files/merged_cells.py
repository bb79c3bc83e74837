"""Repeats an HTML table's merged cell in each place that it covers, so that columns line up."""

import re
from copy import deepcopy
from typing import Any

from lxml import html

from yueni.formats.source_files.draft import Draft

_MERGE = re.compile(r"\s(?:row|col)span\s*=", re.IGNORECASE)
_LONGEST_SPAN = 1_000


def without_merged_cells(markup: str, draft: Draft) -> str:
    if not _MERGE.search(markup):
        return markup
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True)
    page: Any = html.document_fromstring(f"<html>{markup}".encode(), parser)
    added = 0
    for table in list(page.iter("table")):
        # By column, a cell and how many more rows it covers.
        carried: dict[int, tuple[Any, int]] = {}
        rows = table.xpath("tr | thead/tr | tbody/tr | tfoot/tr")
        for row in rows:
            own = row.xpath("td | th")
            # A table that holds others only lays out the page.
            if any(cell.find(".//table") is not None for cell in own):
                break
            if row is rows[0] and len(own) == 1 and _span(own[0], "colspan") > 1:
                # A title over the whole table is not its header.
                own[0].tag = "p"
                table.addprevious(own[0])
                row.drop_tree()
                continue
            cells = _spread(own, carried)
            sizes = {cell: 1 + len(cell.text_content()) for cell in dict.fromkeys(cells)}
            added += sum(sizes[cell] for cell in cells) - sum(sizes[cell] for cell in own)
            draft.require_room(added)
            row[:] = [deepcopy(cell) for cell in cells]
    return str(html.tostring(page, encoding="unicode"))


def _spread(own: list[Any], carried: dict[int, tuple[Any, int]]) -> list[Any]:
    waiting = [cell for cell in reversed(own) for _ in range(_span(cell, "colspan"))]
    cells: list[Any] = []
    while waiting or len(cells) in carried:
        if len(cells) in carried:
            cell, rows = carried.pop(len(cells))
        else:
            cell = waiting.pop()
            rows = _span(cell, "rowspan")
        if rows > 1:
            carried[len(cells)] = cell, rows - 1
        cells.append(cell)
    return cells


def _span(cell: Any, name: str) -> int:
    stated = cell.get(name, "").strip()[:9]
    return min(max(int(stated), 1), _LONGEST_SPAN) if stated.isdecimal() else 1
