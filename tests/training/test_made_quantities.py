import random
from collections import Counter
from itertools import islice

import pytest

from training.pair_sets import by_kind
from training.pairs.intervals import Statement, judge
from training.pairs.quantities import pairs
from training.pairs.quantity_wording import Wording
from yueni.labels import CONTRADICTION, ENTAILMENT, NEUTRAL


@pytest.mark.parametrize(
    ("premise", "hypothesis", "label"),
    [
        (("exactly", 5), ("above", 3), ENTAILMENT),
        (("exactly", 5), ("at_least", 5), ENTAILMENT),
        (("exactly", 5), ("below", 5), CONTRADICTION),
        (("above", 3), ("exactly", 5), NEUTRAL),
        (("between", 2, 4), ("above", 6), CONTRADICTION),
        (("exactly", 1994), ("decade", 1991), ENTAILMENT),
        (("exactly", 5), ("between", 5, 8), None),
        (("above", 4), ("below", 5), None),
    ],
)
def test_labels_follow_from_intervals_unless_disputable(premise, hypothesis, label):
    assert judge(Statement(*premise), Statement(*hypothesis), 1) == label


@pytest.mark.parametrize(
    ("language", "forms", "value", "expected"),
    [
        ("en", "clock", 870, {"14:30", "2:30 p.m."}),
        ("en", "days", 14, {"14 days", "2 weeks", "two weeks"}),
        ("ja", "year", 1995, {"1995年", "西暦1995年", "平成7年"}),
        ("ja", "minutes", 90, {"90分", "1時間30分", "1時間半"}),
    ],
)
def test_every_form_of_a_value_means_that_value(language, forms, value, expected):
    words = Wording(language, random.Random(0))
    assert {words.value({"forms": forms}, value) for _ in range(100)} == expected


@pytest.mark.parametrize("language", ["en", "ja"])
def test_each_kind_is_fully_worded_and_has_balanced_labels(language):
    examples = list(islice(pairs(language, random.Random(0)), 5000))
    assert not [each for each in examples if set(each.premise + each.hypothesis) & set("{}(|)")]
    for kind, some in by_kind(examples).items():
        counts = Counter(each.label for each in some)
        assert min(counts[x] for x in (ENTAILMENT, NEUTRAL, CONTRADICTION)) > len(some) / 5, kind
