"""Scores submission files against a corpus, or against its gold standard alone."""

import re
from pathlib import Path

import numpy as np

from yueni.errors import InvalidInput
from yueni.formats.refusals import listed, shown
from yueni.schema import optional_field
from yueni.scoring.bootstrap import RESAMPLES, Array, Estimate, estimate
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
    observed, samples = _resample_f1(gold, [answers for answers, _ in submissions], seed)
    return [
        SubmissionScores(
            **vars(score_answers(gold, answers, subtask, unjudged)),
            run=runs[n][0],
            micro_f1=estimate(observed[n], samples[n]),
            difference=estimate(observed[n] - observed[0], samples[n] - samples[0], test=True)
            if n
            else None,
        )
        for n, (answers, unjudged) in enumerate(submissions)
    ]


def _resample_f1(gold: Answers, runs: list[Answers], seed: int) -> tuple[Array, Array]:
    """Each run's micro F1, and that on resamples of the hypotheses, whose pairs go together."""

    def counts(topic: str, h_id: str, run: Answers) -> tuple[int, int]:
        wanted, given = set(gold[topic][h_id]), set(run[topic].get(h_id, ()))
        return 2 * len(wanted & given), len(wanted) + len(given)

    def f1(weights: Array) -> Array:
        right, total = np.tensordot(weights, table, 1).T
        return np.where(total, right / np.maximum(total, 1), 1)

    table = np.array([[counts(t, h_id, run) for run in runs] for t in gold for h_id in gold[t]])
    random, size = np.random.default_rng(seed), len(table)
    draws = (
        np.bincount(random.integers(size, size=size), minlength=size) for _ in range(RESAMPLES)
    )
    return f1(np.ones(size)), np.stack([f1(draw) for draw in draws], axis=1)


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
