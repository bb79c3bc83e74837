"""Scores runs against a gold file, side by side on the same pairs."""

from collections import Counter
from collections.abc import Iterable, Sequence

from pydantic import Field

from yueni.contracts.read_options import option
from yueni.errors import InvalidInput
from yueni.formats.pairs import FilePair, Layout
from yueni.formats.predictions import Prediction
from yueni.formats.reading import PairFile
from yueni.formats.refusals import listed
from yueni.formats.runs import RunFile
from yueni.labels import Scheme
from yueni.schema import Model
from yueni.scoring.bootstrap import Uncertainty, bootstrap
from yueni.scoring.sampling import RESAMPLES
from yueni.scoring.scores import Scores, Tally, common_scheme


class RunScores(Uncertainty, Scores):
    run: str
    missing_ids: list[str] = Field(
        [], description="Labelled pairs with no answer; counted as errors"
    )
    extra_ids: list[str] = Field(
        [], description="Answers to pairs that the gold file does not have"
    )


class Comparison(Model):
    gold: str
    seed: int
    resamples: int
    runs: list[RunScores]


def compare(
    gold: Layout,
    scheme: Scheme | None,
    names: Sequence[str],
    judged: Iterable[tuple[FilePair, Sequence[Prediction]]],
    seed: int = 0,
) -> Comparison:
    """`judged` gives each pair with a prediction for each of the `names`, and is read once."""
    tallies = [Tally(gold, scheme) for _ in names]
    outcomes: Counter[tuple[str | None, ...]] = Counter()
    for pair, predictions in judged:
        added = (tally.add(pair, each) for tally, each in zip(tallies, predictions, strict=True))
        if cells := [cell for cell in added if cell]:
            outcomes[cells[0][0], *(said for _, said in cells)] += 1
    runs = [
        RunScores(**vars(tally.result()), **vars(uncertainty), run=name)
        for name, tally, uncertainty in zip(names, tallies, bootstrap(outcomes, seed), strict=True)
    ]
    return Comparison(gold=gold.name, seed=seed, resamples=RESAMPLES, runs=runs)


def compare_runs(
    gold: PairFile, runs: Sequence[RunFile], scheme: Scheme | None = None, seed: int = 0
) -> Comparison:
    """By default in the finest scheme that the gold file and every run share."""
    scheme = _choose_scheme(gold, runs, scheme)
    lookups = [_Lookup(run) for run in runs]
    judged = ((pair, [lookup.take(pair) for lookup in lookups]) for pair in gold)
    comparison = compare(gold.layout, scheme, [run.name for run in runs], judged, seed)
    scored = []
    for scores, lookup in zip(comparison.runs, lookups, strict=True):
        missing, extra = lookup.missing, lookup.extra()
        if len(missing) == scores.pairs:
            raise InvalidInput(
                "run_mismatch",
                f"{scores.run} answers none of the pairs of {gold.layout.name}: it has the ids "
                f"{listed(extra, 3)}, and not {listed(missing, 3)}.",
            )
        scored.append(scores.model_copy(update={"missing_ids": missing, "extra_ids": extra}))
    return comparison.model_copy(update={"runs": scored})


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
        self.missing: list[str] = []
        self._unread = iter(run)
        self._early: dict[str, Prediction] = {}

    def take(self, pair: FilePair) -> Prediction:
        while pair.id not in self._early and (answer := next(self._unread, None)):
            self._early[answer.id] = answer.prediction
        if pair.id not in self._early and pair.label is not None:
            self.missing.append(pair.id)
        return self._early.pop(pair.id, Prediction(None))

    def extra(self) -> list[str]:
        return [*self._early, *(answer.id for answer in self._unread)]
