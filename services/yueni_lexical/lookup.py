"""Labels a pair as the training pairs with the same n-gram percentages were labelled."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations

from pydantic import Field, PositiveInt

from yueni.contracts.measures import NGRAM_MEASURES, ExamSettings, LookupSettings, Measures, Rules
from yueni.labels import ENTAILMENT, coarsen
from yueni.schema import Model
from yueni.verdicts import Judgement
from yueni_lexical import rules

# By measure. One with nothing to count is left out, and so matches nothing.
Percentages = dict[str, int]
_Key = tuple[tuple[str, int], tuple[str, int]]


class Entry(Model):
    percentages: Percentages
    label: str
    pairs: PositiveInt


class LookupTable(Model):
    measures: list[str] = Field(min_length=2)
    step: PositiveInt
    entries: list[Entry]
    # For a pair that matches no entry. Without it, such a pair is independent.
    fallback: Rules | None

    def matching_labels(self, measures: Measures) -> dict[str, int]:
        """The labels of the training pairs that equal this one in any two percentages."""
        keys = _keys(_percentages(measures, self.measures, self.step))
        found: Counter[str] = Counter()
        for place in {place for key in keys for place in self._places.get(key, ())}:
            found[self.entries[place].label] += self.entries[place].pairs
        # The commonest comes first; of equals, the one that is commoner in all of training.
        order = sorted(found, key=lambda label: (-found[label], -self._totals[label], label))
        return {label: found[label] for label in order}

    @cached_property
    def _places(self) -> dict[_Key, list[int]]:
        places = defaultdict(list)
        for place, entry in enumerate(self.entries):
            for key in _keys(entry.percentages):
                places[key].append(place)
        return places

    @cached_property
    def _totals(self) -> Counter[str]:
        totals: Counter[str] = Counter()
        for entry in self.entries:
            totals[entry.label] += entry.pairs
        return totals


def fit_table(
    rows: Sequence[Measures], labels: Sequence[str], settings: LookupSettings
) -> LookupTable:
    names, fallback = [name for name in NGRAM_MEASURES if name != "total"], None
    if isinstance(settings, ExamSettings):
        names = list(NGRAM_MEASURES)
        fallback = Rules(thresholds={"unigram": settings.unigram}, agreement="all")
    seen = Counter(
        (tuple(_percentages(row, names, settings.step).items()), label)
        for row, label in zip(rows, labels, strict=True)
    )
    entries = [
        Entry(percentages=dict(percentages), label=label, pairs=count)
        for (percentages, label), count in sorted(seen.items())
    ]
    return LookupTable(measures=names, step=settings.step, entries=entries, fallback=fallback)


def judge(measures: Measures, table: LookupTable, *, explain: bool = False) -> Judgement:
    found = table.matching_labels(measures)
    thresholds: dict[str, float] = {}
    if found:
        entailed = sum(n for label, n in found.items() if coarsen(label, "two-way") == ENTAILMENT)
        judgement = Judgement(label=next(iter(found)), strength=entailed / sum(found.values()))
    elif table.fallback:
        judgement, thresholds = rules.judge(measures, table.fallback), table.fallback.thresholds
    else:
        judgement = Judgement(label="independence", strength=0.0)
    if not explain:
        return judgement
    explanation = rules.explanation(measures, thresholds, training_matches=found)
    return judgement.model_copy(update={"explanation": explanation})


def _percentages(measures: Measures, names: Sequence[str], step: int) -> Percentages:
    return {
        name: int(value * 100 / step + 0.5) * step
        for name in names
        if (value := measures.values[name]) is not None
    }


def _keys(percentages: Percentages) -> Iterator[_Key]:
    return combinations(sorted(percentages.items()), 2)
