"""Scores runs against a gold file, side by side on the same pairs."""

from collections import Counter
from collections.abc import Sequence

from pydantic import Field

from yueni.errors import InvalidInput
from yueni.formats.options import option
from yueni.formats.reading import PairFile
from yueni.formats.refusals import listed
from yueni.formats.runs import RunFile
from yueni.labels import Scheme
from yueni.model import Model
from yueni.scoring.bootstrap import RESAMPLES, Uncertainty, bootstrap
from yueni.scoring.predictions import Prediction
from yueni.scoring.scores import Scores, Tally, common_scheme


class RunScores(Uncertainty, Scores):
    run: str
    missing_ids: list[str] = Field(
        description="Labelled pairs with no answer; they count as errors"
    )
    extra_ids: list[str] = Field(description="Answers to pairs that the gold file does not have")


class Comparison(Model):
    gold: str
    seed: int
    resamples: int
    runs: list[RunScores]


def compare_runs(
    gold: PairFile, runs: Sequence[RunFile], scheme: Scheme | None = None, seed: int = 0
) -> Comparison:
    """By default in the finest scheme that the gold file and every run share."""
    scheme = _choose_scheme(gold, runs, scheme)
    lookups = [_Lookup(run) for run in runs]
    tallies = [Tally(gold.layout, scheme) for _ in runs]
    outcomes: Counter[tuple[str | None, ...]] = Counter()
    for pair in gold:
        cells = [
            cell
            for lookup, tally in zip(lookups, tallies, strict=True)
            if (cell := tally.add(pair, lookup.take(pair.id, is_needed=pair.label is not None)))
        ]
        if cells:
            outcomes[cells[0][0], *(said for _, said in cells)] += 1
    for lookup in lookups:
        if len(lookup.missing) == outcomes.total():
            raise InvalidInput(
                "run_mismatch",
                f"{lookup.name} answers none of the pairs of {gold.layout.name}: it has the ids "
                f"{listed(lookup.extra(), 3)}, and not {listed(lookup.missing, 3)}.",
            )
    scored = [
        RunScores(
            **vars(tally.result()),
            **vars(uncertainty),
            run=lookup.name,
            missing_ids=lookup.missing,
            extra_ids=lookup.extra(),
        )
        for lookup, tally, uncertainty in zip(
            lookups, tallies, bootstrap(outcomes, seed), strict=True
        )
    ]
    return Comparison(gold=gold.layout.name, seed=seed, resamples=RESAMPLES, runs=scored)


def _choose_scheme(gold: PairFile, runs: Sequence[RunFile], asked: Scheme | None) -> Scheme | None:
    if not gold.layout.is_labelled:
        raise InvalidInput(
            "no_labels",
            f"{gold.layout.name} has no gold labels. If it has a column of them, name it with "
            f"{option('label_column')}.",
        )
    shared = common_scheme(gold.scheme, *(run.scheme for run in runs))
    if asked and common_scheme(shared, asked) != asked:
        raise InvalidInput(
            "unsupported_scheme",
            f"These files cannot be scored {asked}: the finest that they share is "
            f"{shared or 'a label set of their own'}.",
        )
    return asked or shared


class _Lookup:
    """Finds answers by id, and holds only those that the run gives ahead of their turn."""

    def __init__(self, run: RunFile) -> None:
        self.name = run.name
        self.missing: list[str] = []
        self._unread = iter(run)
        self._early: dict[str, Prediction] = {}

    def take(self, id: str, *, is_needed: bool) -> Prediction:
        while id not in self._early and (answer := next(self._unread, None)):
            self._early[answer.id] = answer.prediction
        if id not in self._early and is_needed:
            self.missing.append(id)
        return self._early.pop(id, Prediction(None))

    def extra(self) -> list[str]:
        return [*self._early, *(answer.id for answer in self._unread)]
