import pytest

from yueni.contracts.measures import NGRAM_MEASURES, ExamSettings, LookupSettings, Measures
from yueni_lexical.lookup import fit_table, judge


def row(*values):
    return Measures(values=dict(zip(NGRAM_MEASURES, values, strict=True)))


def table(settings, *examples):
    return fit_table([row(*each[:-1]) for each in examples], [e[-1] for e in examples], settings)


@pytest.mark.parametrize(
    ("values", "label"),
    [
        ((0.8, 0.5, 0.1, 0.1), "reverse"),
        ((0.8, 0.1, 0.25, 0.1), "reverse"),
        ((0.1, 0.5, 0.25, 0.1), "reverse"),
        ((0.804, 0.496, 0.1, 0.1), "reverse"),
        ((0.81, 0.5, 0.1, 0.1), "independence"),
        ((0.8, 0.1, 0.1, 0.6), "independence"),
    ],
)
def test_mc_needs_two_equal_whole_percentages_and_ignores_the_total(values, label):
    fitted = table(LookupSettings(), (0.8, 0.5, 0.25, 0.6, "reverse"))
    assert judge(row(*values), fitted).label == label


def test_the_commonest_label_wins_and_each_training_pair_counts_once():
    fitted = table(
        LookupSettings(),
        (0.8, 0.5, 0.25, 0, "reverse"),
        (0.8, 0.5, 0.0, 0, "forward"),
        (0.9, 0.5, 0.25, 0, "forward"),
    )
    judgement = judge(row(0.8, 0.5, 0.25, 0), fitted, explain=True)
    assert (judgement.label, judgement.strength) == ("forward", 2 / 3)
    assert judgement.explanation["training_matches"] == {"forward": 2, "reverse": 1}


def test_measures_with_nothing_to_count_match_nothing():
    fitted = table(LookupSettings(), (1, None, None, 1, "forward"))
    assert judge(row(0, None, None, 0), fitted).label == "independence"


@pytest.mark.parametrize(
    ("values", "label"),
    [
        ((0.8, 0.1, 0.1, 0.6), "no_entailment"),
        ((0.4, 0.1, 0.1, 0.2), "entailment"),
        ((0.39, 0.1, 0.1, 0.2), "no_entailment"),
    ],
)
def test_exam_also_matches_on_the_total_and_falls_back_on_unigrams(values, label):
    fitted = table(ExamSettings(), (0.8, 0.5, 0.25, 0.6, "no_entailment"))
    assert judge(row(*values), fitted).label == label


def test_a_coarser_step_matches_more():
    fitted = table(LookupSettings(step=10), (0.8, 0.5, 0.25, 0.6, "reverse"))
    assert judge(row(0.83, 0.46, 0, 0), fitted).label == "reverse"
