"""Turns pairs into tokens, in overlapping windows where the premise does not fit."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yueni.resources import once
from yueni.verdicts import Pair, Problem
from yueni_neural.checkpoints import Checkpoint
from yueni_neural.vocabulary import load_vocabulary

WINDOW_TOKENS = 512
# A tokenizer takes far more memory than its text, so it gets long ones in pieces.
_PIECE = re.compile(r".{1,20000}(?=\s|\Z)|.{20000}", re.DOTALL)

Integers = NDArray[np.int32]


class Tokens(NamedTuple):
    """One input of the model: a hypothesis with a premise, or with a window of one."""

    ids: Integers
    # The segment of each token, for models that tell the two texts apart.
    types: Integers

    @property
    def key(self) -> bytes:
        return self.ids.tobytes()


class Window(NamedTuple):
    tokens: Tokens
    # Offsets into the premise, unless this is all of it.
    span: tuple[int, int] | None


class Text(NamedTuple):
    ids: Integers
    offsets: Integers


class Encoder:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self._tokenize, template = load_vocabulary(checkpoint)
        self._template = Tokens(
            np.array(template.ids, np.int32), np.array(template.types, np.int32)
        )
        # What opens an input, and what closes a text.
        self.markers = self._template.ids[:1], self._template.ids[-1:]
        self._is_text = np.array(template.is_text)
        positions = checkpoint.config.get("max_position_embeddings", WINDOW_TOKENS)
        self._window = min(WINDOW_TOKENS, positions)

    def count(self, texts: Sequence[str]) -> list[int]:
        return [len(self.encode(text).ids) for text in texts]

    def alone(self, text: str) -> list[Tokens]:
        """A text with no partner, in as many parts as it takes."""
        ids, room, (opening, closing) = self.encode(text).ids, self._window - 2, self.markers
        parts = [
            np.concatenate([opening, ids[start : start + room], closing])
            for start in range(0, len(ids) or 1, room)
        ]
        return [Tokens(part, np.zeros_like(part)) for part in parts]

    def whole(self, pair: Pair) -> Tokens:
        """A pair that is known to fit."""
        return self._join(self.encode(pair.premise).ids, self.encode(pair.hypothesis).ids)

    def windows(self, pairs: Sequence[Pair]) -> list[list[Window] | Problem]:
        distinct = {text for pair in pairs for text in (pair.premise, pair.hypothesis)}
        texts = {text: self.encode(text) for text in distinct}
        return [self._split(texts[pair.premise], texts[pair.hypothesis].ids) for pair in pairs]

    def _split(self, premise: Text, hypothesis: Integers) -> list[Window] | Problem:
        room = self._window - int((~self._is_text).sum()) - len(hypothesis)
        if len(premise.ids) <= room:
            return [Window(self._join(premise.ids, hypothesis), None)]
        if (excess := self._window // 4 - room) > 0:
            return Problem(
                code="hypothesis_too_long",
                message=f"The hypothesis has {len(hypothesis):,} tokens, and beside this premise "
                f"the model takes {len(hypothesis) - excess}. Judge it one sentence at a time.",
            )
        # In a full window a sentence is more easily overlooked, and a token costs half again.
        room = min(room, self._window // 2)
        return [
            Window(
                self._join(premise.ids[start : start + room], hypothesis),
                (int(premise.offsets[start, 0]), int(premise.offsets[start + room - 1, 1])),
            )
            for start in _window_starts(len(premise.ids), room)
        ]

    def _join(self, premise: Integers, hypothesis: Integers) -> Tokens:
        repeats = np.ones(len(self._is_text), int)
        repeats[self._is_text] = len(premise), len(hypothesis)
        ids, types = (column.repeat(repeats) for column in self._template)
        ids[self._is_text.repeat(repeats)] = np.concatenate([premise, hypothesis])
        return Tokens(ids, types)

    def encode(self, text: str) -> Text:
        ids, offsets = [np.empty(0, np.int32)], [np.empty((0, 2), np.int32)]
        for piece in _PIECE.finditer(text):
            piece_ids, piece_offsets = self._tokenize(piece[0])
            ids.append(np.array(piece_ids, np.int32))
            offsets.append(np.array(piece_offsets, np.int32).reshape(-1, 2) + piece.start())
        return Text(np.concatenate(ids), np.concatenate(offsets))


# The pair model and the reader share a vocabulary.
load_encoder = once(Encoder)


def _window_starts(length: int, room: int) -> Iterator[int]:
    """Neighbours share a quarter or more, so that a sentence cut by one is whole in the next."""
    yield from range(0, length - room, room - room // 4)
    yield length - room
