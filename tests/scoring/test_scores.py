from itertools import permutations
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from yueni.formats.pairs import FilePair, Layout
from yueni.formats.predictions import Prediction
from yueni.labels import LABELS
from yueni.scoring.labels import score_labels
from yueni.scoring.ranking import RankingTally
from yueni.scoring.scores import CATEGORIES, MISTAKES, score_pairs

YES, NO = LABELS["two-way"]
LAYOUT = Layout(name="gold", column_names={"category": "task", "question": "question"})
MULTI_CLASS = [
    [32, 35, 22, 28, 30],
    [29, 18, 14, 9, 17],
    [7, 9, 3, 5, 4],
    [14, 13, 8, 4, 9],
    [28, 35, 28, 19, 20],
]


# Pakray et al. (NTCIR-9), tables 2 to 13. Their rows are the system, and their columns gold.
@pytest.mark.parametrize(
    ("matrix", "accuracy"),
    [
        ([[64, 69], [186, 181]], 0.490),
        ([[85, 85], [165, 165]], 0.500),
        ([[41, 37], [209, 213]], 0.508),
        (MULTI_CLASS, 0.175),
        ([[89, 120], [92, 141]], 0.5204),
        ([[59, 343], [47, 515]], 0.5954),
    ],
)
def test_the_papers_confusion_matrices_give_its_accuracies(matrix, accuracy):
    labels = LABELS["two-way" if len(matrix) == 2 else "five-way"]
    pairs = [
        (gold, said)
        for said, row in zip(labels, matrix, strict=True)
        for gold, count in zip(labels, row, strict=True)
        for _ in range(count)
    ]
    scores = score_labels(*zip(*pairs, strict=True))
    assert round(scores.accuracy, 4) == accuracy
    assert [[scores.confusion[gold][said] for gold in labels] for said in labels] == matrix


THREE_WAY = st.sampled_from(LABELS["three-way"])


@given(st.lists(st.tuples(THREE_WAY, THREE_WAY | st.none()), min_size=1))
def test_scores_agree_with_scikit_learn(pairs):
    gold, predicted = zip(*pairs, strict=True)
    scores = score_labels(gold, predicted)
    labels = sorted({*gold, *predicted} - {None})
    said = [label or "error" for label in predicted]
    *by_label, _ = metrics.precision_recall_fscore_support(
        gold, said, labels=labels, zero_division=0
    )
    assert scores.accuracy == pytest.approx(metrics.accuracy_score(gold, said))
    assert scores.macro_f1 == pytest.approx(by_label[2].mean())
    for label, *expected in zip(labels, *by_label, strict=True):
        own = scores.per_label[label]
        assert [own.precision, own.recall, own.f1] == pytest.approx(expected)


def score(*rows, scheme="two-way", layout=LAYOUT):
    judged = (
        (FilePair(id=str(n), premise="p", hypothesis="h", label=gold, line=n, extra=extra), said)
        for n, (gold, said, extra) in enumerate(rows, 1)
    )
    return score_pairs(layout, scheme, judged)


def test_one_pass_gives_every_score():
    scores = score(
        (YES, Prediction(YES, 0.95), {"task": "QA", "question": "a"}),
        (NO, Prediction(YES, 1.0), {"task": "QA", "question": "a"}),
        (YES, Prediction(NO, 0.6), {"task": "IE", "question": "b"}),
        (YES, Prediction(None), {"task": "IE", "question": "c"}),
        (None, Prediction(YES, 0.5), {}),
    )
    assert (scores.accuracy, scores.errors, scores.unlabelled) == (0.25, 1, 1)
    assert [(each.name, each.accuracy) for each in scores.categories] == [("IE", 0), ("QA", 0.5)]
    assert [mistake.id for mistake in scores.mistakes] == ["2", "3"]
    assert scores.calibration.ece == pytest.approx((2 * (0.975 - 0.5) + 0.6) / 3)
    assert (scores.ranking.top1, scores.ranking.mrr) == pytest.approx((1 / 3, 1.5 / 3))


def test_a_finer_verdict_is_coarsened_with_its_confidence():
    said = Prediction("neutral", 0.5, {"entailment": 0.25, "neutral": 0.5, "contradiction": 0.25})
    scores = score(("reverse", said, {}))
    assert (scores.accuracy, scores.calibration.bins[0].confidence) == (1, 0.75)


def test_rule_systems_rank_by_strength_and_have_no_calibration():
    scores = score(
        (YES, Prediction(NO, strength=0.4), {"question": "a"}),
        (NO, Prediction(NO, strength=0.2), {"question": "a"}),
        (YES, Prediction(NO, strength=0.1), {"question": "a"}),
    )
    assert (scores.ranking.top1, scores.calibration) == (1, None)
    assert [mistake.id for mistake in scores.mistakes] == ["3", "1"]


def test_own_labels_match_in_any_letter_case():
    layout = Layout(name="gold", spelling={"fair": "fair"})
    assert score(("fair", Prediction("Fair"), {}), scheme=None, layout=layout).accuracy == 1


def test_mistakes_and_categories_are_bounded():
    scores = score(*[(YES, Prediction(NO, n / 1000), {"task": n}) for n in range(1, 1001)])
    assert [each.id for each in scores.mistakes] == [str(1000 - n) for n in range(MISTAKES)]
    assert len(scores.categories) == CATEGORIES + 1
    assert sum(each.pairs for each in scores.categories) == 1000


@given(st.lists(st.tuples(st.sampled_from([0.1, 0.5, 0.9]), st.booleans()), min_size=1, max_size=5))
def test_tied_answers_score_the_mean_over_their_orders(answers):
    tally = RankingTally()
    for support, is_right in answers:
        tally.add("question", support, is_right)
    rankings = [sorted(order, key=lambda answer: -answer[0]) for order in permutations(answers)]
    reciprocals = [
        next((1 / rank for rank, (_, is_right) in enumerate(ranking, 1) if is_right), 0)
        for ranking in rankings
    ]
    assert tally.result().mrr == pytest.approx(mean(reciprocals))
    assert tally.result().top1 == pytest.approx(mean(each == 1 for each in reciprocals))
