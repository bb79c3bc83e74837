import random
from collections import Counter
from itertools import islice

import pytest

from training.pairs import monotone, syllogisms
from training.pairs.syllogisms import Claim
from yueni.labels import CONTRADICTION, ENTAILMENT, NEUTRAL


@pytest.mark.parametrize(
    ("premises", "hypothesis", "expected"),
    [
        ([Claim("all", 0, 1), Claim("all", 1, 2)], Claim("all", 0, 2), ENTAILMENT),
        ([Claim("all", 0, 1), Claim("all", 2, 1)], Claim("all", 0, 2), NEUTRAL),
        ([Claim("no", 0, 1), Claim("is", 0)], Claim("is", 1), CONTRADICTION),
        ([Claim("if", 0, 1), Claim("fact", 1)], Claim("fact", 0), NEUTRAL),
        ([Claim("if", 0, 1), Claim("fact", 1, not_first=True)], Claim("fact", 0), CONTRADICTION),
        # These hang on existential import, on an exclusive "or" and on an idle "if".
        ([Claim("all", 0, 1)], Claim("some", 0, 1), None),
        ([Claim("or", 0, 1), Claim("fact", 0)], Claim("fact", 1), None),
        ([Claim("fact", 1)], Claim("if", 0, 1), None),
    ],
)
def test_known_arguments(premises, hypothesis, expected):
    assert syllogisms.label(premises, hypothesis) == expected


@pytest.mark.parametrize(
    ("polarity", "widened", "narrowed"),
    [
        ("upward", ENTAILMENT, NEUTRAL),
        ("downward", NEUTRAL, ENTAILMENT),
        ("neither", NEUTRAL, NEUTRAL),
        ("opposed", NEUTRAL, CONTRADICTION),
    ],
)
def test_polarity_decides_the_label(polarity, widened, narrowed):
    assert monotone.label(polarity, widens=True) == widened
    assert monotone.label(polarity, widens=False) == narrowed


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("module", [monotone, syllogisms])
def test_streams_are_seeded_and_fully_worded(module, language):
    first, again = (list(islice(module.pairs(language, random.Random(0)), 600)) for _ in range(2))
    assert first == again
    assert len(Counter(each.label for each in first)) == 3
    for each in first:
        assert each.premise != each.hypothesis
        assert not set(each.premise + each.hypothesis) & set("[]{}|*")
