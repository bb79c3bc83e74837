"""Retrains classifiers without each feature group, or each feature, and scores every variant."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from yueni.contracts.classifiers import AnyClassifierSettings
from yueni.contracts.features import CONVERSE, Features, group_of
from yueni.errors import InvalidInput
from yueni.labels import ENTAILMENT, coarsen, scheme_of
from yueni.schema import Model, optional_field
from yueni.scoring.labels import score_labels
from yueni.search.tac.scores import Score, tabulate
from yueni_classification.classifier import Classifier
from yueni_classification.fitting import fit_classifier

Unit = Literal["group", "feature"]


@dataclass(frozen=True)
class Examples:
    rows: Sequence[Features]
    labels: Sequence[str]
    # Each pair's topic or category, where the file has them.
    topics: Sequence[str] | None = None


class AblationRun(Model):
    system: str
    # None for the run with every feature.
    without: str | None
    accuracy: float
    macro_f1: float
    # For finding entailment, as TAC scores it: over all pairs, and averaged over topics.
    micro: Score | None = optional_field()
    macro: Score | None = optional_field()


def ablate(
    system: str,
    settings: AnyClassifierSettings,
    seed: int,
    unit: Unit,
    train: Examples,
    test: Examples | None,
) -> Iterator[AblationRun]:
    """The full run first. With no `test`, each is cross-validated, all on the same folds."""
    features = [
        name.removesuffix(CONVERSE) for name in train.rows[0].values if settings.keeps(name)
    ]
    parts = list(dict.fromkeys(map(group_of, features) if unit == "group" else features))
    if len(parts) < 2:
        raise InvalidInput(
            "invalid_setting",
            f"Leaving out one {unit} needs at least two, and these settings give {len(parts)}. "
            "Add groups with --set features=A,B, or use --by feature.",
        )
    for part in [None, *parts]:
        without = [*settings.without, part] if part else settings.without
        variant = settings.model_copy(update={"without": without})
        fit = fit_classifier(train.rows, train.labels, variant, seed)
        predicted = fit.cross_validated
        if test:
            classifier = Classifier.model_validate(fit.weights)
            likeliest = classifier.probabilities(test.rows).argmax(axis=1)
            predicted = [classifier.labels[index] for index in likeliest]
        yield _score(system, part, test or train, predicted)


def _score(system: str, without: str | None, gold: Examples, predicted: list[str]) -> AblationRun:
    scores = score_labels(gold.labels, predicted)
    found = None
    if scheme_of([*gold.labels, *predicted]):
        topics = gold.topics or [""] * len(predicted)
        found = tabulate(_entailing(topics, gold.labels), _entailing(topics, predicted))
    return AblationRun(
        system=system,
        without=without,
        accuracy=scores.accuracy,
        macro_f1=scores.macro_f1,
        micro=found.micro if found else None,
        macro=found.macro if found and gold.topics else None,
    )


def _entailing(topics: Sequence[str], labels: Sequence[str]) -> dict[str, set[Hashable]]:
    by_topic: dict[str, set[Hashable]] = {topic: set() for topic in topics}
    for index, (topic, label) in enumerate(zip(topics, labels, strict=True)):
        if coarsen(label, "two-way") == ENTAILMENT:
            by_topic[topic].add(index)
    return by_topic
