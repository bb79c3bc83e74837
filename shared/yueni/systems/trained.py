"""Trainable systems, and the one file of plain data that a trained system is."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from pydantic import JsonValue, ValidationError
from pydantic_core import to_json

from yueni.errors import InvalidInput
from yueni.labels import Scheme
from yueni.plans import Step, System, Weights
from yueni.schema import Model, Request, describe_invalid, optional_field
from yueni.scoring.answers import AnswerComparison
from yueni.scoring.labels import LabelScores

RecipeSettings = TypeVar("RecipeSettings", bound=Request)


class Fit(Model):
    """What a fitting stage returns."""

    weights: JsonValue
    # For each training pair, the label from a fit that did not see it.
    cross_validated: list[str]
    notes: list[str] = []


class TrainingReport(Model):
    pairs: int
    cross_validated: LabelScores
    # The system that this one has to beat, and its scores on the same pairs.
    baseline: str | None = None
    baseline_scores: LabelScores | None = None
    comparison: AnswerComparison | None = optional_field("For a checker: the baseline, then itself")
    notes: list[str] = []


class TrainedSystem(Model):
    format: Literal["yueni-system"] = "yueni-system"
    version: Literal[1] = 1
    recipe: str
    settings: dict[str, JsonValue]
    language: str
    scheme: Scheme | None
    labels: list[str]
    # The signature of what it learned from: model revision, precision and so on.
    fitted_on: list[str]
    report: TrainingReport
    weights: JsonValue

    @cached_property
    def packed_weights(self) -> Weights:
        return Weights(to_json(self.weights))

    @classmethod
    def parse(cls, content: bytes, source: str) -> "TrainedSystem":
        try:
            return cls.model_validate_json(content)
        except ValidationError as error:
            raise InvalidInput(
                "invalid_system",
                f"{source} is not a trained system that this release can open: "
                f"{describe_invalid(error.errors())}. Make one with `yueni train`.",
            ) from None


@dataclass(frozen=True)
class Recipe(Generic[RecipeSettings]):
    """How to train a system, and how to judge with the result.

    The `fit` stage takes the one column of `features` and a column of labels, and returns a `Fit`.
    Its options are `seed`, and `settings` as a whole.
    """

    name: str
    description: str
    # What users may set. These come from requests, so none may name a path, model or address.
    settings: type[RecipeSettings]
    # The plan that describes a pair, given the language and scheme; None refuses the language.
    features: Callable[[RecipeSettings, str, Scheme | None], Step | None]
    fit: str
    # The plan that judges, given that features step and the weights.
    judge: Callable[[RecipeSettings, Step, Weights], Step]
    # Set if it learns one scheme only; finer labels are then coarsened to it.
    scheme: Scheme | None = None
    gives_probabilities: bool = True
    chunk_pairs: int = 128
    # The system whose scores the training report shows beside its own.
    baseline: str | None = None

    def read_settings(self, values: dict[str, Any]) -> RecipeSettings:
        try:
            return self.settings.model_validate(values)
        except ValidationError as error:
            known = ", ".join(self.settings.model_fields) or "none"
            raise InvalidInput(
                "invalid_setting",
                f"{describe_invalid(error.errors())}. The settings of {self.name!r}: {known}.",
            ) from None

    def features_in(self, settings: RecipeSettings, language: str, scheme: Scheme | None) -> Step:
        features = self.features(settings, language, scheme)
        if features is None:
            raise InvalidInput(
                "unsupported_language", f"{self.name!r} cannot be trained on {language!r} pairs."
            )
        return features

    def system(self, name: str, trained: TrainedSystem) -> System:
        settings = self.read_settings(trained.settings)
        features = self.features_in(settings, trained.language, trained.scheme)
        return System(
            name,
            f"{self.name}, trained on {trained.report.pairs:,} pairs",
            trained.scheme,
            {trained.language: self.judge(settings, features, trained.packed_weights)},
            gives_probabilities=self.gives_probabilities,
            chunk_pairs=self.chunk_pairs,
            fitted_on=tuple(entry for entry in trained.fitted_on if entry.startswith("model:")),
        )
