"""The pairs of a corpus: each hypothesis with each of its candidate sentences."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import Field, JsonValue, ValidationError

from yueni import limits
from yueni.contracts.retrieval import Query
from yueni.errors import InvalidInput, TooLarge
from yueni.formats.pairs import FilePair
from yueni.labels import ENTAILMENT, NO_ENTAILMENT
from yueni.schema import Model, Request, describe_invalid
from yueni.search.passages import Passage, context_length
from yueni.search.retrieval import retrieve
from yueni.search.tac.answers import Subtask, pairs_by_topic
from yueni.search.tac.markup import Place
from yueni.search.tac.reading import Corpus, Topic, read_corpus

if TYPE_CHECKING:
    from yueni.engine import Engine

MOST_PAIRS = 1_000_000
# Retrieval scores each sentence of a topic for each of its hypotheses.
MOST_COMPARISONS = 50_000_000


class CorpusSettings(Request):
    subtask: Subtask = "main"
    # How many sentences BM25 retrieves for a hypothesis that has none given. TAC's Lucene gave 100.
    candidates: int = Field(100, ge=1)
    # Whether to set the given candidates aside, and retrieve for every hypothesis.
    retrieve: bool = False
    # Whether to judge a sentence that refers back together with those before it.
    context: bool = False

    @classmethod
    def read(cls, values: Mapping[str, JsonValue]) -> "CorpusSettings":
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise InvalidInput(
                "invalid_setting",
                f"{describe_invalid(error.errors())}. "
                f"The settings of a corpus: {', '.join(cls.model_fields)}.",
            ) from None


class CorpusPair(Model):
    topic: str
    h_id: str
    doc_id: str
    s_id: str
    hypothesis: str
    sentence: str
    context: str = ""

    @property
    def id(self) -> str:
        return f"{self.topic}/{self.h_id}/{self.doc_id}/{self.s_id}"

    @property
    def place(self) -> Place:
        return self.doc_id, self.s_id


def candidate_pairs(engine: "Engine", corpus: Corpus, settings: CorpusSettings) -> list[CorpusPair]:
    """In the order of the sentences, so that a batch analyses few distinct texts."""
    _check_size(corpus, settings)
    pairs = []
    characters = 0
    for topic in corpus.topics:
        for pair in _pairs_of(topic, _candidates(engine, topic, settings), settings.context):
            pairs.append(pair)
            characters += len(pair.hypothesis) + len(pair.sentence) + len(pair.context)
            if len(pairs) > MOST_PAIRS or characters > limits.FILE_BYTES:
                raise _too_large(f"{MOST_PAIRS:,} pairs or {limits.FILE_BYTES:,} characters")
    if not pairs:
        raise InvalidInput("invalid_corpus", "The corpus has no sentence <S> to judge.")
    return pairs


def labelled_pairs(
    engine: "Engine",
    path: Path,
    name: str | None = None,
    settings: CorpusSettings | None = None,
    encoding: str | None = None,
    *,
    gold_optional: bool = False,
) -> list[FilePair]:
    """The candidates with their two-way gold labels, to train on."""
    name, settings = name or path.name, settings or CorpusSettings()
    corpus = read_corpus(path, name, settings.subtask, encoding)
    gold = corpus.gold if gold_optional else corpus.require_gold(name, settings.subtask)
    entailing = pairs_by_topic(gold or {})

    def label(pair: CorpusPair) -> str:
        return ENTAILMENT if (pair.h_id, pair.place) in entailing[pair.topic] else NO_ENTAILMENT

    return [
        FilePair(
            id=pair.id,
            premise=pair.sentence,
            hypothesis=pair.hypothesis,
            label=label(pair) if gold else None,
            line=number,
            extra=pair.model_dump(include={"topic", "h_id", "doc_id", "s_id"}),
        )
        for number, pair in enumerate(candidate_pairs(engine, corpus, settings), 1)
    ]


def _to_retrieve(topic: Topic, settings: CorpusSettings) -> list[str]:
    hypotheses = topic.hypotheses.items()
    return [h_id for h_id, each in hypotheses if settings.retrieve or each.candidates is None]


def _check_size(corpus: Corpus, settings: CorpusSettings) -> None:
    sizes = [
        (len(_to_retrieve(topic, settings)), sum(map(len, topic.documents.values())))
        for topic in corpus.topics
    ]
    if (
        sum(queries * min(sentences, settings.candidates) for queries, sentences in sizes)
        > MOST_PAIRS
    ):
        raise _too_large(f"{MOST_PAIRS:,} pairs")
    if sum(queries * sentences for queries, sentences in sizes) > MOST_COMPARISONS:
        raise _too_large(f"{MOST_COMPARISONS:,} for hypotheses times sentences to retrieve from")


def _candidates(engine: "Engine", topic: Topic, settings: CorpusSettings) -> dict[str, list[Place]]:
    candidates = {h_id: each.candidates or [] for h_id, each in topic.hypotheses.items()}
    if wanted := _to_retrieve(topic, settings):
        places = [[(doc_id, s_id) for s_id in own] for doc_id, own in topic.documents.items()]
        query = Query(
            documents=[list(sentences.values()) for sentences in topic.documents.values()],
            hypotheses=[topic.hypotheses[h_id].text for h_id in wanted],
            candidates=settings.candidates,
            context=settings.context,
        )
        for h_id, best in zip(wanted, retrieve(engine, query), strict=True):
            found = (places[each.document][each.sentence] for each in best)
            candidates[h_id] = [
                (doc_id, s_id)
                for doc_id, s_id in found
                if topic.documents[doc_id][s_id] and (doc_id, s_id) != topic.hypotheses[h_id].source
            ]
    return candidates


def _pairs_of(
    topic: Topic, candidates: dict[str, list[Place]], with_context: bool
) -> Iterator[CorpusPair]:
    hypotheses_of: dict[Place, list[str]] = defaultdict(list)
    for h_id, places in candidates.items():
        for place in places:
            hypotheses_of[place].append(h_id)
    for doc_id, document in topic.documents.items():
        sentences = list(document.values())
        for index, s_id in enumerate(document):
            context = context_length(sentences, index) if with_context else 0
            for h_id in hypotheses_of.get((doc_id, s_id), ()):
                passage = Passage.at(topic.hypotheses[h_id].text, sentences, index, context)
                yield CorpusPair(
                    topic=topic.id, h_id=h_id, doc_id=doc_id, s_id=s_id, **passage._asdict()
                )


def _too_large(limit: str) -> TooLarge:
    return TooLarge(
        "corpus_too_large",
        f"The corpus is past the limit of {limit}. Send its topics in parts.",
    )
