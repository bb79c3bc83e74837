"""Splits a text in any language into words, cheaply and with nothing to download."""

import re

from yueni.schema import Model, optional_field
from yueni.text.morphemes import analyzer
from yueni.text.normalization import Normalized
from yueni.text.scripts import KANJI

# No lexicon holds a longer word, so none needs a look-up or a place in a cache.
LONGEST_WORD = 64

_WORD = re.compile(
    rf"""
      \d+(?:[.,]\d+)+                # 3.5 and 1,000
    | [a-z]+(?=n't\b) | n't\b        # do + n't
    | (?<=\w)'(?:s|re|ve|ll|d|m)\b
    | [^\W_{KANJI}]+
    | [{KANJI}]                      # Chinese has no spaces
    """,
    re.VERBOSE | re.IGNORECASE,
)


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


def split_words(text: str, language: str) -> Tokens:
    """Japanese words come with lemmas and tags."""
    normalized = Normalized(text)
    if language == "ja":
        return _japanese_words(normalized)
    found = list(_WORD.finditer(normalized.text.replace("’", "'")))
    return Tokens(
        words=[word[0].lower() for word in found],
        starts=normalized.source_starts([word.start() for word in found]),
        ends=normalized.source_ends([word.end() for word in found]),
    )


def _japanese_words(normalized: Normalized) -> Tokens:
    words, starts, ends, lemmas, tags = [], [], [], [], []
    for start, tag, morpheme in analyzer().morphemes(normalized.text):
        if tag != "PUNCT":
            word = morpheme.surface()
            words.append(word.lower())
            starts.append(start)
            ends.append(start + len(word))
            # Unlike the dictionary form, this also joins spellings: 子ども and 子供.
            lemmas.append(morpheme.normalized_form().lower())
            tags.append(tag)
    return Tokens(
        words=words,
        starts=normalized.source_starts(starts),
        ends=normalized.source_ends(ends),
        lemmas=lemmas,
        tags=tags,
    )
