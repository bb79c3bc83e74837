"""A BM25 index of English and Japanese sentences, in which one can borrow words from the last."""

import logging

import bm25s
import numpy as np
from numpy.typing import NDArray

from yueni.contracts.retrieval import Candidate
from yueni.search.passages import LONGEST_CONTEXT, context_length
from yueni.text.stems import TermFinder

# What a word of the context is worth, beside one of the sentence's own.
_BORROWED_WEIGHT = 0.5
_SHARE_TRIED_IN_CONTEXT = 0.25

Scores = NDArray[np.float32]

# bm25s turns its own debug messages on.
logging.getLogger("bm25s").setLevel(logging.NOTSET)


class SentenceIndex:
    def __init__(self, documents: list[list[str]], hypotheses: list[str], *, context: bool) -> None:
        self._context = context
        self._texts = [sentence for sentences in documents for sentence in sentences]
        self._places = [
            Candidate(document, index, context_length(sentences, index) if context else 0)
            for document, sentences in enumerate(documents)
            for index in range(len(sentences))
        ]
        self._positions = np.array([place.sentence for place in self._places], dtype=int)
        self._contexts = np.array([place.context for place in self._places], dtype=int)
        # Copies of one sentence, with the same context, get the same number.
        numbers: dict[tuple[str, ...], int] = {}
        self._passages = np.array(
            [
                numbers.setdefault(tuple(self._texts[index - place.context : index + 1]), index)
                for index, place in enumerate(self._places)
            ],
            dtype=int,
        )
        self._terms = TermFinder()
        # Terms that no hypothesis has count only towards length, so they share the number 0.
        asked = dict.fromkeys(["", *(term for text in hypotheses for term in self._terms(text))])
        vocabulary = {term: number for number, term in enumerate(asked)}
        numbered = [[vocabulary.get(term, 0) for term in self._terms(text)] for text in self._texts]
        self._bm25 = bm25s.BM25(k1=1.2, csc_backend="scipy")
        self._has_terms = any(numbered)
        if self._has_terms:
            self._bm25.index((numbered, vocabulary), show_progress=False)

    def best(self, hypothesis: str, count: int) -> list[Candidate]:
        """The `count` best for one of the hypotheses, with their copies."""
        own, borrowed = self._score(hypothesis)
        order = np.argsort(-(own + _BORROWED_WEIGHT * borrowed), kind="stable")
        _, firsts = np.unique(self._passages[order], return_index=True)
        chosen = self._passages[order[np.sort(firsts)[:count]]]
        tried: set[tuple[str, ...]] = set()
        candidates = []
        for index in order[np.isin(self._passages[order], chosen)].tolist():
            place = self._places[index]
            # "The firm went bankrupt" needs context too. Trying it costs, so only the best do.
            if borrowed[index] and not place.context:
                passage = tuple(self._texts[index - 1 : index + 1])
                if passage in tried or len(tried) < count * _SHARE_TRIED_IN_CONTEXT:
                    tried.add(passage)
                    place = place._replace(context=1)
            candidates.append(place)
        return candidates

    def _score(self, hypothesis: str) -> tuple[Scores, Scores]:
        """What each sentence scores by its own words, and by those that only its context has."""
        own, borrowed = np.zeros((2, len(self._texts)), dtype=np.float32)
        depends = self._contexts > 0
        reach = np.maximum(self._contexts, self._positions > 0)
        distances = range(1, LONGEST_CONTEXT + 1) if self._context else ()
        readers = {distance: np.flatnonzero(reach >= distance) for distance in distances}
        for term in dict.fromkeys(self._terms(hypothesis) if self._has_terms else ()):
            scores = self._bm25.get_scores([term])
            lent = np.zeros_like(scores)
            for distance, indices in readers.items():
                lent[indices] = np.maximum(lent[indices], scores[indices - distance])
            own += scores
            borrowed += lent * (scores == 0)
            depends |= (scores > 0) & (lent == 0)
        # One that neither refers back nor adds a word merely follows a relevant sentence.
        return own, borrowed * depends
