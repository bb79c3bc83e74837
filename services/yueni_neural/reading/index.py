"""The sentences of some documents, to be looked up by their words or by their meaning."""

import math
import threading
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yueni.contracts.readings import Excerpt
from yueni.search.passages import refers_back
from yueni.text.blocks import read_row, split_blocks
from yueni.text.sentences import block_sentences
from yueni_neural.checkpoints import Floats
from yueni_neural.embedding import embed
from yueni_neural.reading.terms import find_terms

# What a term counts for in a sentence that only follows it, or stands under it as a heading.
_NEARBY = 0.3
_CANDIDATES_PER_TERM = 24
# With more sentences than this, which must be very short, neighbours share a vector.
_MOST_VECTORS = 60_000


class _Sentence(NamedTuple):
    document: int
    start: int
    end: int
    # The numbers of the sentence before it, and of the heading or table header over it. Where there
    # is none, they are its own.
    before: int
    title: int
    is_row: int


_FIELDS = len(_Sentence._fields)


class Row(NamedTuple):
    # The number of its table's header, and the terms of its first cell and of that cell's column.
    table: int
    name: frozenset[str]
    column: list[str]


class Matches(NamedTuple):
    """The sentences that hold most of a claim's terms, best first."""

    sentences: NDArray[np.intp]
    # By term and sentence: the term's weight, if the sentence holds it.
    weights: Floats
    # Each sentence's sum of them, with some credit for terms just before or over it.
    scores: Floats


class SentenceIndex:
    """Sentences are known by their number, counted through all the documents."""

    def __init__(self, documents: Sequence[str], language: str) -> None:
        self._documents = documents
        self.language = language
        # The fields of each `_Sentence`, end to end: a million objects would take 300 MB.
        self._table = array("i")
        for number in range(len(documents)):
            self._split(number)
        self._postings: dict[str, array[int]] = defaultdict(lambda: array("i"))
        for sentence in range(len(self)):
            for term in set(find_terms(self.text(sentence))):
                self._postings[term].append(sentence)
        self._runs: list[range] = []
        self._vectors: Floats | None = None
        self._embedding = threading.Lock()

    def _split(self, number: int) -> None:
        document, first = self._documents[number], len(self)
        heading = header = None
        for block in split_blocks(document):
            for start, end in block_sentences(document, block):
                own = len(self)
                if block.kind == "heading":
                    heading = own
                if block.kind != "row":
                    header = own if block.kind == "header_row" else None
                title = next(each for each in (header, heading, own) if each is not None)
                is_row = header not in (None, own)
                before = max(own - 1, first)
                self._table.extend(_Sentence(number, start, end, before, title, is_row))

    def __len__(self) -> int:
        return len(self._table) // _FIELDS

    def __contains__(self, term: str) -> bool:
        return term in self._postings

    def _place(self, sentence: int) -> _Sentence:
        return _Sentence(*self._table[sentence * _FIELDS : (sentence + 1) * _FIELDS])

    def excerpt(self, sentence: int) -> Excerpt:
        document, start, end, *_ = self._place(sentence)
        return Excerpt(document=document, start=start, end=end, text=self._source(sentence))

    def _source(self, sentence: int) -> str:
        place = self._place(sentence)
        return self._documents[place.document][place.start : place.end]

    def text(self, sentence: int) -> str:
        """The sentence as the models read it: on one line, and a table's row with its header."""
        place, source = self._place(sentence), self._source(sentence)
        if place.is_row:
            return read_row(self._source(place.title), source)
        return " ".join(source.split())

    def row(self, sentence: int) -> Row | None:
        place = self._place(sentence)
        if not place.is_row:
            return None
        name, column = (
            find_terms(self._source(each).strip("|").partition("|")[0])
            for each in (sentence, place.title)
        )
        return Row(place.title, frozenset(name).difference(column), column)

    def passage(self, sentences: Iterable[int]) -> str:
        texts = map(self.text, sentences)
        return " ".join(text + "." if text[-1].isalnum() else text for text in texts)

    def with_context(self, sentences: Iterable[int]) -> tuple[int, ...]:
        """The sentences in their order, with those that their pronouns point to."""
        chosen = set(sentences)
        for sentence in list(chosen):
            place = self._place(sentence)
            if not place.is_row and refers_back(self.text(sentence)):
                chosen.add(place.before)
        return tuple(sorted(chosen))

    def matches(self, terms: Sequence[str]) -> Matches:
        postings = [np.array(self._postings.get(term, ()), np.intp) for term in terms]
        rarities = [math.log(1 + (len(self) + 10) / (len(holders) + 1)) for holders in postings]
        totals = np.zeros(len(self))
        for holders, rarity in zip(postings, rarities, strict=True):
            totals[holders] += rarity
        best = [
            holders[np.argsort(-totals[holders], kind="stable")[:_CANDIDATES_PER_TERM]]
            for holders in postings
        ]
        found = np.unique(np.concatenate([np.empty(0, np.intp), *best]))
        places = [self._place(sentence) for sentence in found]
        around = np.array([found, [p.before for p in places], [p.title for p in places]], np.intp)
        held = np.zeros((len(terms), *around.shape), np.float32)
        for row, holders, rarity in zip(held, postings, rarities, strict=True):
            row[np.isin(around, holders)] = rarity
        scores = np.maximum(held[:, 0], _NEARBY * held[:, 1:].max(axis=1)).sum(axis=0)
        order = np.lexsort(([place.end - place.start for place in places], -scores))
        return Matches(found[order], held[:, 0, order], scores[order])

    def nearest(self, claim: str, count: int, *, urgent: bool) -> list[tuple[int, ...]]:
        """The sentences closest in meaning. The first call embeds them all, which is the cost."""
        step = math.ceil(len(self) / _MOST_VECTORS)
        with self._embedding:
            if self._vectors is None:
                runs: dict[str, range] = {}
                for start in range(0, len(self), step):
                    run = range(start, min(start + step, len(self)))
                    runs.setdefault(" ".join(map(self.text, run)), run)
                self._runs = list(runs.values())
                self._vectors = embed(list(runs), self.language, urgent=urgent)
        [vector] = embed([claim], self.language, urgent=urgent)
        closest = np.argsort(-(self._vectors @ vector), kind="stable")[:count]
        return [tuple(self._runs[run]) for run in closest]
