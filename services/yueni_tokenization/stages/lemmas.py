"""English words with their WordNet lemmas."""

from yueni.contracts.tokens import TokenizedPair
from yueni.resources.lexicons.wordnet import load_wordnet
from yueni.stages import needs
from yueni.verdicts import Pair
from yueni_tokenization.batches import tokenize_pairs
from yueni_tokenization.lemmas import lemmatized_words


@needs(load_wordnet)
def run(pairs: list[Pair]) -> list[TokenizedPair]:
    return tokenize_pairs(pairs, lambda texts: map(lemmatized_words, texts))
