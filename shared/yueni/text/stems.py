"""The terms by which English and Japanese sentences are matched to a query."""

import re

from bm25s.stopwords import STOPWORDS_EN_PLUS
from Stemmer import Stemmer

from yueni.text.normalization import fold
from yueni.text.scripts import HIRAGANA, KANA, KANJI, KATAKANA

_STOP_WORDS = frozenset(STOPWORDS_EN_PLUS)
_WORD = re.compile(rf"[^\W_{KANA}{KANJI}々]+|[{KANJI}々]")
# Japanese has no spaces. Overlapping pairs of characters within one script need no dictionary.
_CHARACTER_PAIR = re.compile(rf"(?=([{KANJI}々]{{2}}|[{KATAKANA}ー]{{2}}|[{HIRAGANA}]{{2}}))")


class TermFinder:
    """Its stemmer holds state, so threads cannot share one."""

    def __init__(self) -> None:
        self._stemmer = Stemmer("english", maxCacheSize=100_000)

    def __call__(self, text: str) -> list[str]:
        """The stems of the content words, each kanji, and each pair of Japanese characters."""
        folded = fold(text)
        words = [word for word in _WORD.findall(folded) if word not in _STOP_WORDS]
        pairs = [] if folded.isascii() else _CHARACTER_PAIR.findall(folded)
        return [*self._stemmer.stemWords(words), *pairs]
