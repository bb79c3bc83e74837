"""The accuracy of `default`, `accurate` and a trained head, beside the bare models.

python -m benchmarks.accuracy --data DIR [PART ...]
"""

import argparse
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks import documents_accuracy
from benchmarks.harness import print_table
from training import pair_sets
from training.pair_sets import Example, by_kind, sample
from training.pairs.course import set_aside
from yueni.contracts.judging import JudgeOptions
from yueni.engine import Engine
from yueni.formats import datasets
from yueni.labels import (
    most_probable,
    scheme_of,
)
from yueni.scoring.calibration import CalibrationTally
from yueni.systems.catalog import Catalog
from yueni.training import train

_SAMPLE = 1_500
_JANLI_KINDS = ("negation", "scrambling", "passive")

Probabilities = Sequence[dict[str, float]]


class Score(NamedTuple):
    accuracy: float
    ece: float

    @classmethod
    def of(cls, labels: Sequence[str], probabilities: Probabilities) -> "Score":
        tally, right = CalibrationTally(), 0
        for label, table in zip(labels, probabilities, strict=True):
            correct = most_probable(table) == label
            tally.add(max(table.values()), correct)
            right += correct
        return cls(right / len(labels), tally.result().ece)

    def __str__(self) -> str:
        return f"{100 * self.accuracy:.1f} ({self.ece:.3f})"


def measure(engine: Engine, system: str, examples: list[Example], language: str) -> Score:
    labels = [each.label for each in examples]
    options = JudgeOptions(system=system, scheme=scheme_of(labels), language=language)
    return Score.of(labels, [each.probabilities for each in engine.judge(examples, options)])


def test_sets(data: Path) -> Iterator[tuple[str, str, list[Example]]]:
    rte = [pair_sets.rte(f"rte{number}-test") for number in (1, 2, 3)]
    for number, examples in enumerate(rte, 1):
        yield f"RTE-{number} test", "en", examples
    yield "RTE-3 test, a name swapped", "en", pair_sets.swap_names(rte[2])
    yield "SICK test, a sample", "en", sample(pair_sets.sick(data), _SAMPLE)
    yield "FraCaS", "en", pair_sets.fracas(data)
    monotonicity = by_kind(sample(pair_sets.med(data), _SAMPLE))
    for kind in "upward", "downward":
        yield f"MED, {kind}, a sample", "en", monotonicity[kind]
    yield "JSICK test", "ja", pair_sets.jsick(data, "test")
    five_way = datasets.load(data / "rite-shaped/mc_test.xml")
    yield "RITE-shaped MC test", "ja", [Example(p.premise, p.hypothesis, p.label) for p in five_way]


def _compare(sets: Iterable[tuple[str, str, list[Example]]], systems: Sequence[str]) -> None:
    engine, rows = Engine(urgent=False), []
    for name, language, examples in sets:
        scores = [measure(engine, system, examples, language) for system in systems]
        rows.append([name, f"{len(examples):,}", scheme_of(e.label for e in examples), *scores])
    print_table(["Set", "Pairs", "Labels", *(f"`{system}`" for system in systems)], rows)


def held_out(data: Path) -> None:
    """Sets that nothing was fitted or tuned on."""
    _compare(test_sets(data), ("neural", "default", "accurate"))


def left_out(data: Path) -> None:
    """The groups that the judges were not fitted on, of the sets that have no test part."""
    names = {"jnli": "JNLI", "jamp": "Jamp", "jsem": "JSeM", "janli": "JaNLI"}
    sets = [
        (title, "ja", sample(set_aside(data, "ja", name), 700)) for name, title in names.items()
    ]
    for kind, examples in by_kind(pair_sets.model_labelled("ja")).items():
        sets.append((f"Japanese {kind}, model-labelled", "ja", examples))
    sets.append(("English, model-labelled", "en", pair_sets.model_labelled("en")))
    _compare(sets, ("neural", "default"))


def adapting(data: Path) -> None:
    """`yueni train` on JSICK's train file, scored on its test file."""
    pool, test, rows = pair_sets.jsick(data, "train"), pair_sets.jsick(data, "test"), []
    for size, both in (50, False), (500, False), (len(pool), False), (len(pool), True):
        examples = sample(pool, size)
        labels, settings = [each.label for each in examples], {"both_directions": both}
        trained = train(Engine(urgent=False), examples, labels, settings=settings)
        engine = Engine(catalog=Catalog(lambda _, trained=trained: trained), urgent=False)
        reported = f"{100 * trained.report.cross_validated.accuracy:.1f}"
        rows.append(
            [f"{size:,}", "yes" if both else "no", reported, measure(engine, "mine", test, "ja")]
        )
    print_table(["Training pairs", "`both_directions`", "Its own report", "JSICK test"], rows)


PARTS: dict[str, Callable[[Path], None]] = {
    "held-out": held_out,
    "left-out": left_out,
    "adapting": adapting,
    "documents": documents_accuracy.report,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of: {', '.join(PARTS)}")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - PARTS.keys():
        parser.error(f"no such part: {', '.join(unknown)}")
    for part in arguments.parts or PARTS:
        PARTS[part](arguments.data)


if __name__ == "__main__":
    main()
