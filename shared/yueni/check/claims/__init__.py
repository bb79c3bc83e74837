"""Splits an answer into claims, and words each so that it can be judged alone."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from yueni.check.claims import questions
from yueni.check.claims.chatter import asserted, presented
from yueni.check.claims.clauses import independent_clauses
from yueni.check.claims.wording import has_verb, plain, resolve_pronoun
from yueni.text.blocks import Block, Kind, columns, read_row, split_blocks
from yueni.text.sentences import block_sentences, split_sentences

# Text with no verb that is narrower than this cannot stand alone.
_FRAGMENT_COLUMNS = 48
_BOLD_LINE = re.compile(r"\*\*[^*]*[^*.。]\*\*:?|【[^【】]+】")
_NUMBERING = re.compile(r"^(?:(?:step|part|section) )?\d{1,2}[.:)] ", re.IGNORECASE)
_PROSE = re.compile(r"(?:[A-Z]\w*(?: [^\s=(){}<>_;]+){2,}\.|[^=(){}<>_;#/]+。)$")


class Statement(NamedTuple):
    text: str
    # Set where the answer says no to it.
    denied: bool = False

    def __str__(self) -> str:
        return f"Not: {self.text}" if self.denied else self.text


class Claim(NamedTuple):
    start: int
    end: int
    # All that it asserts: nothing for a greeting, and two things for "No, it opened in 1932."
    statements: tuple[Statement, ...] = ()


class _Sentence(NamedTuple):
    kind: Kind
    start: int
    end: int
    text: str


def split_claims(answer: str, question: str | None = None) -> list[Claim]:
    sentences = list(_sentences(answer))
    # With no question, a yes says nothing; but an answer that is only that must not pass.
    alone = len(sentences) == 1 and asserted(sentences[0].text) == sentences[0].text
    context = _Context(_last_question(question or ""), alone=alone)
    claims: list[Claim] = []
    for index, sentence in enumerate(sentences):
        following = sentences[index + 1] if index + 1 < len(sentences) else None
        claim = Claim(sentence.start, sentence.end, context.read(sentence, following))
        if index and sentence.kind == sentences[index - 1].kind == "code":
            claim = claim._replace(start=claims.pop().start)
        claims.append(claim)
    return claims


def _sentences(answer: str) -> Iterator[_Sentence]:
    for block in split_blocks(answer):
        block = block._replace(kind=_kind(answer, block))
        for start, end in block_sentences(answer, block):
            yield _Sentence(block.kind, start, end, plain(answer[start:end]))


def _kind(answer: str, block: Block) -> Kind:
    line = answer[block.start : block.end]
    if block.kind == "code" and _PROSE.match(line):
        return "text"
    return "heading" if block.kind == "text" and _BOLD_LINE.fullmatch(line) else block.kind


def _last_question(question: str) -> str:
    sentences = [plain(question[start:end]) for start, end in split_sentences(question)]
    asking = [sentence for sentence in sentences if sentence.endswith(("?", "？"))]
    return (asking or sentences or [""])[-1]


def _is_fragment(text: str) -> bool:
    return columns(text) < _FRAGMENT_COLUMNS and not has_verb(text)


class _Context:
    """What the sentences so far mean for the next one."""

    def __init__(self, question: str, *, alone: bool) -> None:
        self._question = question
        self._alone = alone
        self._answered = False
        self._previous = questions.topic(question)
        # The heading or lead-in that list items complete, and a table's header.
        self._lead = ""
        self._header = ""

    def read(self, sentence: _Sentence, following: _Sentence | None) -> tuple[Statement, ...]:
        kind, text = sentence.kind, sentence.text
        if kind == "header_row" and following and following.kind == "row":
            self._header = text
            return ()
        if kind in ("row", "header_row"):
            return (Statement(read_row(self._header, text)),) if text.strip("| ") else ()
        self._header = ""
        text = "" if kind == "code" else asserted(text)
        if not text or (kind != "item" and self._only_leads(kind, text, following)):
            return ()
        statements = self._state(kind, text)
        if statements:
            self._answered = True
            if statements[-1].text != questions.proposition(self._question):
                self._previous = statements[-1].text
        clauses = (independent_clauses(each.text) for each in statements if not each.denied)
        return (*statements, *map(Statement, chain.from_iterable(clauses)))

    def _only_leads(self, kind: Kind, text: str, following: _Sentence | None) -> bool:
        """Note a heading or lead-in, and tell whether it asserts nothing beyond what follows it."""
        self._lead = ""
        if (announced := presented(text)) is not None:
            self._lead = announced
            return True
        if following is None or (kind != "heading" and not text.endswith((":", "："))):
            return False
        lead = _NUMBERING.sub("", text).rstrip(":：")
        self._lead = resolve_pronoun(lead, self._previous) if has_verb(lead) else lead
        is_label = _is_fragment(lead) and not re.search(r"\d{2}|[%％$]", lead)
        return is_label or (following.kind == "item" and _is_fragment(following.text))

    def _state(self, kind: Kind, text: str) -> tuple[Statement, ...]:
        if kind == "item" and self._lead and _is_fragment(text):
            return (Statement(f"{self._lead}: {text}"),)
        yes, rest = questions.split_yes_or_no(text, self._question)
        asked = self._question if kind == "item" or not self._answered else ""
        proposed = questions.proposition(asked) if asked else None
        if yes is None or not proposed:
            if not rest:
                return (Statement(text),) if self._alone else ()
            if asked and not proposed and _is_fragment(rest):
                return (Statement(questions.fill_in(asked, rest)),)
            return (Statement(resolve_pronoun(rest, self._previous)),)
        reply = Statement(proposed, denied=not yes)
        if not rest:
            return (reply,)
        if not _is_fragment(rest):
            return reply, Statement(resolve_pronoun(rest, self._previous))
        return reply, Statement(questions.elaborate(proposed, rest))
