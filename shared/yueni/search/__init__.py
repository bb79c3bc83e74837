"""Finds the sentences of some documents that entail a hypothesis."""

from typing import TYPE_CHECKING

from pydantic import Field

from yueni import limits
from yueni.contracts.documents import Document, GivenDocument, Located, document_ids
from yueni.contracts.judging import JudgeOptions, SystemOptions
from yueni.contracts.retrieval import Query
from yueni.engine import schemes
from yueni.errors import InvalidInput, TooLarge
from yueni.schema import Body, Model, optional_field
from yueni.search.passages import Passage, entails, judge_passages
from yueni.search.retrieval import retrieve, split_within_limit
from yueni.verdicts import Problem, Span, Unjudged, Verdict

if TYPE_CHECKING:
    from yueni.engine import Engine

MOST_CHARACTERS = 20_000_000
MOST_DOCUMENTS = 100_000
MOST_CANDIDATES = 10_000
# With the readings in context that they bring, these cost less than 100 pairs.
DEFAULT_CANDIDATES = 50


class SearchRequest(Body, SystemOptions):
    documents: list[GivenDocument] = Field(min_length=1, max_length=MOST_DOCUMENTS)
    hypothesis: str = Field(pattern=r"\S", max_length=limits.HYPOTHESIS_CHARACTERS)
    candidates: int = Field(
        DEFAULT_CANDIDATES,
        ge=1,
        le=MOST_CANDIDATES,
        description="How many sentences to judge, taking those closest in words first",
    )


class Match(Located, Span):
    document: str
    confidence: float | None = Field(description="Null for rule systems")
    context: Span | None = optional_field("The text before it, where it entails only with that")


class UnjudgedSentence(Located, Span):
    document: str
    error: Problem


class SearchResult(Model):
    novel: bool = Field(description="Whether no judged sentence entails the hypothesis")
    matches: list[Match] = Field(description="The surest first")
    sentences: int = Field(description="How many the documents hold")
    judged: int = Field(description="How many of them were judged; `candidates` raises it")
    unjudged: list[UnjudgedSentence] = Field(description="Candidates that the system refused")
    system: str
    signatures: list[str] = Field(description="Those of the verdicts behind this result")


def search(engine: "Engine", request: SearchRequest) -> SearchResult:
    options = JudgeOptions(
        system=request.system,
        scheme="two-way",
        language=request.language,
        threshold=request.threshold,
    )
    system = engine.catalog.find(options.system)
    schemes.answer_scheme(system, options)
    texts = _texts_within_limit(request.documents)
    spans, sentences = _split(texts)
    query = Query(
        documents=sentences,
        hypotheses=[request.hypothesis],
        candidates=request.candidates,
        context=True,
    )
    [candidates] = retrieve(engine, query)
    candidates.sort()
    passages = [
        Passage.at(request.hypothesis, sentences[document], index, context)
        for document, index, context in candidates
    ]
    findings = judge_passages(engine, passages, options)

    ids = document_ids(request.documents)
    matches: list[tuple[float, Match]] = []
    unjudged = []
    for (document, index, context), (verdict, in_context) in zip(candidates, findings, strict=True):
        text, own = texts[document], spans[document]
        place = {**vars(Span.of(text, *own[index])), "document": ids[document]}
        place |= request.documents[document].locate(own[index][0])
        if isinstance(verdict, Unjudged):
            unjudged.append(UnjudgedSentence(**place, error=verdict.error))
        elif entails(verdict):
            lead = Span.of(text, own[index - context][0], own[index - 1][1]) if in_context else None
            match = Match(**place, confidence=verdict.confidence, context=lead)
            matches.append((verdict.support, match))
    if unjudged and not matches:
        raise _cannot_call_novel(unjudged)
    verdicts = [each.verdict for each in findings if isinstance(each.verdict, Verdict)]
    return SearchResult(
        novel=not matches,
        matches=[match for _, match in sorted(matches, key=lambda each: -each[0])],
        sentences=sum(map(len, spans)),
        judged=len(verdicts),
        unjudged=unjudged,
        system=system.name,
        signatures=sorted({verdict.signature for verdict in verdicts}),
    )


def _split(texts: list[str]) -> tuple[list[list[tuple[int, int]]], list[list[str]]]:
    """The bounds of each document's sentences, and how they read."""
    # Its parsers take a while to load, and the client imports this module.
    from yueni.search.structured import as_markdown, structured_sentences

    # One line of JSON or HTML may hold any number of sentences, so its Markdown is counted.
    markdown = [as_markdown(text) for text in texts]
    spans = split_within_limit([own or text for own, text in zip(markdown, texts, strict=True)])
    sentences = []
    for number, text in enumerate(texts):
        if markdown[number] is None:
            sentences.append([text[start:end] for start, end in spans[number]])
        else:
            found = structured_sentences(text)
            spans[number] = [(each.start, each.end) for each in found]
            sentences.append([each.text for each in found])
    return spans, sentences


def _texts_within_limit(documents: list[Document]) -> list[str]:
    characters = sum(len(document.text) for document in documents)
    if characters > MOST_CHARACTERS:
        raise TooLarge(
            "documents_too_long",
            f"The documents hold {characters:,} characters; the limit is {MOST_CHARACTERS:,}. "
            "Search them in parts.",
        )
    return [document.text for document in documents]


def _cannot_call_novel(unjudged: list[UnjudgedSentence]) -> InvalidInput:
    first = unjudged[0]
    return InvalidInput(
        first.error.code,
        f"Nothing was found, but {len(unjudged):,} of the sentences could not be judged. "
        f"The first starts at {first.start:,} in document {first.document!r}: "
        f"{first.error.message}",
    )
