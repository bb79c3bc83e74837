import pytest
from hypothesis import given
from hypothesis import strategies as st

from yueni.engine.schemes import join_directions, restate
from yueni.labels import LABELS, coarsen, most_probable
from yueni.plans import System
from yueni.systems.voting import combination, combine
from yueni.verdicts import Judgement

E, N, C = LABELS["three-way"]


def judged(*weights):
    table = {label: weight / sum(weights) for label, weight in zip((E, N, C), weights, strict=True)}
    return Judgement(label=most_probable(table), probabilities=table)


def vote(rule, judgements):
    members = [System(f"m{n}", "", "three-way") for n in range(len(judgements))]
    return combine(combination(rule, rule, members), judgements)


judgements = st.builds(judged, *[st.floats(0.001, 1)] * 3)


@pytest.mark.parametrize(
    ("rule", "labels", "expected"),
    [
        ("all", [E, E], E),
        ("all", [E, C], C),
        ("any", [N, E], E),
        ("any", [N, C, C], C),
        ("majority", [E, E, N], E),
        ("majority", [E, N], N),
    ],
)
def test_rules(rule, labels, expected):
    result = vote(rule, [Judgement(label=label) for label in labels])
    assert (result.label, result.probabilities) == (expected, None)
    assert [each.label for each in result.votes] == labels


def test_mean_averages_probabilities():
    result = vote("mean", [judged(6, 4, 0), judged(0, 5, 5)])
    assert (result.label, result.confidence) == (N, pytest.approx(0.45))


def test_a_combination_answers_in_its_coarsest_members_scheme():
    members = [System("a", "", "five-way"), System("b", "", "two-way")]
    assert combination("all:a,b", "all", members).scheme == "two-way"


@given(judgements, judgements)
def test_joined_directions_stay_a_distribution_in_every_scheme(forward, backward):
    five_way = join_directions(forward, backward)
    for scheme, labels in LABELS.items():
        restated = restate(five_way, scheme)
        assert tuple(restated.probabilities) == labels
        assert sum(restated.probabilities.values()) == pytest.approx(1)


@given(st.sampled_from(LABELS["five-way"]))
def test_coarsening_by_steps_equals_coarsening_at_once(label):
    by_steps = coarsen(coarsen(coarsen(label, "four-way"), "three-way"), "two-way")
    assert by_steps == coarsen(label, "two-way")
