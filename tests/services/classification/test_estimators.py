"""Each estimator, after a trip through JSON, against scikit-learn's own predictions."""

import numpy as np
import pytest
from sklearn.datasets import load_iris, make_classification
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, StandardScaler
from sklearn.svm import LinearSVC

from yueni.contracts import classifiers
from yueni_classification.bayes import fit_bayes_network
from yueni_classification.discretisation import find_cuts
from yueni_classification.fitting import fit_estimator
from yueni_classification.neighbours import fit_neighbours


@pytest.fixture(params=[2, 3], ids=["two labels", "three labels"])
def data(request):
    values, targets = make_classification(
        300, 6, n_informative=4, n_classes=request.param, random_state=0
    )
    return values[:200] * 10 + 3, targets[:200], values[200:] * 10 + 3


def ours(settings, data):
    values, targets, unseen = data
    fitted = fit_estimator(settings, 7, values, targets)
    return type(fitted).model_validate_json(fitted.model_dump_json()).probabilities(unseen)


@pytest.mark.parametrize(
    ("settings", "reference"),
    [
        (
            classifiers.ForestSettings(),
            RandomForestClassifier(10, criterion="entropy", max_features=3, random_state=7),
        ),
        (
            classifiers.BoostingSettings(rounds=20),
            GradientBoostingClassifier(n_estimators=20, random_state=7),
        ),
        (classifiers.GaussianSettings(), GaussianNB()),
        (classifiers.LogisticSettings(), make_pipeline(StandardScaler(), LogisticRegression())),
    ],
)
def test_probabilities_equal_scikit_learn(settings, reference, data):
    values, targets, unseen = data
    expected = reference.fit(values, targets).predict_proba(unseen)
    assert ours(settings, data) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("k", [1, 5])
def test_neighbours_equal_scikit_learn_but_for_smoothing(k, data):
    values, targets, unseen = data
    reference = make_pipeline(MinMaxScaler(), KNeighborsClassifier(k)).fit(values, targets)
    found = ours(classifiers.NeighbourSettings(k=k), data)
    assert found == pytest.approx(reference.predict_proba(unseen), abs=0.01)


def test_neighbours_at_the_same_distance_all_vote():
    fitted = fit_neighbours(np.array([[0.0], [2], [2], [9]]), np.array([0, 1, 1, 0]), k=1)
    assert fitted.probabilities(np.array([[1.0]]))[0] == pytest.approx([1.25 / 3.5, 2.25 / 3.5])


def test_svm_is_logistic_regression_on_the_margins(data):
    values, targets, unseen = data
    machine = make_pipeline(StandardScaler(), LinearSVC(class_weight="balanced"))
    machine.fit(values, targets)
    margins = FunctionTransformer(lambda x: machine.decision_function(x).reshape(len(x), -1))
    reference = make_pipeline(margins, StandardScaler(), LogisticRegression()).fit(values, targets)
    found = ours(classifiers.SvmSettings(), data)
    assert found == pytest.approx(reference.predict_proba(unseen), abs=1e-6)


def test_a_network_with_one_parent_is_categorical_naive_bayes(data):
    values, targets, unseen = data
    cuts = [find_cuts(column, targets) for column in values.T]
    bins = FunctionTransformer(lambda x: np.column_stack(list(map(np.searchsorted, cuts, x.T))))
    priors = np.bincount(targets) + 0.5
    reference = make_pipeline(bins, CategoricalNB(alpha=0.5, class_prior=priors / priors.sum()))
    expected = reference.fit(values, targets).predict_proba(unseen)
    assert ours(classifiers.NetworkSettings(), data) == pytest.approx(expected)


def test_k2_finds_that_a_feature_copies_another():
    random = np.random.default_rng(0)
    targets = random.integers(2, size=500)
    first, second = (targets ^ (random.random(500) < 0.2) for _ in range(2))
    values = np.column_stack([first, second, first]).astype(float)
    network = fit_bayes_network(values, targets, parents=2)
    assert [node.parents for node in network.nodes] == [[], [], [0]]
    # The copy is not counted twice, so it cannot outvote the second feature.
    assert network.probabilities(np.array([[1.0, 0, 1]]))[0, 1] == pytest.approx(0.5, abs=0.1)


def test_mdl_bins_of_iris():
    values, targets = load_iris(return_X_y=True)
    cuts = [find_cuts(column, targets).round(2).tolist() for column in values.T]
    assert cuts == [[5.55, 6.15], [2.95, 3.35], [2.45, 4.75], [0.8, 1.75]]


def test_noise_gets_one_bin():
    random = np.random.default_rng(0)
    assert find_cuts(random.random(500), random.integers(2, size=500)).size == 0
