"""Finds the paragraphs, headings, list items, table rows and code of plain text or Markdown."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from yueni.text.scripts import HIRAGANA, KANA, KANJI, KATAKANA

Kind = Literal["text", "item", "heading", "header_row", "row", "code"]

_LINE = re.compile(r"[^\n\r\f\v\x85\u2028\u2029]*(?:\r\n|.|\Z)", re.DOTALL)
# Before a figure, ">" is a sign and no quotation.
_MARGIN = re.compile(r"(?:[\s\ufeff]|>(?![=$€£¥]?\d))*")
_FENCE = re.compile(r"(```|~~~)[^`]*$")
_RULE = re.compile(r"[-=*_|:+ \t]{3,}$")
_MARKER = re.compile(
    r"(?P<heading>#{1,6}\s+|[■□◆◇]\s*)"
    r"|(?:[-*+–]\s+(?:\[[ xX]\]\s+)?|[•‣◦・●○①-⑳]\s*"
    r"|\(?\d{1,2}[.)]\s+|\(?[a-z]\)\s+|（?\d{1,2}[．）](?!\d)\s*)"
)
_FIELD = re.compile(r"[^\s:：][^:：.,。、]{0,24}(?::\s|：)")
# A Japanese line broke off if it ends in a particle or numeral, or the next opens with an ending.
_RUNS_ON = re.compile(
    rf"[{KANA}{KANJI}](?![おごこそ])[{HIRAGANA}]"
    rf"|[はがをにのでと二三四五六七八九十][{KATAKANA}{KANJI}]"
)
_POLITE_ENDINGS = ("です", "ます", "ません", "こと", "もの")
# Text that is wrapped at all is wrapped to a width in this range.
_WRAP_COLUMNS = range(36, 133)


class Block(NamedTuple):
    """A stretch of text that no sentence crosses, without its Markdown marker."""

    kind: Kind
    start: int
    end: int
    # A heading's level, if it has one; of anything else, its indent.
    depth: int = 0
    # Whether it opens the text, or an empty line comes before it.
    after_gap: bool = False


def split_blocks(text: str) -> Iterator[Block]:
    for lines in _paragraphs(text):
        widest = max(columns(text[line.start : line.end]) for line in lines)
        block = lines[0]
        for above, line in pairwise(lines):
            if _is_wrapped(text[above.start : above.end], text[line.start : line.end], widest):
                block = block._replace(end=line.end)
            else:
                yield block
                block = line
        yield block


def columns(text: str) -> int:
    """About how wide `text` is, a Japanese character counting as two."""
    return (len(text) + len(text.encode(errors="replace"))) // 2


def is_field(line: str) -> bool:
    """Whether a line begins with a name and a colon."""
    return _FIELD.match(line) is not None


def _paragraphs(text: str) -> Iterator[list[Block]]:
    """Runs of lines that might be one wrapped paragraph."""
    lines: list[Block] = []
    for line in _lines(text):
        if line and line.kind == "text" and lines and lines[0].kind in ("text", "item"):
            lines.append(line)
            continue
        if lines:
            yield lines
        lines = [line] if line else []
    if lines:
        yield lines


def _lines(text: str) -> Iterator[Block | None]:
    """Each line, or None for one that only separates others."""
    fence = None
    held: Block | None = None
    after_gap = True
    for match in _LINE.finditer(text):
        content = match[0].rstrip()
        margin = _MARGIN.match(content).end()  # type: ignore[union-attr]
        start, end = match.start() + margin, match.start() + len(content)
        content = content[margin:]
        line = None
        if (mark := _FENCE.match(content)) and fence in (None, mark[1]):
            fence = None if fence else mark[1]
        elif fence and content:
            line = Block("code", start, end)
        elif _RULE.match(content):
            if held and "|" in content:
                held = held._replace(kind="header_row")
        elif marker := _MARKER.match(content):
            line = Block("heading" if marker["heading"] else "item", start + marker.end(), end)
        elif content:
            in_table = held is not None and held.kind == "row" and "|" in content
            is_row = content[0] == "|" or " | " in content or in_table
            line = Block("row" if is_row else "text", start, end)
        if line:
            depth = content.partition(" ")[0].count("#") if line.kind == "heading" else margin
            line = Block(line.kind, line.start, line.end, depth, after_gap)
        after_gap = not content
        # A line is held back because the rule under it can make it a table's header.
        yield held
        held = line
    yield held


def _is_wrapped(above: str, line: str, widest: int) -> bool:
    """Whether `line` only goes on from `above`, which had no room for it."""
    if above.endswith((",", "、", "，")):
        return True
    if is_field(above) and is_field(line):
        return False
    if line[0].islower() and " " in above:
        return True
    if _RUNS_ON.match(above[-1:] + line[0]) and columns(above) >= widest / 2 > 8:
        return not (is_field(above) or is_field(line) or above.endswith(_POLITE_ENDINGS))
    first_word = line.partition(" ")[0] if line[0].isascii() else line[0]
    return widest in _WRAP_COLUMNS and columns(f"{above} {first_word}") >= 0.9 * widest
