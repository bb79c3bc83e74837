"""Chooses, by their words, the sentences to put before the model."""

import numpy as np

from yueni.text.blocks import columns
from yueni_neural.reading.index import Matches, SentenceIndex
from yueni_neural.reading.tables import RowRules

# The model judges a few sentences better than many, and faster.
_COVER_SENTENCES = 4
_COVER_COLUMNS = 600
# Between sentences that add the same terms, prefer the one that is about the claim as a whole.
_RELEVANCE = 0.1
_MOST_RIVALS = 3
_RIVAL_SCORE = 0.8


def cover(index: SentenceIndex, matches: Matches, rows: RowRules) -> list[int]:
    """The best sentence, then in turn the one that adds most of the terms still missing."""
    widths = np.array([columns(index.text(sentence)) for sentence in matches.sentences])
    chosen = [0] if len(widths) else []
    sentences = matches.sentences.tolist()
    barred = np.zeros(len(sentences), bool)
    while 0 < len(chosen) < _COVER_SENTENCES:
        missing = ~matches.weights[:, chosen].any(axis=1)
        gains = matches.weights[missing].sum(axis=0)
        if index.row(last := sentences[chosen[-1]]):
            barred |= [rows.clash(last, each) for each in sentences]
        gains[barred | (widths > _COVER_COLUMNS - widths[chosen].sum())] = 0
        if not gains.any():
            break
        chosen.append(int(np.argmax(gains + _RELEVANCE * matches.scores * (gains > 0))))
    return [sentences[each] for each in chosen]


def rivals(index: SentenceIndex, matches: Matches) -> list[int]:
    """The other sentences that match nearly as well as the best, without repeats."""
    close = matches.sentences[matches.scores >= _RIVAL_SCORE * matches.scores.max(initial=0)]
    distinct: dict[str, int] = {}
    for sentence in close.tolist():
        distinct.setdefault(index.passage(index.with_context([sentence])), sentence)
    return list(distinct.values())[1 : 1 + _MOST_RIVALS]
