"""Missing names, swapped roles and the like, for the heads of `default` to weigh."""

from yueni.contracts.heads import Cues
from yueni.contracts.tokens import TokenizedPair
from yueni.verdicts import Pair
from yueni_lexical.english_cues import english_cues
from yueni_lexical.japanese_cues import japanese_cues


def run(pairs: list[Pair], tokens: list[TokenizedPair]) -> list[Cues]:
    return [
        Cues(values=japanese_cues(words) if pair.language == "ja" else english_cues(pair, words))
        for pair, words in zip(pairs, tokens, strict=True)
    ]
