"""The measures of both members of `rite-vote` in one column, to train on."""

from yueni.contracts.measures import Measures


def run(translated: list[Measures], ngram: list[Measures]) -> list[tuple[Measures, Measures]]:
    return list(zip(translated, ngram, strict=True))
