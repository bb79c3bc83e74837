"""What can be set when training each classifier."""

from typing import Annotated, Literal

from pydantic import Field

from yueni.contracts.features import FeatureSettings


class ClassifierSettings(FeatureSettings):
    threshold: Literal["auto", "f1", "none"] = Field(
        "auto", description="`f1` picks the threshold for F1; `auto` does if a label is rare"
    )
    folds: int = Field(5, ge=2, le=10, description="Of the cross-validation")


class NeighbourSettings(ClassifierSettings):
    classifier: Literal["knn"] = "knn"
    k: int = Field(1, ge=1, le=1000)


class ForestSettings(ClassifierSettings):
    classifier: Literal["forest"] = "forest"
    trees: int = Field(10, ge=1, le=200)


class NetworkSettings(ClassifierSettings):
    classifier: Literal["bayes"] = "bayes"
    parents: int = Field(1, ge=1, le=3, description="The most of a feature, counting the label")


class GaussianSettings(ClassifierSettings):
    classifier: Literal["naive-bayes"] = "naive-bayes"


class _LinearSettings(ClassifierSettings):
    c: float = Field(1, ge=1e-6, le=1e6, description="The inverse strength of the L2 penalty")


class SvmSettings(_LinearSettings):
    classifier: Literal["svm"] = "svm"


class LogisticSettings(_LinearSettings):
    classifier: Literal["logistic"] = "logistic"


class BoostingSettings(ClassifierSettings):
    classifier: Literal["boosting"] = "boosting"
    rounds: int = Field(100, ge=1, le=500)
    depth: int = Field(3, ge=1, le=6)


AnyClassifierSettings = Annotated[
    NeighbourSettings
    | ForestSettings
    | NetworkSettings
    | GaussianSettings
    | SvmSettings
    | LogisticSettings
    | BoostingSettings,
    Field(discriminator="classifier"),
]
