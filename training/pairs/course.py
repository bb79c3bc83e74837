"""Chooses what the judge is taught next, and what is kept from it."""

import hashlib
import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from training import pair_sets
from training.pair_sets import Example
from training.pairs import monotone, quantities, syllogisms
from yueni.labels import CONTRADICTION

# By language: the share of the time that each set gets.
SHARES = {
    "en": {
        "rte": 0.25,
        "swapped": 0.04,
        "written": 0.27,
        "monotone": 0.15,
        "quantities": 0.14,
        "syllogisms": 0.09,
        "help": 0.03,
        "temporal": 0.03,
    },
    "ja": {
        "jsick": 0.26,
        "jnli": 0.15,
        "written": 0.19,
        "jamp": 0.15,
        "quantities": 0.07,
        "jsem": 0.05,
        "syllogisms": 0.05,
        "janli": 0.04,
        "monotone": 0.04,
    },
}
_MADE = {"monotone": monotone, "quantities": quantities, "syllogisms": syllogisms}
# One group in so many is set aside: more of the sets that have no test part to report on.
_ONE_IN, _USUALLY_ONE_IN = {"jnli": 5, "jamp": 5, "jsem": 5, "janli": 10, "rte": 6}, 12
_PAIRS_AT_ONCE = 6


def _labelled(data: Path, language: str, name: str) -> list[Example]:
    def rte() -> list[Example]:
        return [each for number in (1, 2, 3) for each in pair_sets.rte(f"rte{number}-dev")]

    return {
        "rte": rte,
        "swapped": lambda: pair_sets.swap_names(rte()),
        "written": lambda: pair_sets.written(language),
        "help": lambda: pair_sets.plain(data / "help/and_or.tsv"),
        "temporal": lambda: pair_sets.plain(data / "temporal/train.tsv"),
        "jsick": lambda: pair_sets.jsick(data, "train"),
        "jnli": lambda: pair_sets.jnli(data),
        "jamp": lambda: pair_sets.jamp(data),
        "jsem": lambda: pair_sets.jsem(data),
        "janli": lambda: pair_sets.janli(data),
    }[name]()


def _is_set_aside(example: Example, name: str) -> bool:
    # A pair with a swapped name goes with the one that it was made from.
    one_in = _ONE_IN.get("rte" if name == "swapped" else name, _USUALLY_ONE_IN)
    return hashlib.sha256((example.group or example.premise).encode()).digest()[0] % one_in == 0


def set_aside(data: Path, language: str, name: str) -> list[Example]:
    """Of a set that is made by construction, these are fresh pairs from the same frames."""
    if name in _MADE:
        return list(islice(_MADE[name].pairs(language, random.Random("set aside")), 200))
    examples = _labelled(data, language, name)
    reversed_pairs = {(e.hypothesis, e.premise) for e in examples if not _is_set_aside(e, name)}
    return [e for e in examples if _is_set_aside(e, name) and e[:2] not in reversed_pairs]


def topics(data: Path, language: str, name: str) -> Iterator[list[Example]]:
    chance = random.Random(name)
    stream = _MADE[name].pairs(language, chance) if name in _MADE else _rounds(data, language, name)
    while True:
        # Pairs of one length are read together, since attention is padded to the longest.
        pool = sorted(islice(stream, 8 * _PAIRS_AT_ONCE), key=lambda e: len(e[0] + e[1]))
        for start in chance.sample(range(0, len(pool), _PAIRS_AT_ONCE), 8):
            yield pool[start : start + _PAIRS_AT_ONCE]


def _rounds(data: Path, language: str, name: str) -> Iterator[Example]:
    chance = random.Random(name)
    fitted = [each for each in _labelled(data, language, name) if not _is_set_aside(each, name)]
    while True:
        for each in chance.sample(fitted, len(fitted)):
            # Contradiction holds both ways, which five-way labels rely on.
            turned = name in ("jsick", "jnli") and each.label == CONTRADICTION
            if turned and chance.random() < 0.3:
                yield each._replace(premise=each.hypothesis, hypothesis=each.premise)
            else:
                yield each
