"""Scores checks of labelled answers, side by side on the same answers."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from yueni.contracts.read_options import option
from yueni.errors import InvalidInput
from yueni.formats.answer_rows import AnswerRows, Bounds
from yueni.formats.answer_runs import AnswerPrediction, AnswerRun
from yueni.formats.refusals import listed
from yueni.scoring.answer_measures import DETECTION, Counted, Ranked, f1, outcomes
from yueni.scoring.answers import (
    SUPPORTED,
    UNSUPPORTED,
    AnswerComparison,
    AnswerMistake,
    AnswerScores,
    Measure,
    ThresholdScores,
)
from yueni.scoring.bootstrap import estimate
from yueni.scoring.sampling import RESAMPLES, Array, batch_sizes
from yueni.scoring.scores import MISTAKES, excerpt

THRESHOLDS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)


class GoldAnswer(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def line(self) -> int: ...
    @property
    def answer(self) -> str: ...
    @property
    def gold(self) -> bool | None: ...
    @property
    def gold_spans(self) -> list[Bounds] | None: ...


class _Gold(NamedTuple):
    id: str
    line: int
    excerpt: str
    length: int
    supported: bool
    spans: list[Bounds]


def compare_answer_runs(
    gold: AnswerRows, runs: Sequence[tuple[str, AnswerRun]], seed: int = 0
) -> AnswerComparison:
    """Each run comes with its name."""
    is_labelled = {row.id: row.gold is not None for row in gold}
    for name, run in runs:
        if gold.labelled and not any(map(is_labelled.get, run)):
            raise InvalidInput(
                "run_mismatch",
                f"{name} has none of the labelled answers of {gold.name}: its ids are "
                f"{listed(list(run), 3)}, and not {listed(list(is_labelled), 3)}.",
            )
    judged = ((row, [run.get(row.id) for _, run in runs]) for row in gold)
    comparison = compare_answers(gold.name, [name for name, _ in runs], judged, seed)
    mismatches = (
        {
            "missing_ids": [id for id, wanted in is_labelled.items() if wanted and id not in run],
            "extra_ids": [id for id in run if id not in is_labelled],
        }
        for _, run in runs
    )
    scored = [x.model_copy(update=ids) for x, ids in zip(comparison.runs, mismatches, strict=True)]
    return comparison.model_copy(update={"runs": scored})


def compare_answers(
    gold_name: str,
    names: Sequence[str],
    judged: Iterable[tuple[GoldAnswer, Sequence[AnswerPrediction | None]]],
    seed: int = 0,
) -> AnswerComparison:
    """`judged` gives each answer with a prediction for each of the `names`, and is read once."""
    golds: list[_Gold] = []
    predicted: list[Sequence[AnswerPrediction | None]] = []
    unlabelled = 0
    for row, predictions in judged:
        if row.gold is None:
            unlabelled += 1
            continue
        text = excerpt(row.answer), len(row.answer)
        golds.append(_Gold(row.id, row.line, *text, row.gold, row.gold_spans or []))
        predicted.append(predictions)
    if not golds:
        message = (
            f"{gold_name} has no gold labels. Name their column with {option('label_column')}."
        )
        raise InvalidInput("no_labels", message)
    runs = [_Run(golds, column) for column in zip(*predicted, strict=True)]
    samples = _resample(runs, len(golds), seed)
    scores = [
        AnswerScores(
            **({"auc": None, "span_f1": None} | run.values),
            **run.details(),
            run=name,
            unlabelled=unlabelled,
            intervals={each: estimate(run.values[each], own[each]) for each in own},
            differences={
                each: estimate(
                    run.values[each] - runs[0].values[each],
                    own[each] - samples[0][each],
                    runs[0].measures[each].p_value(run.measures[each], seed),
                )
                for each in own
                if run is not runs[0] and each in samples[0]
            }
            or None,
        )
        for name, run, own in zip(names, runs, samples, strict=True)
    ]
    return AnswerComparison(gold=gold_name, seed=seed, resamples=RESAMPLES, runs=scores)


class _Run:
    def __init__(self, golds: list[_Gold], given: Sequence[AnswerPrediction | None]) -> None:
        self._golds, self._given = golds, given
        self._said = [said or _as_wrong(gold) for gold, said in zip(golds, given, strict=True)]
        self._is_wrong = np.array([not gold.supported for gold in golds])
        tallies = outcomes(self._is_wrong, np.array([not said.supported for said in self._said]))
        self.measures: dict[Measure, Any] = {
            name: Counted(tallies, of_sums) for name, of_sums in DETECTION.items()
        }
        if 0 < self._is_wrong.sum() < len(golds):
            self.measures["auc"] = Ranked(self._is_wrong, np.array(list(map(_rank, self._said))))
        if any(gold.spans for gold in golds) and all(x.spans is not None for x in self._said):
            self.measures["span_f1"] = Counted(np.array(list(map(_overlap, golds, self._said))), f1)
        once = np.ones(len(golds))
        self.values = {name: float(each.measure(once)) for name, each in self.measures.items()}

    def details(self) -> dict[str, Any]:
        checked = [(x, said) for x, said in zip(self._golds, self._given, strict=True) if said]
        counts = Counter((gold.supported, said.supported) for gold, said in checked)
        labels = {UNSUPPORTED: False, SUPPORTED: True}
        mistaken = [(gold, said) for gold, said in checked if gold.supported != said.supported]
        mistaken.sort(key=lambda each: -abs(_rank(each[1]) - each[0].supported))
        has_probabilities = all(said.weakest is not None for said in self._said)
        return {
            "labelled": len(self._golds),
            "unchecked": len(self._golds) - len(checked),
            "confusion": {
                gold: {said: counts[labels[gold], labels[said]] for said in labels}
                for gold in labels
            },
            "thresholds": list(map(self._at, THRESHOLDS)) if has_probabilities else [],
            "mistakes": [
                AnswerMistake(
                    id=gold.id,
                    line=gold.line,
                    answer=gold.excerpt,
                    gold=SUPPORTED if gold.supported else UNSUPPORTED,
                    score=said.score,
                )
                for gold, said in mistaken[:MISTAKES]
            ],
        }

    def _at(self, threshold: float) -> ThresholdScores:
        is_flagged = np.array([said.weakest for said in self._said]) < threshold
        sums = outcomes(self._is_wrong, is_flagged).sum(0)
        values: Mapping[str, Any] = {name: of_sums(sums) for name, of_sums in DETECTION.items()}
        return ThresholdScores(threshold=threshold, flagged=is_flagged.mean(), **values)


def _as_wrong(gold: _Gold) -> AnswerPrediction:
    """What stands for an answer with no result, so that failing never helps."""
    if gold.supported:
        return AnswerPrediction(False, -1.0, -1.0, [(0, gold.length)])
    return AnswerPrediction(True, 2.0, 2.0, [])


def _rank(said: AnswerPrediction) -> float:
    return next(float(x) for x in (said.score, said.weakest, said.supported) if x is not None)


def _overlap(gold: _Gold, said: AnswerPrediction) -> tuple[int, int, int]:
    """The characters hit, falsely flagged and missed. An unsupported answer needs gold spans."""
    if not (gold.spans or gold.supported):
        return 0, 0, 0
    wrong, flagged = _covered(gold.spans), _covered(said.spans or [])
    either = _covered([*gold.spans, *(said.spans or [])])
    return wrong + flagged - either, either - wrong, either - flagged


def _covered(spans: list[Bounds]) -> int:
    characters = reached = 0
    for start, end in sorted(spans):
        characters += max(end - max(start, reached), 0)
        reached = max(reached, end)
    return characters


def _resample(runs: list[_Run], count: int, seed: int) -> list[dict[Measure, Array]]:
    """Each run's measures on the same resamples of the answers."""
    random = np.random.default_rng(seed)
    batches: list[dict[Measure, list[Array]]] = [{x: [] for x in run.measures} for run in runs]
    for size in batch_sizes(count):
        drawn = random.integers(count, size=(size, count)) + count * np.arange(size)[:, None]
        weights = (
            np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape).astype(float)
        )
        for run, own in zip(runs, batches, strict=True):
            for name, each in run.measures.items():
                own[name].append(each.measure(weights))
    return [{name: np.concatenate(parts) for name, parts in own.items()} for own in batches]
