"""The words of a sentence as a person would quote them, each with a key to compare it by."""

import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from yueni.text.normalization import Normalized
from yueni.text.values import find_values
from yueni.text.words import Tokens, split_words
from yueni.verdicts import Span
from yueni_neural.reader.terms import find_terms, value_term

_POLITE, _NEGATION = "ます", "無い"


class Word(NamedTuple):
    start: int
    end: int
    # The same for two spellings of one word or value.
    key: str
    # False for the likes of "the", "not" and が.
    has_content: bool
    is_value: bool = False
    # Whether it follows punctuation, or opens its sentence.
    opens_clause: bool = False
    # Where its sentence starts.
    sentence: int = 0


def words_of(sentence: Span, language: str) -> list[Word]:
    """Their offsets are into the text that `sentence` is a span of."""
    text, words = sentence.text, list[Word]()
    for word in _with_values(text, language):
        gap = text[words[-1].end - sentence.start : word.start] if words else "."
        start, end = sentence.start + word.start, sentence.start + word.end
        opens = gap.strip() not in ("", "-")
        words.append(
            word._replace(start=start, end=end, opens_clause=opens, sentence=sentence.start)
        )
    return words


def _with_values(text: str, language: str) -> list[Word]:
    """A value, such as "twenty-five" or 午後三時, is one word."""
    normalized = Normalized(text)
    values = find_values(normalized.text, language)
    starts = normalized.source_starts([value.start for value in values])
    ends = normalized.source_ends([value.end for value in values])
    found = [
        Word(*_with_signs(text, start, end), value_term(value), has_content=True, is_value=True)
        for value, start, end in zip(values, starts, ends, strict=True)
    ]
    words: list[Word] = []
    for word in sorted([*found, *_whole_words(text, language)], key=lambda word: word.start):
        if words and word.start < words[-1].end:
            kept = max(words[-1], word, key=lambda each: each.is_value)
            words[-1] = kept._replace(start=words[-1].start, end=max(words[-1].end, word.end))
        else:
            words.append(word)
    return words


def _with_signs(text: str, start: int, end: int) -> tuple[int, int]:
    is_price = start > 0 and unicodedata.category(text[start - 1]) == "Sc"
    return start - is_price, end + text.startswith(("%", "％"), end)


def _whole_words(text: str, language: str) -> Iterator[Word]:
    tokens = split_words(text, language)
    firsts = [at for at in range(len(tokens.words)) if not (at and _goes_on(tokens, at))]
    for first, stop in zip(firsts, [*firsts[1:], len(tokens.words)], strict=False):
        forms = tokens.base_forms[first:stop]
        if tokens.tags:
            key = " ".join(form for form in forms if form != _POLITE)
            has_content = tokens.tags[first] not in ("ADP", "AUX", "SCONJ")
        else:
            stems = [find_terms(form) for form in forms]
            key = " ".join("".join(stem) or form for stem, form in zip(stems, forms, strict=True))
            has_content = bool(stems[0]) and "n't" not in forms
        yield Word(tokens.starts[first], tokens.ends[stop - 1], key, has_content)


def _goes_on(tokens: Tokens, at: int) -> bool:
    """Whether a token is part of the word before it, as in "didn't", 三冊 and 買わなかった."""
    if tokens.starts[at] > tokens.ends[at - 1]:
        return False
    if not tokens.tags:
        return "'" in tokens.words[at]
    before, tag = tokens.tags[at - 1 : at + 1]
    if tag == "AUX" or (tag == "SCONJ" and before in ("VERB", "ADJ", "AUX")):
        return True
    # A negation takes the particles before it along, as in 学生ではない.
    head = next(
        (n for n in range(at, min(at + 3, len(tokens.tags))) if tokens.tags[n] != "ADP"), at
    )
    if tokens.base_forms[head] == _NEGATION:
        return True
    if tag == "VERB":  # As in 寝ている and 勉強する.
        is_light = before == "NOUN" and tokens.base_forms[at] == "為る"
        return is_light or (before == "SCONJ" and tokens.base_forms[at - 1] in ("て", "で"))
    return before in ("NUM", "PART") and tag in ("NUM", "NOUN", "ADJ")
