"""Floors under the accuracy of `default`, and ceilings on its Brier score.

Each leaves room for the few pairs that another precision tips, but the bare model misses every
ceiling. RTE-3 test is held out. The heads are fitted on the model-labelled pairs, so those show
harm to the system and not how good it is.
"""

from statistics import fmean

import pytest

from training.pair_sets import model_labelled, rte
from yueni import Client

pytestmark = pytest.mark.slow

SETS = {
    "rte3-test": lambda: rte("rte3-test")[::8],
    "english": lambda: model_labelled("en")[::2],
    "japanese": lambda: model_labelled("ja")[::7],
}


@pytest.mark.parametrize(
    ("name", "scheme", "least_accuracy", "most_brier"),
    [
        ("rte3-test", "two-way", 0.84, 0.255),
        ("english", "three-way", 0.81, 0.29),
        ("japanese", "three-way", 0.76, 0.32),
    ],
)
def test_default_keeps_its_accuracy(name, scheme, least_accuracy, most_brier):
    examples = SETS[name]()
    pairs = [(each.premise, each.hypothesis) for each in examples]
    judged = list(zip(examples, Client().judge_many(pairs, scheme=scheme), strict=True))
    accuracy = fmean(verdict.label == example.label for example, verdict in judged)
    brier = fmean(
        sum((p - (label == example.label)) ** 2 for label, p in verdict.probabilities.items())
        for example, verdict in judged
    )
    assert accuracy >= least_accuracy and brier <= most_brier, (accuracy, brier)
