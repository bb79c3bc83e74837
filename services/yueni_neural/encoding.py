"""Turns pairs into tokens, in overlapping windows where the premise does not fit."""

from collections.abc import Sequence
from typing import NamedTuple

from tokenizers import Tokenizer

from yueni.verdicts import Pair, Problem
from yueni_neural.checkpoints import Checkpoint

WINDOW_TOKENS = 512


class Window(NamedTuple):
    ids: list[int]
    span: tuple[int, int] | None


class Encoder:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self._tokenizer = Tokenizer.from_file(str(checkpoint.folder / "tokenizer.json"))
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()

    def count(self, texts: Sequence[str]) -> list[int]:
        return [len(self._tokenizer.encode(text, add_special_tokens=False)) for text in texts]

    def windows(self, pair: Pair) -> list[Window] | Problem:
        premise = self._tokenizer.encode(pair.premise, add_special_tokens=False)
        hypothesis = self._tokenizer.encode(pair.hypothesis, add_special_tokens=False).ids
        ids, room = premise.ids, WINDOW_TOKENS - 3 - len(hypothesis)
        if len(ids) <= room:
            return [Window([1, *ids, 2, *hypothesis, 2], None)]
        if room < 128:
            return Problem(code="hypothesis_too_long", message="The hypothesis is too long.")
        offsets = premise.offsets
        return [
            Window(
                [1, *ids[start : start + room], 2, *hypothesis, 2],
                (offsets[start][0], offsets[start + room - 1][1]),
            )
            for start in [*range(0, len(ids) - room, room * 3 // 4), len(ids) - room]
        ]
