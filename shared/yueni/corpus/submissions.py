"""Scores a submission file against a corpus, or against its gold standard alone."""

import re
from pathlib import Path

from yueni.corpus.answers import Answers, Subtask, read_answers, read_submission, topic_key
from yueni.corpus.markup import Markup
from yueni.corpus.reading import is_corpus, read_corpus
from yueni.corpus.scores import CorpusScores, score_answers
from yueni.errors import InvalidInput
from yueni.formats.refusals import listed, shown

_START_BYTES = 4096


def is_corpus_gold(path: Path) -> bool:
    """Whether this is a corpus or its gold standard, and not a file of pairs."""
    if is_corpus(path):
        return True
    with path.open("rb") as file:
        start = file.read(_START_BYTES).replace(b"\0", b"")
    return re.search(rb"(?i)<entailment_corpus\b.*?<topic\b", start, re.DOTALL) is not None


def score_submission(gold_path: Path, run: Path, subtask: Subtask | None = None) -> CorpusScores:
    """Unless it is stated, the subtask is novelty if either name says so."""
    names = f"{gold_path.name} {run.name}".lower()
    subtask = subtask or ("novelty" if "novelty" in names else "main")
    if is_corpus(gold_path):
        corpus = read_corpus(gold_path, gold_path.name, subtask)
        gold = corpus.require_gold(gold_path.name, subtask)
    else:
        gold = read_answers(Markup(gold_path.read_bytes(), gold_path.name))
    answers, unjudged = (
        _aligned(each, gold, run.name) for each in read_submission(run.read_bytes(), run.name)
    )
    return score_answers(gold, answers, subtask, unjudged)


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
