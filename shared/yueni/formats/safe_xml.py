"""Parses XML as people write it, and never loads a DTD or expands an entity."""

import html
import io
import re
from collections.abc import Iterator
from html.entities import html5
from typing import TYPE_CHECKING, TextIO, TypeAlias, cast

from yueni.formats.decoding import decode
from yueni.formats.limits import RECORD_CHARACTERS
from yueni.formats.refusals import record_too_large, refusal

if TYPE_CHECKING:
    from lxml.etree import _Element

Element: TypeAlias = "_Element"

BLOCK_CHARACTERS = 2**16
_LONGEST_REFERENCE = 40

_SUSPECT = re.compile(
    r"""
      <!(?: \[CDATA\[ .*? (?:\]\]>|\Z) | -- .*? (?:-->|\Z) | (?P<declaration>ENTITY) )
    | & (?!(?:amp|lt|gt|quot|apos);) (?P<reference>\#[0-9]{1,8};|\#x[0-9a-fA-F]{1,8};|\w{1,32};)?
    """,
    re.VERBOSE | re.DOTALL,
)


def parse_xml(content: bytes, name: str, encoding: str | None = None) -> Element:
    """The root of a whole document that its owner calls `name`."""
    text = io.StringIO(decode(content, name, encoding))
    return [element for block in stream_xml(text, name) for element in block][-1]


def stream_xml(text: TextIO, name: str) -> Iterator[list[Element]]:
    """For each block of the text, the elements that end in it. The root comes last."""
    # The light client has no lxml, and imports this module on the way to its types.
    from lxml import etree

    parser = etree.XMLPullParser(
        encoding="utf-8",
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        for block in _mended_blocks(text, name):
            parser.feed(block.encode())
            yield [cast(Element, element) for _, element in parser.read_events()]
        parser.close()
        yield [cast(Element, element) for _, element in parser.read_events()]
    except etree.XMLSyntaxError as error:
        cause = re.sub(r",? (use|try) XML_PARSE_HUGE.*|, line \d+, column \d+$", "", error.msg)
        message = f"the XML is broken: {cause.strip()}."
        raise refusal("invalid_xml", name, error.lineno or 1, message) from None


def _mended_blocks(text: TextIO, name: str) -> Iterator[str]:
    """The text with its stray ampersands escaped, other than in CDATA and comments."""
    # Nothing may precede a declaration, but blank lines often do.
    block = re.sub(r"\A(\s+)(<\?xml\s[^>]*>)", r"\2\1", text.read(BLOCK_CHARACTERS))
    line = 1
    while block:
        if len(block) > RECORD_CHARACTERS:
            raise record_too_large(name, line)
        following = text.read(BLOCK_CHARACTERS)
        # Whatever the block's end may have cut in two waits for the next block.
        end = max(len(block) - _LONGEST_REFERENCE, 0) if following else len(block)
        pieces: list[str] = []
        done = 0
        for match in _SUSPECT.finditer(block):
            if match.start() >= end:
                break
            if match["declaration"]:
                message = "entity declarations are not accepted. Write the text out in full."
                line += block.count("\n", 0, match.start())
                raise refusal("invalid_xml", name, line, message)
            if following and match.end() == len(block):
                end = match.start()
                following += text.read(len(block) - end)
                break
            if match[0].startswith("&"):
                pieces += block[done : match.start()], _mend(match["reference"] or "")
                done = match.end()
            end = max(end, match.end())
        yield "".join(pieces) + block[done:end]
        line += block.count("\n", 0, end)
        block = block[end:] + following


def _mend(reference: str) -> str:
    if reference.startswith("#") or reference in html5:
        # HTML's reading gives &nbsp; and the Windows-1252 codes, such as &#145;, their meaning.
        return "".join(f"&#{ord(each)};" for each in html.unescape(f"&{reference}") or "\ufffd")
    return f"&amp;{reference}"
