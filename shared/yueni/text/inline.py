"""One line of Markdown as it reads, without its emphasis, pictographs and citation marks."""

import re

from markdown_it import MarkdownIt

from yueni.text.normalization import fold_width
from yueni.text.sentences import CITATION

_PARSER = MarkdownIt("commonmark", {"html": False})
_MARKUP = re.compile(r"[*`\\]|\b_|\]\(|<\S+>|&\w+;")
# A list with a zero or a number in the hundreds is no citation. These are: (Source: ...),
# (passage 2) and (manual.pdf, p. 3), unless they are a link's target.
_CITATIONS = re.compile(
    rf" ?(?!\[(?:[\d,\-– ]{{0,30}}[,\-– ])?(?:0|\d{{3}})){CITATION}"
    r"|(?<!\]) ?[(（](?:(?:sources?|出典|参照)[:：][^()（）]{1,60}|passages? [\d, and]{1,20}"
    r"|[\w-]{1,60}\.(?:pdf|docx?|txt|md|html?|xlsx?|csv|pptx?)"
    r"(?:[,、 ]{1,2}[^()（）]{1,12})?)[)）]",
    re.IGNORECASE,
)
# Signs that folding or Markdown would take from between two figures, so that they ran together.
_SIGNS = {r"\*\*(?=\d)|(?=[²³¹⁰⁴-⁹])": "^", r"[*✖](?=\d)": "×", "(?=[¼-¾⅐-⅞])": " "}
_ARITHMETIC = re.compile(rf"(?<=\d)(?:({')|('.join(_SIGNS)}))")
_PICTOGRAPHS = re.compile("[\U0001f300-\U0001faff\ufe0f\u200d]")
# A line break between Japanese characters is no space.
_WRAP = re.compile(r"(?<=[^\x00-\u2fff])\s*\n\s*|\n\s*(?=[^\x00-\u2fff])")
_TICKS = str.maketrans(dict.fromkeys("✓✔✅☑", " Yes ") | dict.fromkeys("✗✘❌✖", " No "))


def plain(line: str) -> str:
    line = _CITATIONS.sub("", _WRAP.sub("", line) if "\n" in line else line)
    line = _ARITHMETIC.sub(lambda sign: [*_SIGNS.values()][(sign.lastindex or 1) - 1], line)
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
