"""The systems of Ofoghi and Yearwood (TAC RTE-6), and other classifiers over the same features."""

from typing import Any

from yueni.contracts import classifiers
from yueni.contracts.classifiers import ClassifierSettings
from yueni.contracts.features import PAPER_GROUPS
from yueni.plans import Step, System, Weights
from yueni.systems import shipped_weights
from yueni.systems.features import feature_plan, lemma_plan
from yueni.systems.trained import Recipe

_CHUNK_PAIRS = 2048


def _predict(features: Step, weights: Weights) -> Step:
    return Step("classification.predict", (features,), weights=weights)


def _recipe(name: str, classifier: str, settings: type[ClassifierSettings]) -> Recipe[Any]:
    return Recipe(
        name,
        f"{classifier} on lexical, WordNet and FrameNet features",
        settings,
        features=feature_plan,
        fit="classification.fit",
        judge=lambda _, features, weights: _predict(features, weights),
        chunk_pairs=_CHUNK_PAIRS,
    )


def _shipped(recipe: Recipe[Any]) -> System:
    weights = Weights(shipped_weights(recipe.name).read_bytes())
    return System(
        recipe.name,
        f"{recipe.description} (Ofoghi and Yearwood)",
        "two-way",
        {"en": _predict(lemma_plan(PAPER_GROUPS), weights)},
        chunk_pairs=_CHUNK_PAIRS,
    )


PAPER_RECIPES = [
    _recipe("dmirg-knn", "Nearest neighbour", classifiers.NeighbourSettings),
    _recipe("dmirg-forest", "A random forest", classifiers.ForestSettings),
    _recipe("dmirg-bayes", "A Bayesian network", classifiers.NetworkSettings),
]
RECIPES = [
    *PAPER_RECIPES,
    _recipe("svm", "A linear support vector machine", classifiers.SvmSettings),
    _recipe("naive-bayes", "Gaussian naive Bayes", classifiers.GaussianSettings),
    _recipe("logistic", "Logistic regression", classifiers.LogisticSettings),
    _recipe("boosting", "Gradient boosting", classifiers.BoostingSettings),
]
SYSTEMS = [_shipped(recipe) for recipe in PAPER_RECIPES]
