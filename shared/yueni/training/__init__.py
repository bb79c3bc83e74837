"""Trains any recipe on labelled pairs, in process or through the queue."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from yueni import limits
from yueni.contracts.jobs import JobOptions
from yueni.contracts.judging import JudgeOptions
from yueni.contracts.read_options import refuse_options
from yueni.engine import Engine, PairLike, text_problem
from yueni.engine.executor import RememberingRunner
from yueni.errors import InvalidInput, TooLarge
from yueni.labels import Scheme, coarsen, fineness, scheme_of
from yueni.plans import Step, knows
from yueni.schema import build
from yueni.scoring.labels import score_labels
from yueni.stages import Column
from yueni.systems.catalog import find_recipe
from yueni.systems.trained import Fit, Recipe, TrainedSystem, TrainingReport
from yueni.text.language import detect_language
from yueni.training.parts import Part, gather_parts
from yueni.verdicts import Pair, Problem, Verdict


@dataclass(frozen=True)
class Training:
    """Labelled pairs and options that have been found fit to train on."""

    recipe: Recipe[Any]
    settings: Any
    pairs: Sequence[PairLike]
    labels: list[str]
    scheme: Scheme | None
    language: str
    features: Step
    seed: int

    @classmethod
    def plan(
        cls, pairs: Sequence[PairLike], labels: Sequence[str], options: JobOptions
    ) -> "Training":
        refuse_options(options, ("threshold", "explain"), "training")
        recipe = find_recipe(options.system)
        settings = recipe.read_settings(options.settings)
        check_training_size(len(pairs))
        for pair in pairs:
            if problem := text_problem(pair):
                raise _bad_pair(pair, problem)
        scheme = _scheme_to_learn(recipe, labels, options.scheme)
        learned = [coarsen(label, scheme) for label in labels] if scheme else list(labels)
        if len(set(learned)) < 2:
            raise InvalidInput("invalid_labels", "Training needs pairs of at least two labels.")
        language = options.language or _commonest_language(pairs)
        features = recipe.features_in(settings, language, scheme)
        return cls(recipe, settings, pairs, learned, scheme, language, features, options.seed)

    def run(self, engine: Engine) -> TrainedSystem:
        parts = list(self._parts(engine))
        described = _joined([part.features for part in parts])
        baseline = [label for part in parts for label in part.baseline_labels]
        settings = self.settings.model_dump(mode="json")
        options = {"seed": self.seed, "settings": settings}
        fitted = engine.call(self.recipe.fit, [described, Column(self.labels)], options)
        [fit] = fitted.read(Fit)
        if isinstance(fit, Problem):
            raise InvalidInput(fit.code, fit.message)
        return TrainedSystem(
            recipe=self.recipe.name,
            settings=settings,
            language=self.language,
            scheme=self.scheme,
            labels=sorted(set(self.labels)),
            fitted_on=list(described.signature),
            report=self._report(fit, baseline),
            weights=fit.weights,
        )

    def _parts(self, engine: Engine) -> Iterator[Part]:
        chunks, read = self._chunks(), partial(self._read_part, engine)
        first = read(chunks[0])
        self._check_size(first.features)
        return gather_parts(engine.journal, chunks, first, read, self.features.key)

    def _read_part(self, engine: Engine, chunk: Sequence[PairLike]) -> Part:
        # The baseline mostly rests on the same steps as the features.
        sharing = replace(engine, runner=RememberingRunner(engine.runner))
        return Part(self._describe_chunk(sharing, chunk), self._baseline_labels(sharing, chunk))

    def _chunks(self) -> list[Sequence[PairLike]]:
        size = self.recipe.chunk_pairs
        return [self.pairs[start : start + size] for start in range(0, len(self.pairs), size)]

    def describe(self, engine: Engine) -> Column:
        """The features of all pairs as one column, gathered a chunk at a time."""
        return _joined([self._describe_chunk(engine, chunk) for chunk in self._chunks()])

    def _describe_chunk(self, engine: Engine, chunk: Sequence[PairLike]) -> Column:
        rows = [
            Pair(premise=pair.premise, hypothesis=pair.hypothesis, language=self.language)
            for pair in chunk
        ]
        [column] = engine.run([self.features], rows)
        for index, problem in column.problems.items():
            raise _bad_pair(chunk[index], problem)
        return column

    def _check_size(self, first: Column) -> None:
        """The fit reads all features in one message. Refuse before the work if they cannot fit."""
        if isinstance(first.values, bytes):
            rows = min(self.recipe.chunk_pairs, len(self.pairs))
            most = limits.MESSAGE_BYTES * rows // len(first.values)
            if len(self.pairs) > most:
                raise TooLarge(
                    "too_many_pairs",
                    f"A gateway trains {self.recipe.name!r} on about {most:,} such pairs at most. "
                    "Use fewer, or train in process and upload the result.",
                )

    def _report(self, fit: Fit, baseline_labels: list[str | None]) -> TrainingReport:
        scores = score_labels(self.labels, fit.cross_validated, self.scheme)
        baseline = (
            score_labels(self.labels, baseline_labels, self.scheme) if baseline_labels else None
        )
        notes = list(fit.notes)
        if baseline and scores.accuracy <= baseline.accuracy:
            notes.append(
                f"This is no better than {self.recipe.baseline!r} on these pairs. "
                "Keep using that, or train on more pairs."
            )
        return TrainingReport(
            pairs=len(self.pairs),
            cross_validated=scores,
            baseline=self.recipe.baseline if baseline else None,
            baseline_scores=baseline,
            notes=notes,
        )

    def _baseline_labels(self, engine: Engine, chunk: Sequence[PairLike]) -> list[str | None]:
        name = self.recipe.baseline
        if not (name and self.scheme and knows(engine.catalog.find(name), self.scheme)):
            return []
        options = JudgeOptions(system=name, scheme=self.scheme, language=self.language)
        results = engine.judge(chunk, options)
        return [result.label if isinstance(result, Verdict) else None for result in results]


def train(
    engine: Engine, pairs: Sequence[PairLike], labels: Sequence[str], **options: Any
) -> TrainedSystem:
    """Train the recipe named by `system`, with the other options of a job."""
    return Training.plan(pairs, labels, build(JobOptions, options)).run(engine)


def check_training_size(pairs: int) -> None:
    if pairs > limits.TRAINING_PAIRS:
        raise InvalidInput(
            "too_many_pairs",
            f"There are {pairs:,} pairs, and training takes {limits.TRAINING_PAIRS:,} at most.",
        )


def _joined(columns: Sequence[Column]) -> Column:
    signature = tuple(dict.fromkeys(entry for column in columns for entry in column.signature))
    arrays = [column.values for column in columns if isinstance(column.values, bytes)]
    if arrays:
        return Column(b"[%b]" % b",".join(array[1:-1] for array in arrays), signature=signature)
    return Column([value for column in columns for value in column.values], signature=signature)


def _scheme_to_learn(
    recipe: Recipe[Any], labels: Sequence[str], asked: Scheme | None
) -> Scheme | None:
    given, wanted = scheme_of(labels), asked or recipe.scheme
    if recipe.scheme and wanted != recipe.scheme:
        raise InvalidInput("unsupported_scheme", f"{recipe.name!r} learns {recipe.scheme} only.")
    # Labels that happen to lack `reverse` are still five-way ones.
    finest: Scheme | None = "five-way" if given == "four-way" else given
    if wanted and (finest is None or fineness(finest) < fineness(wanted)):
        raise InvalidInput(
            "invalid_labels",
            f"Learning {wanted} needs such labels, and these are: "
            f"{', '.join(sorted(set(labels))):.200}.",
        )
    return wanted or given


def _commonest_language(pairs: Sequence[PairLike]) -> str:
    detected = Counter(detect_language(pair.premise, pair.hypothesis) for pair in pairs)
    return detected.most_common(1)[0][0]


def _bad_pair(pair: PairLike, problem: Problem) -> InvalidInput:
    return InvalidInput(problem.code, f"Pair {pair.id} cannot be trained on. {problem.message}")
