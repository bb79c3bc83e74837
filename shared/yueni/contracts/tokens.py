"""What the tokenization service says about a pair. Offsets point into the caller's own text."""

from typing import Literal

from yueni.schema import Model
from yueni.text.words import Tokens

EntityKind = Literal["name", "time", "amount"]


class TokenizedPair(Model):
    premise: Tokens
    hypothesis: Tokens


class Entities(Model):
    """The named entities of one text, as parallel lists."""

    kinds: list[EntityKind]
    starts: list[int]
    ends: list[int]
