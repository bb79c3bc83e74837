"""Finds what is finished in a growing answer, and what the rest must be read with."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from yueni.check.citations import split_citing
from yueni.check.statements import FENCED
from yueni.contracts.documents import Document
from yueni.text.blocks import Block, split_blocks
from yueni.text.thoughts import thought_end
from yueni.text.transcripts import transcribe

# JSON and HTML can be read only when they are whole.
_STRUCTURED = re.compile(r"\s*(?:[{<]|\[\s*[\"{\[])")
# What may yet undo a sentence's end: a word that is half written, or a citation or quotation.
_HALF_WRITTEN = re.compile(
    r"(?:\[[^]\n]{0,200}|\([^)\n]{0,300}|【[^】\n]{0,200}|［[^］\n]{0,200}|（[^）\n]{0,200}"
    r"|「[^」\n]{0,200}|『[^』\n]{0,200}|(?<![!-~])[!-~]+)\Z"
)
_FULL_STOP = re.compile(r"[.!?…。｡．！？]\W{0,3}\Z")
_EMPTY_LINE = re.compile(r"[^\S\n]*\n\s*\n")


def finished_stretches(
    context: str, pending: str, documents: Sequence[Document], *, last: bool
) -> list[str]:
    """The start of `pending`, cut after each sentence that no later text can lengthen.

    A heading, a lead-in or a fenced block goes with the sentence after it.
    """
    text = context + pending
    ends = [end for end in _sure_ends(text, documents) if end > len(context)]
    stretches = [text[start:end] for start, end in pairwise([len(context), *ends])]
    rest = text[ends[-1] :] if ends else pending
    # An answer with nothing in it goes on, to be refused as a whole one is.
    if last and (rest.strip() or not text.strip()):
        stretches.append(rest)
    return stretches


def _sure_ends(text: str, documents: Sequence[Document]) -> Iterator[int]:
    if half := _HALF_WRITTEN.search(text):
        text = text[: half.start()]
    said_from = thought_end(text)
    said = text[said_from:]
    if _STRUCTURED.match(said) or transcribe(said).text != said:
        return
    fences = [bound for each in FENCED.finditer(text, said_from) for bound in each.span()]
    parts, statements, _ = split_citing(text, documents)
    for part, following in zip_longest(parts, parts[1:]):
        if part.statement is None or bisect_right(fences, part.end - 1) % 2:
            continue
        statement = statements[part.statement]
        ends_line = following is not None and "\n" in text[part.end : following.start]
        if statement.kind == "row" or not _FULL_STOP.search(statement.text):
            is_sure = ends_line and statement.kind in ("item", "row")
        else:
            is_sure = following is not None or _EMPTY_LINE.match(text, part.end) is not None
        if is_sure:
            yield part.end


def context_after(text: str, documents: Sequence[Document]) -> str:
    """`text`, cut down to its last sentence and the headings, lead-ins and items above that."""
    parts, statements, _ = split_citing(text, documents)
    kept, number = set(), len(statements) - 1 if statements else None
    while number is not None:
        kept.add(number)
        number = statements[number].parent
    blocks = list(split_blocks(text))
    context, before = "", None
    for part in (part for part in parts if part.statement in kept):
        place = bisect_right(blocks, part.start, key=lambda block: block.start) - 1
        if place < 0:
            continue
        block = blocks[place]
        opening = text[_line_start(text, block) : block.start]
        if block.kind == "row":
            opening = _table_head(text, blocks, place) + text[_line_start(text, block) : part.start]
        context += (" " if place == before else f"\n\n{opening}") + text[part.start : part.end]
        before = place
    return context.lstrip("\n")


def _table_head(text: str, blocks: Sequence[Block], row: int) -> str:
    """With the rule under it."""
    while row >= 0 and blocks[row].kind == "row":
        row -= 1
    if row < 0 or blocks[row].kind != "header_row":
        return ""
    return text[_line_start(text, blocks[row]) : _line_start(text, blocks[row + 1])]


def _line_start(text: str, block: Block) -> int:
    return text.rfind("\n", 0, block.start) + 1
