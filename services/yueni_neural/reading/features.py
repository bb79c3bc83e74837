"""Sums up what was read about a claim, for the head to weigh."""

import math
import re
from typing import NamedTuple

from yueni_neural.reading.index import SentenceIndex
from yueni_neural.reading.terms import find_terms, split_words

_NAME = re.compile(r"(?<= )[A-Z]\w+")
# The log-odds beyond which the model is seldom wrong, whatever words are shared.
SURE = 3.0


class View(NamedTuple):
    """Some sentences, and what the models make of a claim beside them."""

    sentences: tuple[int, ...]
    passage: str
    # Log-odds of entailment against the rest, and of contradiction against neutral.
    support: float
    conflict: float
    # The cosine of the passage's vector and the claim's.
    similarity: float


def share_held(terms: list[str], passage: str) -> float:
    return len(set(terms).intersection(find_terms(passage))) / len(terms) if terms else 0.0


def describe(
    claim: str, index: SentenceIndex, *, cover: View, single: View, opposed: View
) -> dict[str, float]:
    """`single` is the lone sentence that best supports the claim, and `opposed` least."""
    terms = list(dict.fromkeys(find_terms(claim)))
    absent = {term for term in terms if term not in index}
    names = set(find_terms(" ".join(_NAME.findall(claim))))
    best = max(cover, single, key=lambda view: view.support)
    read = set(find_terms(best.passage))
    return {
        "support": best.support,
        "sure support": max(0.0, best.support - SURE),
        "cover support": cover.support,
        "sentence support": single.support,
        "cover conflict": cover.conflict,
        "sentence conflict": opposed.conflict,
        "similarity": best.similarity,
        "conflict similarity": opposed.similarity,
        "terms in cover": share_held(terms, cover.passage),
        "terms in sentence": share_held(terms, single.passage),
        "terms in conflict": share_held(terms, opposed.passage),
        "absent terms": math.log1p(len(absent)),
        "absent names": math.log1p(len(absent & names)),
        "unread numbers": math.log1p(sum(t[0].isdigit() and t not in read for t in terms)),
        "copied": _copied(claim, cover.passage),
        "cover sentences": math.log(len(cover.sentences)),
        "claim terms": math.log1p(len(terms)),
    }


def _copied(claim: str, passage: str) -> float:
    """The share of the claim's runs of three words that the passage has too."""
    own, theirs = (
        set(zip(words, words[1:], words[2:], strict=False))
        for words in map(split_words, (claim, passage))
    )
    return len(own & theirs) / len(own) if own else 0.0
