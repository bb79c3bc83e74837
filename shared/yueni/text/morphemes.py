"""Japanese morphemes, from Sudachi."""

import threading
from collections.abc import Iterator
from typing import Any

from yueni.resources import once
from yueni.text.normalization import pieces

# Sudachi refuses more than 49,149 bytes at once.
_PIECE_CHARACTERS = 4_000

# Sudachi's parts of speech as Universal Dependencies tags: by two levels, or else by the first.
_TAGS = {
    ("名詞", "固有名詞"): "PROPN",
    ("名詞", "数詞"): "NUM",
    ("名詞", "助動詞語幹"): "AUX",
    ("形状詞", "助動詞語幹"): "AUX",
    ("助詞", "接続助詞"): "SCONJ",
    ("助詞", "準体助詞"): "SCONJ",
    ("助詞", "終助詞"): "PART",
    ("接尾辞", "名詞的"): "NOUN",
    ("名詞",): "NOUN",
    ("代名詞",): "PRON",
    ("動詞",): "VERB",
    ("形容詞",): "ADJ",
    ("形状詞",): "ADJ",
    ("副詞",): "ADV",
    ("連体詞",): "DET",
    ("接続詞",): "CCONJ",
    ("感動詞",): "INTJ",
    ("助詞",): "ADP",
    ("助動詞",): "AUX",
    ("接頭辞",): "PART",
    ("接尾辞",): "PART",
    ("記号",): "SYM",
    ("補助記号",): "PUNCT",
    ("空白",): "PUNCT",
}


class Analyzer:
    def __init__(self) -> None:
        from sudachipy import Dictionary

        self._dictionary = Dictionary()
        self._per_thread = threading.local()
        self._tags: list[str] = []
        while pos := self._dictionary.pos_of(len(self._tags)):
            self._tags.append(_TAGS.get(pos[:2]) or _TAGS.get(pos[:1], "X"))

    def morphemes(self, text: str) -> Iterator[tuple[int, str, Any]]:
        """Each morpheme's start in `text`, its tag, and Sudachi's own record of it."""
        if not hasattr(self._per_thread, "tokenizer"):
            self._per_thread.tokenizer = self._dictionary.tokenizer()
        for offset, piece in pieces(text, _PIECE_CHARACTERS):
            for morpheme in self._per_thread.tokenizer.tokenize(piece):
                if len(morpheme):
                    tag = self._tags[morpheme.part_of_speech_id()]
                    yield offset + morpheme.begin(), tag, morpheme


@once
def analyzer() -> Analyzer:
    return Analyzer()
