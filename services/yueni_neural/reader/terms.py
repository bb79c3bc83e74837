"""The terms by which an answer is matched to its sources."""

import re
import threading
from collections.abc import Iterator, Set

from yueni.text.scripts import HIRAGANA, KANA, KANJI, KATAKANA
from yueni.text.stems import TermFinder
from yueni.text.values import Value

FIGURE = re.compile(r"\d+(?:[,.]\d+)*")
_WORD = re.compile(rf"[^\W_{KANA}{KANJI}々]+|[{KANJI}々]+|[{KATAKANA}ー]+")
_ENDING = re.compile(f"[{HIRAGANA}]")
_per_thread = threading.local()


def find_terms(text: str) -> list[str]:
    if not hasattr(_per_thread, "finder"):
        _per_thread.finder = TermFinder()
    return [term for term in _per_thread.finder(text) if not _ENDING.match(term)]


def is_among(text: str, terms: Set[str]) -> bool:
    """Whether it has terms, and none but these."""
    return bool(own := set(find_terms(text))) and own <= terms


def content_words(text: str) -> Iterator[tuple[int, int, list[str]]]:
    """The bounds and terms of each word that has any."""
    for word in _WORD.finditer(text):
        if terms := find_terms(word[0]):
            yield *word.span(), terms


def value_term(value: Value) -> str:
    return f"{value.kind}={value.key}"
