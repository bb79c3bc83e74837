"""Words in any language, with nothing to download. Japanese ones come with lemmas and tags."""

from yueni.contracts.tokens import TokenizedPair
from yueni.stages import needs
from yueni.text.morphemes import analyzer
from yueni.text.words import split_words
from yueni.verdicts import Pair
from yueni_tokenization.batches import tokenize_pairs


@needs(analyzer)
def run(pairs: list[Pair]) -> list[TokenizedPair]:
    language = pairs[0].language
    return tokenize_pairs(pairs, lambda texts: (split_words(text, language) for text in texts))
