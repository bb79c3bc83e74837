"""The feature groups that rest on English lemmas."""

from functools import cache

from yueni.features import FEATURES, Features, Group
from yueni.lexicons.framenet import load_framenet
from yueni.lexicons.wordnet import load_wordnet
from yueni.stages import needs
from yueni.tokens import TokenizedPair
from yueni_features.vectors import Text, measure


@needs(load_wordnet, load_framenet)
def run(pairs: list[TokenizedPair], *, groups: list[Group]) -> list[Features]:
    text = cache(Text)
    names = [name for group in groups for name in FEATURES[group]]
    rows = []
    for pair in pairs:
        measured = measure(
            text(tuple(pair.premise.base_forms)), text(tuple(pair.hypothesis.base_forms))
        )
        values = (value for group in groups for value in measured[group])
        rows.append(Features(values=dict(zip(names, values, strict=True))))
    return rows
