"""Scores submission files against a corpus, or against its gold standard alone."""

import re
from pathlib import Path

import numpy as np

from yueni.errors import InvalidInput
from yueni.formats.refusals import listed, shown
from yueni.schema import optional_field
from yueni.scoring.bootstrap import estimate
from yueni.scoring.estimates import Estimate
from yueni.scoring.sampling import RESAMPLES, Array
from yueni.scoring.significance import p_value
from yueni.search.tac.answers import Answers, Subtask, read_answers, read_submission, topic_key
from yueni.search.tac.markup import Markup
from yueni.search.tac.reading import is_corpus, read_corpus
from yueni.search.tac.scores import CorpusScores, score_answers

_START_BYTES = 4096


class SubmissionScores(CorpusScores):
    run: str
    micro_f1: Estimate
    difference: Estimate | None = optional_field("Its micro F1 less that of the first run")


def is_corpus_gold(path: Path) -> bool:
    """Whether this is a corpus or its gold standard, and not a file of pairs."""
    if is_corpus(path):
        return True
    with path.open("rb") as file:
        start = file.read(_START_BYTES).replace(b"\0", b"")
    return re.search(rb"(?i)<entailment_corpus\b.*?<topic\b", start, re.DOTALL) is not None


def score_submissions(
    gold_path: Path, runs: list[tuple[str, Path]], subtask: Subtask | None = None, seed: int = 0
) -> list[SubmissionScores]:
    """Score named runs. Unless it is stated, the subtask is novelty if a file's name says so."""
    names = [gold_path.name, *(path.name for _, path in runs)]
    subtask = subtask or ("novelty" if "novelty" in " ".join(names).lower() else "main")
    if is_corpus(gold_path):
        gold = read_corpus(gold_path, gold_path.name, subtask).require_gold(gold_path.name, subtask)
    else:
        gold = read_answers(Markup(gold_path.read_bytes(), gold_path.name))
    submissions = [
        [_aligned(part, gold, name) for part in read_submission(path.read_bytes(), name)]
        for name, path in runs
    ]
    tallies = np.array([_tallies(gold, answers) for answers, _ in submissions])
    observed, samples = _f1(tallies.sum(axis=1)), _resample_f1(tallies, seed)

    def against_first(n: int) -> Estimate:
        chance = p_value(tallies[0], tallies[n], np.ones(tallies.shape[1]), _f1, seed)
        return estimate(observed[n] - observed[0], samples[n] - samples[0], chance)

    return [
        SubmissionScores(
            **vars(score_answers(gold, answers, subtask, unjudged)),
            run=runs[n][0],
            micro_f1=estimate(observed[n], samples[n]),
            difference=against_first(n) if n else None,
        )
        for n, (answers, unjudged) in enumerate(submissions)
    ]


def _tallies(gold: Answers, run: Answers) -> list[tuple[float, float]]:
    """For each hypothesis, whose pairs go together, its part above and below the line of F1."""
    sets = (
        (set(wanted), set(run[topic].get(h_id, ())))
        for topic, hypotheses in gold.items()
        for h_id, wanted in hypotheses.items()
    )
    return [(2.0 * len(wanted & given), len(wanted) + len(given)) for wanted, given in sets]


def _f1(sums: Array) -> Array:
    return np.where(sums[..., 1], sums[..., 0] / np.maximum(sums[..., 1], 1), 1)


def _resample_f1(tallies: Array, seed: int) -> Array:
    """Each run's micro F1 on resamples of the hypotheses."""
    random, size = np.random.default_rng(seed), tallies.shape[1]
    draws = (
        np.bincount(random.integers(size, size=size), minlength=size) for _ in range(RESAMPLES)
    )
    return np.stack([_f1(draw @ tallies) for draw in draws], axis=1)


def _aligned(answers: Answers, gold: Answers, name: str) -> Answers:
    """The answers under the gold standard's spelling of each topic, which must be the same ones."""
    spellings = {topic_key(topic): topic for topic in gold}
    aligned = {spellings.get(topic_key(topic), topic): own for topic, own in answers.items()}
    if aligned.keys() != gold.keys():
        raise _mismatch(name, f"topics {listed(list(answers))}", listed(list(gold)))
    for topic, hypotheses in aligned.items():
        if unknown := [h_id for h_id in hypotheses if h_id not in gold[topic]]:
            found = f"in topic {shown(topic)} the hypotheses {listed(unknown)}"
            raise _mismatch(name, found, listed(list(gold[topic])))
    return aligned


def _mismatch(name: str, found: str, expected: str) -> InvalidInput:
    return InvalidInput(
        "run_mismatch",
        f"{name} has {found}, but the gold standard has {expected}. "
        "Check that both are of the same corpus and subtask.",
    )
