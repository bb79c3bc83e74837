import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score

from yueni.contracts.features import Features
from yueni.errors import InvalidInput
from yueni.plans import Weights
from yueni.stages import Call, Column, find_stage
from yueni.systems.dmirg import RECIPES
from yueni_classification.cross_validation import assign_folds
from yueni_classification.fitting import fit_classifier

SETTINGS = {recipe.name: recipe.settings for recipe in RECIPES}
every_classifier = pytest.mark.parametrize("name", SETTINGS)


def examples(counts, gap=1.5):
    """Each label lies `gap` further along one feature; another is noise, a third constant."""
    random = np.random.default_rng(0)
    labels = [label for label, count in counts.items() for _ in range(count)]
    rows = [
        Features(
            values={
                "overlap.exact": gap * list(counts).index(label) + random.normal(),
                "overlap.lcs": random.normal(),
                "wordnet.antonyms": 0,
            }
        )
        for label in labels
    ]
    return rows, labels


def fit(name, rows, labels, seed=0, **settings):
    quick = {"rounds": 10} if name == "boosting" else {}
    return fit_classifier(rows, labels, SETTINGS[name](**quick | settings), seed)


def predict(weights, rows):
    packed = Weights(json.dumps(weights).encode())
    call = Call("classification.predict", [Column(rows)], {}, packed, False, True)
    return find_stage(call.stage).run(call).values


@every_classifier
def test_it_learns_own_labels_the_same_way_for_a_seed(name):
    rows, labels = examples({"a": 30, "b": 30, "c": 30}, gap=6)
    fitted = fit(name, rows, labels)
    assert fitted == fit(name, rows, labels)
    assert np.mean(np.array(fitted.cross_validated) == labels) > 0.9
    together = predict(fitted.weights, rows)
    assert np.mean([each.label for each in together] == np.array(labels)) > 0.95
    assert predict(fitted.weights, rows[40:41]) == together[40:41]


@every_classifier
def test_four_identical_pairs_are_enough_to_train(name):
    rows = [Features(values={"overlap.exact": 1})] * 4
    fitted = fit(name, rows, ["a", "b", "a", "b"], threshold="f1")
    assert sum(predict(fitted.weights, rows)[0].probabilities.values()) == pytest.approx(1)


def test_cross_validation_is_not_fooled_by_memorising():
    rows, labels = examples({"a": 100, "b": 100}, gap=0)
    assert np.mean(np.array(fit("dmirg-knn", rows, labels).cross_validated) == labels) < 0.6


@pytest.mark.parametrize("name", ["dmirg-bayes", "svm", "logistic"])
def test_five_percent_of_positives_are_found_by_default(name):
    rows, labels = examples({"no_entailment": 1900, "entailment": 100})
    plain, default = fit(name, rows, labels, threshold="none"), fit(name, rows, labels)
    before, after = (
        f1_score(labels, each.cross_validated, pos_label="entailment") for each in (plain, default)
    )
    assert after > max(before, 0.3)
    assert "F1 of 'entailment'" in default.notes[0]
    assert all(each.confidence >= 0.5 for each in predict(default.weights, rows))


def test_a_rare_third_label_raises_macro_f1():
    rows, labels = examples({"entailment": 500, "neutral": 500, "contradiction": 30}, gap=1)
    plain, default = fit("logistic", rows, labels, threshold="none"), fit("logistic", rows, labels)
    before, after = (f1_score(labels, x.cross_validated, average="macro") for x in (plain, default))
    assert after > before


def test_a_label_of_the_scheme_that_training_lacked_has_probability_zero():
    rows, labels = examples({"neutral": 10, "contradiction": 10})
    assert predict(fit("logistic", rows, labels).weights, rows)[0].probabilities["entailment"] == 0


def test_without_leaves_out_groups_and_features():
    rows, labels = examples({"a": 5, "b": 5})
    fitted = fit("logistic", rows, labels, without="wordnet, overlap.lcs")
    assert fitted.weights["features"] == ["overlap.exact"]
    with pytest.raises(InvalidInput, match="no feature"):
        fit("logistic", rows, labels, without="wordnet,overlap")


@pytest.mark.parametrize(
    ("counts", "cause"), [({"a": 9}, "have 1"), ({"a": 9, "typo": 1}, "one pair .* 'typo'")]
)
def test_unusable_labels_are_refused(counts, cause):
    with pytest.raises(InvalidInput, match=cause):
        fit("logistic", *examples(counts))


@given(st.lists(st.integers(2, 20), min_size=2, max_size=5), st.integers(2, 10), st.integers(0, 9))
def test_every_fit_sees_every_label(counts, folds, seed):
    targets = np.repeat(np.arange(len(counts)), counts)
    assigned = assign_folds(targets, folds, seed)
    assert all(set(targets[assigned != fold]) == set(targets) for fold in range(folds))


STUMP = {"features": [0, 0, 0], "thresholds": [0.5, 0, 0], "left": [1, 1, 2], "right": [2, 1, 2]}
LOG_3 = np.log(3)


@pytest.mark.parametrize(
    "estimator",
    [
        {"kind": "linear", "coefficients": [[0], [LOG_3]], "intercepts": [0, 0]},
        {"kind": "neighbours", "k": 1, "points": [[0], [1]], "targets": [0, 1]},
        {"kind": "forest", "trees": [STUMP | {"outputs": [[0, 0], [1, 0], [0.25, 0.75]]}]},
        {
            "kind": "boosting",
            "intercepts": [0, 0],
            "trees": [[], [STUMP | {"outputs": [[0], [0], [LOG_3]]}]],
        },
        {"kind": "gaussian", "priors": [0.5, 0.5], "means": [[1], [1]], "variances": [[9], [1]]},
        {
            "kind": "network",
            "priors": [0.5, 0.5],
            "nodes": [{"cuts": [0.5], "parents": [], "table": [[0.8, 0.2], [0.4, 0.6]]}],
        },
    ],
    ids=lambda estimator: estimator["kind"],
)
def test_weights_that_users_have_stored_keep_their_meaning(estimator):
    weights = {"features": ["x"], "labels": ["a", "b"], "estimator": estimator, "factors": [3, 2]}
    [judgement] = predict(weights, [Features(values={"x": 1})])
    assert judgement.probabilities == pytest.approx({"a": 1 / 3, "b": 2 / 3})


def tree(weights):
    return weights["estimator"]["trees"][0]


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("dmirg-forest", lambda w: tree(w)["right"].__setitem__(0, 0), "no cycle"),
        ("dmirg-forest", lambda w: tree(w)["left"].__setitem__(0, 10**6), "within the tree"),
        ("dmirg-forest", lambda w: tree(w)["features"].__setitem__(0, 9), "known features"),
        ("dmirg-forest", lambda w: tree(w)["thresholds"].pop(), "one length"),
        ("dmirg-forest", lambda w: w["estimator"]["trees"].clear(), "at least one tree"),
        ("dmirg-knn", lambda w: w["estimator"].update(k=10**9), "at least k"),
        ("dmirg-knn", lambda w: w["estimator"]["targets"].__setitem__(0, 10**9), "each label"),
        ("dmirg-bayes", lambda w: w["estimator"]["nodes"][0].update(parents=[0]), "before"),
        ("dmirg-bayes", lambda w: w["estimator"]["nodes"][0]["cuts"].append(9), "and bin"),
        ("naive-bayes", lambda w: w["estimator"].update(priors=[-1, 2]), "no probabilities"),
        ("logistic", lambda w: w["estimator"]["coefficients"][0].pop(), "coefficients"),
        ("logistic", lambda w: w["estimator"].update(kind="pickle"), "pickle"),
        ("logistic", lambda w: w.update(factors=[1, float("nan")]), "finite"),
        ("logistic", lambda w: w["features"].__setitem__(0, "other"), "'other'"),
        ("svm", lambda w: w["features"].append("overlap.lcs"), "no name twice"),
        ("boosting", lambda w: w["labels"].append("c"), "a factor"),
    ],
)
def test_damaged_weights_are_refused_with_the_cause(name, damage, cause):
    rows, labels = examples({"a": 20, "b": 20})
    weights = fit(name, rows, labels).weights
    damage(weights)
    with pytest.raises(InvalidInput, match=f"damaged: .*{cause}"):
        predict(weights, rows)
