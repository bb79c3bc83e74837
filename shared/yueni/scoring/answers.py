"""How well a checker finds the unsupported answers, which are the positive class throughout."""

from typing import Literal

from pydantic import Field

from yueni.schema import Model, optional_field
from yueni.scoring.estimates import Estimate
from yueni.scoring.scores import MISTAKES

SUPPORTED, UNSUPPORTED = "supported", "unsupported"

Measure = Literal["precision", "recall", "f1", "balanced_accuracy", "auc", "span_f1"]


class Detection(Model):
    """Every share runs from 0 to 1."""

    precision: float = Field(description="The share of flagged answers that are unsupported")
    recall: float = Field(description="The share of unsupported answers that are flagged")
    f1: float
    balanced_accuracy: float = Field(description="The mean of the two labels' recalls")


class ThresholdScores(Detection):
    threshold: float
    flagged: float = Field(description="The share of the labelled answers that it flags")


class AnswerMistake(Model):
    id: str
    line: int
    answer: str = Field(description="A long one ends in …")
    gold: str
    score: float | None


class AnswerScores(Detection):
    run: str
    auc: float | None = Field(description="Null unless both labels occur")
    span_f1: float | None = Field(description="Over characters; null without gold and run spans")
    labelled: int = Field(description="Answers with a gold label, errors included")
    unlabelled: int
    unchecked: int = Field(description="Labelled answers with no result; each counts as wrong")
    confusion: dict[str, dict[str, int]] = Field(description="By gold label, then predicted label")
    intervals: dict[Measure, Estimate]
    differences: dict[Measure, Estimate] | None = optional_field("This run less the first")
    thresholds: list[ThresholdScores] = Field(description="What each `threshold` would have given")
    mistakes: list[AnswerMistake] = Field(description=f"The {MISTAKES} most confident")
    missing_ids: list[str] = Field([], description="Labelled answers that the run lacks")
    extra_ids: list[str] = Field([], description="Results that the gold file has no answer for")


class AnswerComparison(Model):
    gold: str
    seed: int
    resamples: int
    runs: list[AnswerScores]
