"""The feature groups that rest on English lemmas."""

from functools import lru_cache

from yueni.contracts.features import FEATURES, Features, Group
from yueni.contracts.tokens import TokenizedPair
from yueni.resources.lexicons.framenet import load_framenet
from yueni.resources.lexicons.wordnet import load_wordnet
from yueni.stages import needs
from yueni_features.vectors import Text, measure

# The sets of one text take some 30 kB. A corpus repeats far fewer texts than this at a time.
_TEXTS_AT_HAND = 256


@needs(load_wordnet, load_framenet)
def run(pairs: list[TokenizedPair], *, groups: list[Group]) -> list[Features]:
    text = lru_cache(_TEXTS_AT_HAND)(Text)
    names = [name for group in groups for name in FEATURES[group]]
    rows = []
    for pair in pairs:
        measured = measure(
            text(tuple(pair.premise.base_forms)), text(tuple(pair.hypothesis.base_forms))
        )
        values = (value for group in groups for value in measured[group])
        rows.append(Features(values=dict(zip(names, values, strict=True))))
    return rows
