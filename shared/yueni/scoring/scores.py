"""All the scores of a labelled file, gathered in one pass and in bounded memory."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable

from pydantic import Field

from yueni.formats.pairs import FilePair, Layout
from yueni.formats.predictions import Prediction, is_entailment
from yueni.formats.records import as_text
from yueni.formats.spelling import label_key
from yueni.labels import Scheme, coarsen, fineness
from yueni.schema import Model
from yueni.scoring.calibration import CalibrationScores, CalibrationTally
from yueni.scoring.labels import LabelScores, score_counts
from yueni.scoring.ranking import Ranking, RankingTally

MISTAKES = 50
EXCERPT_CHARACTERS = 1_000
CATEGORIES = 200
_OTHER_CATEGORIES = "(others)"
_NO_CATEGORY = "(none)"


class CategoryScore(Model):
    name: str
    pairs: int
    accuracy: float
    macro_f1: float


class Mistake(Model):
    id: str
    line: int
    premise: str = Field(description=f"Past {EXCERPT_CHARACTERS:,} characters, it ends in …")
    hypothesis: str
    gold: str
    label: str
    confidence: float | None


class Scores(LabelScores):
    unlabelled: int = Field(description="Pairs with no gold label, which no score counts")
    calibration: CalibrationScores | None = Field(
        description="Null for systems with no probabilities"
    )
    category_column: str | None
    categories: list[CategoryScore] = Field(description="The largest first")
    ranking: Ranking | None = Field(description="Null unless pairs are grouped by question")
    mistakes: list[Mistake] = Field(description=f"The {MISTAKES} most confident, in that order")


def common_scheme(*schemes: Scheme | None) -> Scheme | None:
    """The finest scheme in which all of these can be stated; None if any has labels of its own."""
    known = [scheme for scheme in schemes if scheme]
    return min(known, key=fineness) if len(known) == len(schemes) else None


def score_pairs(
    layout: Layout, scheme: Scheme | None, judged: Iterable[tuple[FilePair, Prediction]]
) -> Scores:
    tally = Tally(layout, scheme)
    for pair, prediction in judged:
        tally.add(pair, prediction)
    return tally.result()


class Tally:
    """Scores in `scheme`, to which finer gold labels and predictions are coarsened."""

    def __init__(self, layout: Layout, scheme: Scheme | None) -> None:
        self._scheme = scheme
        self._category_column = layout.column_names.get("category")
        self._question_column = layout.column_names.get("question") if scheme else None
        self._counts: dict[str, Counter[tuple[str, str | None]]] = defaultdict(Counter)
        # A user's own labels may be in another letter case here than they were in training.
        self._own_labels = {} if scheme else {label_key(each): each for each in layout.spelling}
        self._unlabelled = 0
        self._calibration = CalibrationTally()
        self._ranking = RankingTally()
        # A heap, the least sure on top; of equals, the latest.
        self._mistakes: list[tuple[float, int, Mistake]] = []
        self._wrong = 0

    def add(self, pair: FilePair, prediction: Prediction) -> tuple[str, str | None] | None:
        """Count a pair, and give the gold and predicted labels that it was counted under."""
        if pair.label is None:
            self._unlabelled += 1
            return None
        gold = coarsen(pair.label, self._scheme) if self._scheme else pair.label
        prediction = prediction.coarsened(self._scheme)
        if self._own_labels and (said := prediction.label):
            prediction = prediction._replace(label=self._own_labels.get(label_key(said), said))
        self._counts[self._category(pair)][gold, prediction.label] += 1
        if prediction.confidence is not None:
            self._calibration.add(prediction.confidence, prediction.label == gold)
        if question := _value(pair, self._question_column):
            self._ranking.add(question, prediction.support, is_entailment(gold))
        if prediction.label is not None and prediction.label != gold:
            self._note_mistake(pair, gold, prediction.label, prediction)
        return gold, prediction.label

    def result(self) -> Scores:
        overall = score_counts(sum(self._counts.values(), Counter()), self._scheme)
        categories = [
            CategoryScore(
                name=name, pairs=each.pairs, accuracy=each.accuracy, macro_f1=each.macro_f1
            )
            for name, counts in (self._counts.items() if self._category_column else ())
            for each in [score_counts(counts, self._scheme)]
        ]
        return Scores(
            **vars(overall),
            unlabelled=self._unlabelled,
            calibration=self._calibration.result(),
            category_column=self._category_column,
            categories=sorted(categories, key=lambda each: (-each.pairs, each.name)),
            ranking=self._ranking.result(),
            mistakes=[mistake for *_, mistake in sorted(self._mistakes, reverse=True)],
        )

    def _category(self, pair: FilePair) -> str:
        name = excerpt(_value(pair, self._category_column)) or _NO_CATEGORY
        has_room = name in self._counts or len(self._counts) < CATEGORIES
        return name if has_room else _OTHER_CATEGORIES

    def _note_mistake(self, pair: FilePair, gold: str, label: str, prediction: Prediction) -> None:
        self._wrong += 1
        is_full = len(self._mistakes) == MISTAKES
        if is_full and prediction.sureness <= self._mistakes[0][0]:
            return
        mistake = Mistake(
            id=pair.id,
            line=pair.line,
            premise=excerpt(pair.premise),
            hypothesis=excerpt(pair.hypothesis),
            gold=gold,
            label=label,
            confidence=prediction.confidence,
        )
        keep = heapq.heapreplace if is_full else heapq.heappush
        keep(self._mistakes, (prediction.sureness, -self._wrong, mistake))


def _value(pair: FilePair, column: str | None) -> str:
    return as_text(pair.extra.get(column)).strip() if column and pair.extra else ""


def excerpt(text: str) -> str:
    return text if len(text) <= EXCERPT_CHARACTERS else f"{text[:EXCERPT_CHARACTERS]}…"
