"""English names, times and amounts, from spaCy."""

import threading
from collections import defaultdict

from yueni.contracts.tokens import Entities, EntityKind
from yueni.resources import once
from yueni.resources.spacy_model import load_english
from yueni.text.normalization import Normalized, pieces

# spaCy's memory grows with a document's length, and its tokenizer is quadratic in a word's.
_PIECE_CHARACTERS = 1_000
_KINDS: dict[str, EntityKind] = {
    "DATE": "time",
    "TIME": "time",
    "MONEY": "amount",
    "PERCENT": "amount",
    "QUANTITY": "amount",
    "CARDINAL": "amount",
    "ORDINAL": "amount",
}


class Recognizer:
    def __init__(self) -> None:
        self._pipeline = load_english("ner")
        # A memory zone keeps the vocabulary from growing for ever, and allows one thread only.
        self._lock = threading.Lock()

    def find(self, texts: list[str]) -> list[Entities]:
        normalized = [Normalized(text) for text in texts]
        parts = [
            (piece, (index, offset))
            for index, each in enumerate(normalized)
            for offset, piece in pieces(each.text, _PIECE_CHARACTERS)
        ]
        found: dict[int, list[tuple[EntityKind, int, int]]] = defaultdict(list)
        with self._lock, self._pipeline.memory_zone():
            for doc, (index, offset) in self._pipeline.pipe(parts, as_tuples=True, batch_size=64):
                found[index] += [
                    (_KINDS.get(ent.label_, "name"), offset + ent.start_char, offset + ent.end_char)
                    for ent in doc.ents
                ]
        return [
            Entities(
                kinds=[kind for kind, _, _ in found[index]],
                starts=each.source_starts([start for _, start, _ in found[index]]),
                ends=each.source_ends([end for _, _, end in found[index]]),
            )
            for index, each in enumerate(normalized)
        ]


@once
def recognizer() -> Recognizer:
    return Recognizer()
