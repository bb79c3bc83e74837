"""An RTE-6 or RTE-7 corpus as a task. Its rows are the candidate pairs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import ceil
from pathlib import Path

from pydantic_core import to_json

from yueni.contracts.jobs import TRAINING_OPTIONS, JobOptions
from yueni.contracts.judging import JudgeOptions
from yueni.contracts.read_options import refuse_all_but_encoding, refuse_options
from yueni.engine import Engine, schemes
from yueni.errors import InvalidInput
from yueni.formats.table_writing import TABLE_TYPES, write_table
from yueni.schema import Model
from yueni.search.passages import Passage, entails, judge_passages
from yueni.search.tac.answers import Answers, Subtask, write_submission
from yueni.search.tac.pairs import CorpusPair, CorpusSettings, candidate_pairs
from yueni.search.tac.reading import read_corpus
from yueni.search.tac.scores import CorpusScores, score_answers
from yueni.tasks import Task, Upload
from yueni.text.language import detect_language
from yueni.verdicts import Unjudged, Verdict

_LANGUAGE_SAMPLE = 100
_PREVAILING_SHARE = 0.9


class CorpusHeader(Model):
    options: JudgeOptions
    subtask: Subtask
    # The ids of each topic's hypotheses. A submission lists even those with no candidate.
    hypotheses: dict[str, list[str]]
    # None for a topic that mixes languages, whose pairs are told apart one by one.
    languages: dict[str, str | None]
    gold: Answers | None


class CorpusVerdict(Verdict):
    topic: str
    h_id: str
    doc_id: str
    s_id: str


Done = Iterable[tuple[CorpusPair, CorpusVerdict | Unjudged]]


class CorpusTask(Task[CorpusHeader, CorpusPair, CorpusVerdict]):
    header_type = CorpusHeader
    row_type = CorpusPair
    result_type = CorpusVerdict
    score_type = CorpusScores
    formats = {"xml": "application/xml", "jsonl": "application/x-ndjson", **TABLE_TYPES}

    def read(
        self, engine: Engine, path: Path, name: str, options: JobOptions
    ) -> Upload[CorpusHeader, CorpusPair]:
        refuse_all_but_encoding(options, "a corpus")
        refuse_options(options, TRAINING_OPTIONS, "judging")
        settings = CorpusSettings.read(options.settings)
        if options.scheme not in (None, "two-way"):
            raise InvalidInput(
                "unsupported_scheme", "A corpus is judged two-way. Leave the scheme out."
            )
        judging = options.judge_options().model_copy(update={"scheme": "two-way"})
        system = engine.catalog.find(judging.system)
        schemes.answer_scheme(system, judging)
        corpus = read_corpus(path, name, settings.subtask, options.encoding)
        pairs = candidate_pairs(engine, corpus, settings)
        header = CorpusHeader(
            options=judging,
            subtask=settings.subtask,
            hypotheses={topic.id: list(topic.hypotheses) for topic in corpus.topics},
            languages={
                topic: options.language or _prevailing_language(list(own))
                for topic, own in groupby(pairs, lambda pair: pair.topic)
            },
            gold=corpus.gold,
        )
        return Upload(header, len(pairs), pairs, system.chunk_pairs)

    def process(
        self, engine: Engine, header: CorpusHeader, rows: Sequence[CorpusPair]
    ) -> list[CorpusVerdict | Unjudged]:
        findings = []
        for language, own in groupby(rows, lambda row: header.languages[row.topic]):
            passages = [Passage(row.hypothesis, row.sentence, row.context) for row in own]
            options = header.options.model_copy(update={"language": language})
            findings += judge_passages(engine, passages, options)
        return [_placed(row, each.verdict) for row, each in zip(rows, findings, strict=True)]

    def export(self, header: CorpusHeader, done: Done, format: str) -> Iterator[bytes]:
        if format == "jsonl":
            return (to_json(result) + b"\n" for _, result in done)
        if format in TABLE_TYPES:
            return write_table(format, _table(done))
        return iter([write_submission(*_sort_out(header, done))])

    def score(self, header: CorpusHeader, done: Done) -> CorpusScores | None:
        if header.gold is None:
            return None
        answers, unjudged = _sort_out(header, done)
        return score_answers(header.gold, answers, header.subtask, unjudged)


def _prevailing_language(pairs: list[CorpusPair]) -> str | None:
    """A topic shows its language more surely than a short pair full of foreign names does."""
    sample = pairs[:: ceil(len(pairs) / _LANGUAGE_SAMPLE)]
    detected = Counter(detect_language(pair.sentence, pair.hypothesis) for pair in sample)
    [(language, count)] = detected.most_common(1)
    return language if count >= _PREVAILING_SHARE * len(sample) else None


def _placed(row: CorpusPair, verdict: Verdict | Unjudged) -> CorpusVerdict | Unjudged:
    if isinstance(verdict, Unjudged):
        return Unjudged(id=row.id, error=verdict.error)
    fields = vars(verdict) | {"id": row.id}
    return CorpusVerdict(topic=row.topic, h_id=row.h_id, doc_id=row.doc_id, s_id=row.s_id, **fields)


def _table(done: Done) -> Iterator[Sequence[object]]:
    yield (*CorpusPair.model_fields, "label", "confidence", "error", "signature")
    for row, result in done:
        if isinstance(result, Unjudged):
            yield (*vars(row).values(), None, None, result.error.message, None)
        else:
            yield (*vars(row).values(), result.label, result.confidence, None, result.signature)


def _sort_out(header: CorpusHeader, done: Done) -> tuple[Answers, Answers]:
    """The sentences that entail, and those with no verdict."""
    answers: Answers = {
        topic: {h_id: [] for h_id in ids} for topic, ids in header.hypotheses.items()
    }
    unjudged: Answers = {topic: defaultdict(list) for topic in answers}
    for row, result in done:
        if isinstance(result, Unjudged):
            unjudged[row.topic][row.h_id].append(row.place)
        elif entails(result):
            answers[row.topic][row.h_id].append(row.place)
    return answers, unjudged
