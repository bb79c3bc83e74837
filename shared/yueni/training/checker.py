"""Adapts the checker to a user's labelled answers, in process or through the queue."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import mode

from yueni.check import answer_language, read_answers
from yueni.check.answer_files import AnswerFile, FileAnswer
from yueni.check.claims import label_of
from yueni.contracts.checkers import CheckerFit
from yueni.contracts.jobs import JobOptions
from yueni.contracts.read_options import option, refuse_options
from yueni.contracts.readings import Findings
from yueni.engine import Engine
from yueni.errors import InvalidInput
from yueni.formats.answer_runs import AnswerPrediction
from yueni.labels import ENTAILMENT
from yueni.scoring.answers import SUPPORTED, UNSUPPORTED, AnswerComparison, AnswerScores
from yueni.scoring.labels import LabelScores, score_counts
from yueni.stages import Column
from yueni.systems.checker import CHECKER
from yueni.systems.trained import TrainedSystem, TrainingReport
from yueni.training.parts import Part, gather_parts
from yueni.verdicts import Problem

MOST_ANSWERS = 20_000
# One of each label for each fold.
FEWEST_OF_A_LABEL = 5
_CHUNK_ANSWERS = 8
_BASELINE = "default"


def read_labelled_answers(path: Path, name: str, options: JobOptions) -> list[FileAnswer]:
    unused = ("system", "scheme", "threshold", "explain", "settings", "spans_column")
    refuse_options(options, unused, "training the checker")
    file = AnswerFile(path, name, options)
    if file.rows.labelled > MOST_ANSWERS:
        message = f"There are {file.rows.labelled:,} answers, and training takes {MOST_ANSWERS:,}."
        raise InvalidInput("too_many_answers", message)
    answers = [each.model_copy(update={"extra": {}}) for each in file if each.gold is not None]
    _require_both_labels(answers)
    return answers


def train_checker(
    engine: Engine, name: str, answers: Sequence[FileAnswer], options: JobOptions
) -> TrainedSystem:
    """`name` is that of the file."""
    languages = [options.language or answer_language(each) for each in answers]
    language = mode([each for each in languages if each] or ["en"])
    own = [each for each, its in zip(answers, languages, strict=True) if its == language]
    _require_both_labels(own)
    read = partial(_read_part, engine, language)
    chunks = [own[n : n + _CHUNK_ANSWERS] for n in range(0, len(own), _CHUNK_ANSWERS)]
    parts = list(gather_parts(engine.journal, chunks, read(chunks[0]), read, CHECKER))
    found = [each for part in parts for each in part.features.read(Findings)]
    usable = [x for x, each in zip(own, found, strict=True) if isinstance(each, Findings)]
    findings = [each for each in found if isinstance(each, Findings)]
    _require_both_labels(usable)

    columns = [Column(findings), Column([each.gold for each in usable])]
    fitted = engine.call("classification.fit_checker", columns, {"seed": options.seed})
    [fit] = fitted.read(CheckerFit)
    if isinstance(fit, Problem):
        raise InvalidInput(fit.code, fit.message)
    comparison = _compare(name, usable, findings, fit.cross_validated, options.seed)
    signature = (entry for part in parts for entry in part.features.signature)
    return TrainedSystem(
        recipe=CHECKER,
        settings={},
        language=language,
        scheme="three-way",
        labels=[SUPPORTED, UNSUPPORTED],
        fitted_on=list(dict.fromkeys(signature)),
        report=_report(comparison, left_out=len(answers) - len(usable)),
        weights=fit.weights,
    )


def _require_both_labels(answers: Sequence[FileAnswer]) -> None:
    counts = Counter(each.gold for each in answers)
    if min(counts[True], counts[False]) < FEWEST_OF_A_LABEL:
        raise InvalidInput(
            "invalid_labels",
            f"Training needs {FEWEST_OF_A_LABEL} answers of each label that can be checked, and "
            f"has {counts[True]:,} supported and {counts[False]:,} unsupported ones. If the labels "
            f"are in another column, name it with {option('label_column')}.",
        )


def _read_part(engine: Engine, language: str, chunk: Sequence[FileAnswer]) -> Part:
    # With no documents the verdict is fixed, so there is nothing to learn from it.
    wanted = [each for each in chunk if each.documents and not each.failed_formula]
    findings: dict[str, Findings] = {}
    fields: list[str] = []
    for answer, reading in zip(wanted, read_answers(engine, wanted, language), strict=True):
        if not isinstance(reading, Problem):
            bare = [each.model_copy(update={"evidence": []}) for each in reading.findings.each]
            findings[answer.id] = reading.findings.model_copy(update={"each": bare})
            fields += reading.fields
    values = [findings.get(answer.id) for answer in chunk]
    return Part(Column(values, signature=tuple(dict.fromkeys(fields))), [])


def _compare(
    name: str, answers: list[FileAnswer], before: list[Findings], after: list[Findings], seed: int
) -> AnswerComparison:
    from yueni.scoring.answer_comparison import compare_answers

    predictions = zip(map(_prediction, before), map(_prediction, after), strict=True)
    judged = zip(answers, predictions, strict=True)
    return compare_answers(name, [_BASELINE, "this one, cross-validated"], judged, seed)


def _prediction(findings: Findings) -> AnswerPrediction:
    tables = [each.probabilities for each in findings.each if each.is_claim]
    supported = all(label_of(table, None) == ENTAILMENT for table in tables)
    weakest = min((table[ENTAILMENT] for table in tables), default=1.0)
    return AnswerPrediction(supported, findings.score, weakest)


def _report(comparison: AnswerComparison, left_out: int) -> TrainingReport:
    # A trained system is passed around, so it holds none of the user's texts.
    baseline, own = (run.model_copy(update={"mistakes": []}) for run in comparison.runs)
    gain = (own.differences or {})["balanced_accuracy"]
    notes = []
    if left_out:
        notes.append(
            f"Answers left out, for an error, no documents or another language: {left_out:,}"
        )
    if gain.value <= 0 or (gain.p_value or 0) >= 0.05:
        by_chance = ", beyond what chance would explain" if gain.value > 0 else ""
        notes.append(
            f"This is no better than {_BASELINE!r} on these answers{by_chance}. "
            "Keep using that, or train on more answers."
        )
    return TrainingReport(
        pairs=own.labelled,
        cross_validated=_label_scores(own),
        baseline=_BASELINE,
        baseline_scores=_label_scores(baseline),
        comparison=comparison.model_copy(update={"runs": [baseline, own]}),
        notes=notes,
    )


def _label_scores(scores: AnswerScores) -> LabelScores:
    rows = scores.confusion.items()
    return score_counts({(gold, said): n for gold, row in rows for said, n in row.items()}, None)
