"""Finds the sentences that decided, and the words to blame, in the model's looks at a line."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from yueni.contracts.readings import WrongWords
from yueni.labels import CONTRADICTION, NEUTRAL
from yueni_neural.checkpoints import Floats
from yueni_neural.reader.model import Look
from yueni_neural.reader.script import Line
from yueni_neural.reader.source import Source
from yueni_neural.reader.terms import find_terms

_MOST_SENTENCES = 4
_FEWEST_ADDED = 2
# Beside the sentence that drew most attention, those count that drew this share of as much.
_NEARLY = 0.4
# A word is blamed from this logit, or from this far below the worst word's.
_BLAMED, _NEAR_WORST = 0.5, 0.7
# Blamed words with no more tokens than this between them make one stretch.
_GAP = 3


def deciding_sentences(line: Line, looks: Sequence[Look], source: Source) -> list[int]:
    """In their order, each after what it cannot be understood without."""
    drawn: Counter[int] = Counter()
    for look in looks:
        shares = np.stack(list(look.attention.values()))
        # Each token votes, for the sentence that it attended to, as far as it singled that out.
        votes = (shares**2 / np.maximum(shares.sum(axis=0), 1e-9)).sum(axis=1)
        drawn.update(dict(zip(look.attention, votes.tolist(), strict=True)))
    ranked = drawn.most_common(_MOST_SENTENCES)
    chosen = [number for number, votes in ranked if votes >= _NEARLY * ranked[0][1]]
    # Support may be spread, with a part in a sentence that fewer tokens needed.
    for number, _ in ranked:
        held = {term for each in chosen for term in find_terms(source.sentences[each].text)}
        added = set(line.terms).intersection(find_terms(source.sentences[number].text)) - held
        chosen += [number] if len(added) >= _FEWEST_ADDED else []
    # A question decides nothing without its reply.
    chosen += [n + 1 for n in chosen if n + 1 < len(source) and _is_reply(source, n + 1)]
    return sorted({each for number in chosen for each in (*source.introduction(number), number)})


def _is_reply(source: Source, number: int) -> bool:
    before = source.sentences[number - 1]
    return source.sentences[number].parent == number - 1 and before.text.endswith("?")


def mean_words(looks: Sequence[Look]) -> Floats:
    return np.asarray(np.mean([look.words for look in looks], axis=0), np.float32)


def blamed_words(looks: Sequence[Look], line: Line, label: str) -> list[WrongWords]:
    """The worst stretch has the line's own label."""
    wrong, contradicted = mean_words(looks).T
    if not len(wrong):
        return [WrongWords(0, len(line.text), label)]
    blamed = np.flatnonzero(wrong >= min(_BLAMED, wrong.max() - _NEAR_WORST))
    stretch = np.cumsum(np.diff(blamed, prepend=blamed[0]) > _GAP + 1)
    found = []
    for _, members in groupby(zip(stretch, blamed, strict=True), lambda each: each[0]):
        tokens = [token for _, token in members]
        start, end = looks[0].offsets[tokens[0], 0], looks[0].offsets[tokens[-1], 1]
        is_denied = label == CONTRADICTION and contradicted[tokens].mean() > 0
        own = label if wrong.argmax() in tokens else CONTRADICTION if is_denied else NEUTRAL
        found.append(WrongWords(*_whole_words(line, int(start), int(end)), own))
    return found


def _whole_words(line: Line, start: int, end: int) -> tuple[int, int]:
    """Nor is a figure, a time or an address cut."""
    text = line.text

    def joined(place: int) -> bool:
        pair = text[place - 1 : place + 1]
        return len(pair) == 2 and pair.isalnum() and max(pair) < "\u3000"

    while start < end - 1 and text[start].isspace():
        start += 1
    while start > 0 and joined(start):
        start -= 1
    while joined(end):
        end += 1
    for value in line.values:
        if (
            value.kind in ("number", "time", "identifier")
            and value.start < end
            and value.end > start
        ):
            start, end = min(start, value.start), max(end, value.end)
    return start, end
