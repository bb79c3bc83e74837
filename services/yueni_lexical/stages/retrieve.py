"""Ranks the sentences of documents for each hypothesis, by BM25."""

from yueni.contracts.retrieval import Query, Retrieved
from yueni_lexical.sentence_index import SentenceIndex


def run(queries: list[Query]) -> list[Retrieved]:
    return [_rank(query) for query in queries]


def _rank(query: Query) -> Retrieved:
    index = SentenceIndex(query.documents, query.hypotheses, context=query.context)
    return Retrieved(candidates=[index.best(each, query.candidates) for each in query.hypotheses])
