"""The words by which a claim is matched to sentences, found with no dictionary or model."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

# Japanese has no spaces: a word is a run of katakana, or one kanji or hiragana.
_WORD = re.compile(r"\d+(?:\.\d+)?|[ァ-ヺー]+|[^\W\d_\u3040-\u30ff\u3400-\u9fff]+|[^\W_]")
_KANJI = re.compile("[\u3400-\u9fff]+")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_ENDING = re.compile(r"(?<=...)(?:ie[sd]|ing|e[sd]|ly|(?<!s)s|[ey])$")
_STEM_LENGTH = 6


def _words(listed: str) -> list[str]:
    return listed.split()


_NUMBERS = {
    word: str(number)
    for listed in (
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
        "fifteen sixteen seventeen eighteen nineteen twenty",
        "first second third fourth fifth sixth seventh eighth ninth tenth",
        "一 二 三 四 五 六 七 八 九 十",
    )
    for number, word in enumerate(_words(listed), 1)
}
_FUNCTION_WORDS = frozenset(
    _words(
        "a an the this that these those and or but if as so than then also of in on at to for "
        "from by with into about over after before during while since is are was were be been "
        "being am has have had do does did will would can could may might should it its he him "
        "his she her they them their we us our you your i me my who whom whose which what when "
        "where there s t th st nd rd"
    )
) | {chr(code) for code in range(ord("ぁ"), ord("ゖ"))}


def split_words(text: str) -> list[str]:
    return _WORD.findall(_THOUSANDS.sub("", unicodedata.normalize("NFKC", text).casefold()))


def find_terms(text: str) -> list[str]:
    """The stems of the content words, and each two kanji that stand together."""
    words = split_words(text)
    terms = [term for term in map(_term, words) if term]
    if not text.isascii():
        terms += [a + b for a, b in pairwise(words) if _is_kanji(a) and _is_kanji(b)]
    return terms


def content_words(text: str) -> dict[str, str]:
    """For each stem, a word of the text that has it. Here a run of kanji is one word."""
    words = [word for word in split_words(text) if not _is_kanji(word[0])] + _KANJI.findall(text)
    return {term: word for word in words if (term := _term(word))}


def count_words(terms: Iterable[str]) -> float:
    """About how many words these terms come from: one of two kanji gives three terms."""
    return sum(1 / 3 if _is_kanji(term[0]) else 1 for term in terms)


def _is_kanji(word: str) -> bool:
    return "\u3400" <= word <= "\u9fff"


@lru_cache(maxsize=2**16)
def _term(word: str) -> str | None:
    if word in _FUNCTION_WORDS:
        return None
    if word.isascii() and word.isalpha() and word not in _NUMBERS:
        return _ENDING.sub("", word)[:_STEM_LENGTH]
    return _NUMBERS.get(word, word)
