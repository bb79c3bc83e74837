"""Ranks the sentences of documents for each hypothesis, by BM25."""

from yueni.contracts.retrieval import Query, Ranking
from yueni_lexical.sentence_index import SentenceIndex


def run(queries: list[Query]) -> list[Ranking]:
    return [_rank(query) for query in queries]


def _rank(query: Query) -> Ranking:
    index = SentenceIndex(query.documents, query.hypotheses, context=query.context)
    return Ranking(candidates=[index.best(each, query.candidates) for each in query.hypotheses])
