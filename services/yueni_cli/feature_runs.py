"""The work of `yueni features` and `yueni ablate`, which run in this process."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mode

from yueni.contracts.features import Features, FeatureSettings
from yueni.contracts.jobs import JobOptions
from yueni.engine import Engine
from yueni.errors import InvalidInput
from yueni.formats.datasets import locate
from yueni.formats.files import write_whole
from yueni.formats.pairs import FilePair
from yueni.formats.reading import PairFile, read_pairs
from yueni.labels import LABELS, Scheme
from yueni.schema import build
from yueni.search.tac.pairs import labelled_pairs
from yueni.search.tac.reading import is_corpus
from yueni.systems.dmirg import RECIPES
from yueni.systems.features import feature_plan
from yueni.text.language import detect_language
from yueni.training import Training
from yueni.training.feature_export import Described, ExportFormat, FeatureTable, describe_pairs
from yueni.verdicts import Problem
from yueni_classification.ablation import AblationRun, Examples, Unit, ablate
from yueni_cli.output import note, print_data


@dataclass(frozen=True)
class _Source:
    """A file of pairs or a corpus."""

    pairs: PairFile | list[FilePair]
    scheme: Scheme | None
    labels: Sequence[str]
    # Extra columns that identify a pair, and the one that names its topic.
    identifiers: Sequence[str]
    topic: str | None

    @classmethod
    def open(cls, given: Path, options: JobOptions) -> "_Source":
        path = locate(given)
        if is_corpus(path):
            pairs = labelled_pairs(Engine(), path, encoding=options.encoding, gold_optional=True)
            labels = LABELS["two-way"] if pairs[0].label else ()
            return cls(pairs, "two-way", labels, list(pairs[0].extra or ()), "topic")
        file = read_pairs(path, options, own_labels=True)
        layout = file.layout
        # All of a scheme's labels, so that WEKA finds a training and a test file compatible.
        known = LABELS[file.scheme] if file.scheme and layout.is_labelled else ()
        topic = layout.column_names.get("category")
        return cls(file, file.scheme, known or sorted(layout.spelling), (), topic)


def export_features(
    path: Path, options: JobOptions, output: Path | None, format: ExportFormat
) -> int:
    """Write the table, and give the number of pairs whose features are left empty."""
    settings = build(FeatureSettings, options.settings)
    source = _Source.open(path, options)
    language = options.language or mode(
        detect_language(pair.premise, pair.hypothesis) for pair in source.pairs
    )
    plan = feature_plan(settings, language, source.scheme)
    if plan is None:
        raise InvalidInput(
            "unsupported_language",
            f"These pairs are in {language!r}, which has the group `ngrams` only.",
        )
    failures = 0

    def described() -> Iterator[Described]:
        nonlocal failures
        for pair, found in describe_pairs(Engine(), plan, source.pairs, language):
            if isinstance(found, Problem):
                failures += 1
                note(f"Pair {pair.id} has no features. {found.message}")
            yield pair, found

    names = settings.names(language, source.scheme)
    table = FeatureTable(source.identifiers, names, source.labels)
    lines = table.lines(described(), format)
    if output:
        write_whole(output, lines)
    else:
        print_data(lines)
    return failures


def run_ablation(
    path: Path, test_path: Path | None, systems: Sequence[str], unit: Unit, options: JobOptions
) -> Iterator[AblationRun]:
    recipes = {recipe.name: recipe for recipe in RECIPES}
    if unknown := [system for system in systems if system not in recipes]:
        raise InvalidInput(
            "unknown_system",
            f"{unknown[0]!r} has no features to leave out. Choose from: {', '.join(recipes)}.",
        )
    settings = {system: recipes[system].read_settings(options.settings) for system in systems}
    # The systems differ in their classifiers only, so the first one's features serve all.
    options = options.model_copy(update={"system": systems[0]})
    training, train = _examples(path, options)
    alike = options.model_copy(update={"scheme": training.scheme, "language": training.language})
    test = _examples(test_path, alike)[1] if test_path else None
    for system in settings:
        note(f"Training {system}")
        yield from ablate(system, settings[system], options.seed, unit, train, test)


def _examples(path: Path, options: JobOptions) -> tuple[Training, Examples]:
    source = _Source.open(path, options)
    pairs = [pair for pair in source.pairs if pair.label]
    training = Training.plan(pairs, [pair.label or "" for pair in pairs], options)
    rows = [row for row in training.describe(Engine()).read(Features) if isinstance(row, Features)]
    topics = None
    if source.topic:
        topics = [str((pair.extra or {}).get(source.topic, "")) for pair in pairs]
    return training, Examples(rows, training.labels, topics)
