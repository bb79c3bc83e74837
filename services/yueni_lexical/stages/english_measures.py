"""The six English measures of Pakray et al."""

from yueni.contracts.measures import Measures
from yueni.contracts.tokens import Entities, TokenizedPair
from yueni.resources.lexicons.wordnet import load_wordnet
from yueni.stages import needs
from yueni.verdicts import Pair
from yueni_lexical.overlap import english_measures


@needs(load_wordnet)
def run(
    pairs: list[Pair], tokens: list[TokenizedPair], entities: list[Entities], *, explain: bool
) -> list[Measures]:
    return [
        english_measures(pair, words, found, explain=explain)
        for pair, words, found in zip(pairs, tokens, entities, strict=True)
    ]
