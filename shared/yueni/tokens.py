"""What the tokenization service says about a pair. Offsets point into the caller's own text."""

from typing import Literal

from yueni.model import Model, optional_field

EntityKind = Literal["name", "time", "amount"]


class Tokens(Model):
    """The words of one text as parallel lists, with no punctuation or white space."""

    # In lower case and NFKC, so that full-width and half-width spellings are equal.
    words: list[str]
    starts: list[int]
    ends: list[int]
    # Where the stage knows none, see `base_forms`.
    lemmas: list[str] | None = optional_field()
    # Universal Dependencies tags such as NOUN, PROPN, VERB and NUM. Japanese only.
    tags: list[str] | None = optional_field()

    @property
    def base_forms(self) -> list[str]:
        return self.lemmas or self.words


class TokenizedPair(Model):
    premise: Tokens
    hypothesis: Tokens


class Entities(Model):
    """The named entities of one text, as parallel lists."""

    kinds: list[EntityKind]
    starts: list[int]
    ends: list[int]
