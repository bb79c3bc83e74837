"""Words in any language, with nothing to download. Japanese ones come with lemmas and tags."""

from yueni.morphemes import analyzer
from yueni.stages import needs
from yueni.tokens import TokenizedPair
from yueni.verdicts import Pair
from yueni.words import split_words
from yueni_tokenization.batches import tokenize_pairs


@needs(analyzer)
def run(pairs: list[Pair]) -> list[TokenizedPair]:
    language = pairs[0].language
    return tokenize_pairs(pairs, lambda texts: (split_words(text, language) for text in texts))
