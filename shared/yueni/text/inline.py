"""One line of Markdown as it reads, without its emphasis, pictographs and citation marks."""

import re

from markdown_it import MarkdownIt

from yueni.text.normalization import fold_width
from yueni.text.sentences import CITATION

_PARSER = MarkdownIt("commonmark", {"html": False})
_MARKUP = re.compile(r"[*`\\]|\b_|\]\(|<\S+>|&\w+;")
# Also (Source: ...), (passage 2) and (manual.pdf, p. 3), but not a link's target.
_CITATIONS = re.compile(
    rf" ?{CITATION}|(?<!\]) ?[(（](?:(?:sources?|出典|参照)[:：][^()（）]{{1,80}}"
    r"|passages? [\d, and]{1,20}"
    r"|[^()（）/]{1,40}\.(?:pdf|docx?|txt|md|html?|xlsx?|csv|pptx?)(?![a-z])[^()（）]{0,20})[)）]",
    re.IGNORECASE,
)
_PICTOGRAPHS = re.compile("[\U0001f300-\U0001faff\ufe0f\u200d]")
# A line break between Japanese characters is no space.
_WRAP = re.compile(r"(?<=[^\x00-\u2fff])\s*\n\s*|\n\s*(?=[^\x00-\u2fff])")
_TICKS = str.maketrans(dict.fromkeys("✓✔✅☑", " Yes ") | dict.fromkeys("✗✘❌✖", " No "))


def plain(line: str) -> str:
    line = _CITATIONS.sub("", _WRAP.sub("", line) if "\n" in line else line)
    if _MARKUP.search(line):
        line = _without_markup(line)
    if not line.isascii():
        line = fold_width(_PICTOGRAPHS.sub("", line.translate(_TICKS)))
    return " ".join(line.split())


def _without_markup(line: str) -> str:
    parts, target = [], ""
    for token in _PARSER.parseInline(line)[0].children or ():
        if token.type == "link_open":
            target = "" if token.markup == "autolink" else str(token.attrs["href"])
        elif token.type == "link_close":
            parts.append(f" ({_PARSER.normalizeLinkText(target)})" if target else "")
        else:
            parts.append(" " if token.type.endswith("break") else token.content)
    # Emphasis that spans sentences, or touches Japanese brackets, is left unpaired.
    return "".join(parts).replace("**", "")
