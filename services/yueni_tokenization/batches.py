"""Applies a tokenizer to both sides of a batch of pairs."""

from collections.abc import Callable, Iterable

from yueni.contracts.tokens import TokenizedPair
from yueni.text.words import Tokens
from yueni.verdicts import Pair


def tokenize_pairs(
    pairs: list[Pair], tokenize: Callable[[list[str]], Iterable[Tokens]]
) -> list[TokenizedPair]:
    texts = list(dict.fromkeys(text for pair in pairs for text in (pair.premise, pair.hypothesis)))
    tokens = dict(zip(texts, tokenize(texts), strict=True))
    return [
        TokenizedPair(premise=tokens[pair.premise], hypothesis=tokens[pair.hypothesis])
        for pair in pairs
    ]
