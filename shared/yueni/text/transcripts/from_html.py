"""HTML as a browser shows it, in Markdown. Markdown around the tags stays as it is."""

import html
import re
from collections.abc import Set
from html.parser import HTMLParser

from lxml.html import defs

from yueni.text.rewriting import Rewriting

_SIGN = re.compile(rf"<!--|<br\b|</(?:{'|'.join(sorted(defs.tags))})>", re.IGNORECASE)
# What is struck out is shown, but no longer holds.
_UNSEEN = {"script", "style", "template", "noscript", "del", "s", "strike"}
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
_HEADINGS = {f"h{level}": "#" * level for level in range(1, 7)} | {"title": "#"}
_SECTIONS = {"article", "aside", "footer", "header", "nav", "section", "summary"}
_BLOCKS = (defs.block_tags | _SECTIONS) - {"del", "ins"}
_KNOWN = defs.tags | _BLOCKS | _UNSEEN | {"main"}
# What an opening tag closes, if that was left open.
_CELL = ("p", "td", "th")
_CLOSES = {"p": ("p",), "li": ("p", "li"), "td": _CELL, "th": _CELL, "tr": (*_CELL, "tr")}
_CODE = re.compile(r"```.*?```|`[^`\n]+`", re.DOTALL)
_CLOSING = re.compile(r"</(\w+)")
_RUN = re.compile(r"&#?\w{1,32};?|[^&]+|&")
_DEEPEST = 256


def transcribe_html(text: str) -> Rewriting | None:
    # The parser stops at a stray "&#" and fails on "<![", so it sees neither.
    markup = text.replace("&", "_").replace("<![", "<!_")
    is_page = text.lstrip().startswith("<")
    if not is_page:  # Markdown may speak of tags.
        markup = _CODE.sub(lambda code: code[0].replace("<", "_"), markup)
    if not _SIGN.search(markup):
        return None
    closed = {name.lower() for name in _CLOSING.findall(markup)}
    page = _Page(text, _KNOWN if is_page else _KNOWN & (closed | defs.empty_tags))
    page.feed(markup)
    # What is left is an unfinished tag or comment, on which `close` would take quadratic time.
    page.handle_data(page.rawdata)
    return page.shown


class _Page(HTMLParser):
    def __init__(self, text: str, tags: Set[str]) -> None:
        """Outside any element, only `tags` are markup."""
        super().__init__()
        self.shown = Rewriting()
        self._text, self._tags = text, tags
        self._line_starts = [0, *(end.end() for end in re.finditer("\n", text))]
        # The open elements, each with whether it is out of sight.
        self._open: list[tuple[str, bool]] = []
        # Of a table's first row, while that is being read: its cells' tags, and its text.
        self._first_cells: list[str] | None = None
        self._first_text = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag not in self._tags and not self._open:  # Such as <name@example.com>.
            self.handle_data(self.get_starttag_text() or "")
            return
        while self._open and self._open[-1][0] in _CLOSES.get(tag, ()):
            self.handle_endtag(self._open[-1][0])
        named = dict(attrs)
        hides = tag in _UNSEEN or "hidden" in named or _HIDING.search(named.get("style") or "")
        self._write(self._opening(tag))
        if named.get("type") == "checkbox" and self._depth("li"):
            self._write("[x] " if "checked" in named else "[ ] ")
        if tag not in defs.empty_tags and len(self._open) < _DEEPEST:
            self._open.append((tag, bool(hides) or self._is_hidden()))

    def handle_endtag(self, tag: str) -> None:
        while self._depth(tag):
            closed, _ = self._open.pop()
            if closed == "tr":
                self._write(" |\n|---|" if self._is_header() else " |")
                self._first_cells = None
            elif closed not in ("td", "th", "li", "thead", "tbody"):
                self._write(self._break(closed))
            if closed == tag:
                return

    def handle_data(self, data: str) -> None:
        if self._is_hidden():
            return
        start, flows = self._place(), self._open and not self._depth("pre")
        self._first_text += data if self._first_cells else ""
        for run in _RUN.finditer(self._text, start, start + len(data)):
            shown = html.unescape(run[0])
            self.shown.write(re.sub(r"\s", " ", shown) if flows else shown, *run.span())

    def _opening(self, tag: str) -> str:
        if tag == "table":
            self._first_cells, self._first_text = [], ""
        if tag in ("td", "th") and self._first_cells is not None:
            self._first_cells.append(tag)
        if tag in _HEADINGS:
            return f"\n\n{_HEADINGS[tag]} "
        if tag == "li":
            return f"\n{'  ' * self._depth('ul', 'ol')}- "
        if tag == "br":
            return "\n" if self._open and not self._depth("li", "td", "th") else " "
        cells = {"tr": "\n", "td": " | ", "th": " | ", "thead": "", "tbody": ""}
        return cells.get(tag, self._break(tag))

    def _is_header(self) -> bool:
        """A first row is one, unless it is a name with its value."""
        if not (cells := self._first_cells):
            return False
        has_value = cells[0] == "th" or (len(cells) == 2 and re.search(r"\d", self._first_text))
        return cells[-1] == "th" or not has_value

    def _break(self, tag: str) -> str:
        if tag not in _BLOCKS and tag not in _HEADINGS:
            return ""
        return " " if self._depth("li", "td", "th") else "\n\n"

    def _depth(self, *tags: str) -> int:
        return sum(tag in tags for tag, _ in self._open)

    def _is_hidden(self) -> bool:
        return bool(self._open) and self._open[-1][1]

    def _place(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def _write(self, markup: str) -> None:
        if not self._is_hidden():
            self.shown.write(markup, self._place(), self._place())
