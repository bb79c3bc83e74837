"""The sentences of some documents, to be looked up by their words, values or meaning."""

import copy
import html
import math
import threading
from array import array
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from yueni.contracts.readings import Excerpt
from yueni.text.normalization import fold_width
from yueni.text.outline import Sentence, ancestors, outline
from yueni.text.spellings import Spellings
from yueni.text.values import identifier_key, spell_dates
from yueni_neural.checkpoints import Floats
from yueni_neural.embedding import embed
from yueni_neural.reader.terms import find_terms, value_term

# What a term counts for in a sentence that stands under it, or only follows it.
_ABOVE, _BEFORE = 0.8, 0.3
MOST_ANCESTORS = 4
# With more sentences than this, which must be very short, neighbours share a vector.
_MOST_VECTORS = 60_000


class Source:
    """Sentences are known by their number, counted through all the documents."""

    def __init__(self, documents: Sequence[str], language: str) -> None:
        self.language = language
        self._documents = documents
        self.sentences: list[Sentence] = []
        self.document_of = array("i")
        for number, document in enumerate(documents):
            first = len(self)
            for start, end, kind, text, parent, cells in outline(document):
                text, parent = (
                    spell_dates(text, language),
                    None if parent is None else first + parent,
                )
                self.sentences.append(Sentence(start, end, kind, text, parent, cells))
                self.document_of.append(number)
        self._index()

    def retold(self, texts: Mapping[int, str]) -> "Source":
        """A source of these sentences alone, in these words. They are numbered afresh."""
        places: dict[int | None, int] = {number: place for place, number in enumerate(texts)}
        other = copy.copy(self)
        other.document_of = array("i", (self.document_of[number] for number in texts))
        other.sentences = [
            self.sentences[number]._replace(
                text=spell_dates(text, self.language),
                parent=places.get(self.sentences[number].parent),
            )
            for number, text in texts.items()
        ]
        other._index()
        return other

    def _index(self) -> None:
        self._holders: dict[str, array[int]] = defaultdict(lambda: array("i"))
        self.spellings = Spellings(self.language)
        for number, sentence in enumerate(self.sentences):
            values = self.spellings.learn(sentence.text)
            for term in {*find_terms(sentence.text), *map(value_term, values)}:
                self._holders[term].append(number)
        parents = [n if s.parent is None else s.parent for n, s in enumerate(self.sentences)]
        self._parents = np.array(parents, np.intp)
        self._vectors: Floats | None = None
        self._runs: list[range] = []
        self._embedding = threading.Lock()

    def __len__(self) -> int:
        return len(self.sentences)

    def __contains__(self, term: str) -> bool:
        return term in self._holders

    def above(self, number: int) -> list[int]:
        return ancestors(self.sentences, number)[-MOST_ANCESTORS:]

    def header(self, number: int) -> int | None:
        """That of a row's table."""
        header = number
        while self.sentences[header].kind == "row" and header > 0:
            header -= 1
        return header if header != number and self.sentences[header].kind == "header_row" else None

    def introduction(self, number: int) -> list[int]:
        """What a reader must see to understand a sentence: its parent, and its table's header."""
        header = self.header(number)
        return [*self.above(number)[-1:], *([] if header is None else [header])]

    def excerpt(self, number: int) -> Excerpt:
        document, (start, end, *_) = self.document_of[number], self.sentences[number]
        text = self._documents[document][start:end]
        return Excerpt(document=document, start=start, end=end, text=text)

    def holders(self, term: str) -> Sequence[int]:
        return self._holders.get(term, ())

    def rarity(self, term: str) -> float:
        return math.log(1 + (len(self) + 10) / (len(self.holders(term)) + 1))

    def credits(self, terms: Mapping[str, float], numbers: NDArray[np.intp]) -> Floats:
        """By term and sentence: its weight and rarity, as far as the sentence holds the term."""
        around = [np.maximum(numbers - 1, 0), numbers]
        for _ in range(MOST_ANCESTORS):
            around.append(self._parents[around[-1]])
        shares = np.array([_BEFORE, 1, *[_ABOVE] * MOST_ANCESTORS], np.float32)[:, None]
        table = np.zeros((len(terms), len(numbers)), np.float32)
        for row, (term, weight) in zip(table, terms.items(), strict=True):
            if term in self:
                held = np.isin(around, self.holders(term))
                row[:] = (held * shares).max(axis=0) * weight * self.rarity(term)
        return table

    @cached_property
    def written(self) -> str:
        """All the text, even links' targets, as `identifier_key` spells it."""
        return identifier_key(fold_width(html.unescape(" ".join(self._documents))))

    def nearest(self, text: str, count: int, *, urgent: bool) -> list[range]:
        """The sentences closest in meaning. The first call embeds them all, which is the cost."""
        step = math.ceil(len(self) / _MOST_VECTORS)
        with self._embedding:
            if self._vectors is None:
                runs: dict[str, range] = {}
                for start in range(0, len(self), step):
                    run = range(start, min(start + step, len(self)))
                    runs.setdefault(" ".join(self.sentences[each].text for each in run), run)
                self._runs = list(runs.values())
                self._vectors = embed(list(runs), self.language, urgent=urgent)
        [vector] = embed([text], self.language, urgent=urgent)
        closest = np.argsort(-(self._vectors @ vector), kind="stable")[:count]
        return [self._runs[run] for run in closest]
