"""Dependency parses, in the compact form in which they cross the queue."""

from yueni.schema import Model


class ParsedSentence(Model):
    """One entry in each list for each token. Offsets and heads count within the sentence."""

    offset: int
    text: str
    starts: list[int]
    ends: list[int]
    lemmas: list[str]
    # Penn Treebank tags, and spaCy's names for dependencies and entities.
    tags: list[str]
    relations: list[str]
    entities: list[str]
    heads: list[int]


class ParsedPair(Model):
    premise: list[ParsedSentence]
    hypothesis: list[ParsedSentence]
    # How many sentences of a long premise were set aside as less relevant.
    unread_sentences: int = 0
