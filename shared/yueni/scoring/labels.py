"""Accuracy, precision, recall and F1, all from one table of counts."""

from collections import Counter
from collections.abc import Iterable, Mapping

from pydantic import Field

from yueni.labels import LABELS, Scheme, coarsen, scheme_of
from yueni.schema import Model

# How often each gold label met each predicted one. A prediction of None is an error.
Counts = Mapping[tuple[str, str | None], int]


class LabelScore(Model):
    precision: float
    recall: float
    f1: float
    support: int = Field(description="Pairs with this gold label")
    errors: int = Field(description="Those of them that could not be judged")


class LabelScores(Model):
    """Every share runs from 0 to 1."""

    scheme: Scheme | None = Field(description="Null for a user's own labels")
    labels: list[str]
    pairs: int = Field(description="Pairs with a gold label, errors included")
    correct: int
    errors: int = Field(description="Pairs that could not be judged; each counts as wrong")
    accuracy: float
    macro_f1: float = Field(description="The mean F1 of the labels that are gold or predicted")
    per_label: dict[str, LabelScore]
    confusion: dict[str, dict[str, int]] = Field(description="By gold label, then predicted label")


def score_labels(
    gold: Iterable[str], predicted: Iterable[str | None], scheme: Scheme | None = None
) -> LabelScores:
    """Score labels as they are or, given a `scheme`, coarsened to it. None marks an error."""
    pairs: Iterable[tuple[str, str | None]] = zip(gold, predicted, strict=True)
    if scheme:
        pairs = ((coarsen(truth, scheme), said and coarsen(said, scheme)) for truth, said in pairs)
    counts = Counter(pairs)
    return score_counts(counts, scheme or scheme_of(_occurring(counts)))


def score_counts(counts: Counts, scheme: Scheme | None) -> LabelScores:
    occurring = _occurring(counts)
    labels = list(LABELS[scheme]) if scheme else sorted(occurring)
    per_label = {label: _score_label(counts, label) for label in labels}
    pairs = sum(counts.values())
    correct = sum(counts.get((label, label), 0) for label in labels)
    return LabelScores(
        scheme=scheme,
        labels=labels,
        pairs=pairs,
        correct=correct,
        errors=sum(score.errors for score in per_label.values()),
        accuracy=share(correct, pairs),
        macro_f1=share(sum(per_label[x].f1 for x in labels if x in occurring), len(occurring)),
        per_label=per_label,
        confusion={gold: {said: counts.get((gold, said), 0) for said in labels} for gold in labels},
    )


def share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def _occurring(counts: Counts) -> set[str]:
    return {label for cell, count in counts.items() for label in cell if count and label}


def _score_label(counts: Counts, label: str) -> LabelScore:
    right = counts.get((label, label), 0)
    support = sum(count for (gold, _), count in counts.items() if gold == label)
    predicted = sum(count for (_, said), count in counts.items() if said == label)
    return LabelScore(
        precision=share(right, predicted),
        recall=share(right, support),
        f1=share(2 * right, support + predicted),
        support=support,
        errors=counts.get((label, None), 0),
    )
