"""Unigram, bigram and trigram overlap, and the three pooled."""

from yueni.contracts.measures import Measures
from yueni.contracts.tokens import TokenizedPair
from yueni.verdicts import Pair
from yueni_lexical.overlap import ngram_measures


def run(pairs: list[Pair], tokens: list[TokenizedPair], *, explain: bool) -> list[Measures]:
    return [ngram_measures(*row, explain=explain) for row in zip(pairs, tokens, strict=True)]
