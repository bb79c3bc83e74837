"""Sums up what was read about a claim, for the head to weigh."""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from yueni_neural.checkpoints import Floats
from yueni_neural.reading.index import SentenceIndex
from yueni_neural.reading.terms import content_words, find_terms, split_words

# The log-odds beyond which the model is seldom wrong, whatever words are shared.
SURE = 3.0
_NAME = re.compile(r"(?<= )[A-Z]\w+")
# The cosine from which two words are taken to mean the same.
_SYNONYMS = 0.7
# The logarithm of a short claim's number of terms.
_SHORT = 2.0


class View(NamedTuple):
    """Some sentences, and what the model makes of a claim beside them."""

    sentences: tuple[int, ...]
    passage: str
    # Log-odds of entailment against the rest, and of contradiction against neutral.
    support: float
    conflict: float


class Views(NamedTuple):
    cover: View
    # The lone sentence that speaks most for the claim, and the view that speaks most against it.
    single: View
    opposed: View
    # How many there were to choose from.
    tried: int

    @property
    def best(self) -> View:
        return max(self.cover, self.single, key=lambda view: view.support)


def unmatched_words(claim: str, passage: str) -> tuple[list[str], list[str]]:
    """The claim's words that the passage lacks, and if there are any, all of the passage's."""
    offered = content_words(passage)
    lacking = [word for term, word in content_words(claim).items() if term not in offered]
    return lacking, list(offered.values()) if lacking else []


def describe(
    claim: str, index: SentenceIndex, views: Views, vectors: Mapping[str, Floats]
) -> dict[str, float]:
    """`vectors` has those of the unmatched words of the best and the opposed view."""
    cover, single, opposed, tried = views
    terms = set(find_terms(claim))
    absent = {term for term in terms if term not in index}
    names = set(find_terms(" ".join(_NAME.findall(claim))))
    unread = terms.difference(find_terms(views.best.passage))
    length = math.log1p(len(terms)) - _SHORT
    main = {
        "support": views.best.support,
        "cover support": cover.support,
        "sentence support": single.support,
        "terms in cover": _share_held(terms, cover.passage),
        "terms in sentence": _share_held(terms, single.passage),
        "absent terms": math.log1p(len(absent)),
        "copied": _copied(claim, cover.passage),
    }
    return {
        **main,
        # The model overlooks a stray detail in a long claim, so there shared words count for more.
        **{f"{name} by length": value * length for name, value in main.items()},
        "length": length,
        "sure support": max(0.0, views.best.support - SURE),
        "cover conflict": cover.conflict,
        "conflict": opposed.conflict,
        "unread in conflict": _unread_meaning(claim, opposed.passage, vectors),
        "views tried": math.log(tried),
        "terms in conflict": _share_held(terms, opposed.passage),
        "absent names": math.log1p(len(absent & names)),
        "unread numbers": math.log1p(sum(term[0].isdigit() for term in unread)),
        "unread meaning": _unread_meaning(claim, views.best.passage, vectors),
        "mostly copied": max(0.0, main["copied"] - 0.5),
        "cover sentences": math.log(len(cover.sentences)),
    }


def _share_held(terms: set[str], passage: str) -> float:
    return len(terms.intersection(find_terms(passage))) / len(terms) if terms else 0.0


def _unread_meaning(claim: str, passage: str, vectors: Mapping[str, Floats]) -> float:
    """How far the claim's words fall short of having synonyms in the passage, in all."""
    lacking, offered = (
        np.array([vectors[word] for word in words]) for words in unmatched_words(claim, passage)
    )
    closest = (lacking @ offered.T).max(axis=1) if len(offered) else np.zeros(len(lacking))
    return math.log1p(np.maximum(0, _SYNONYMS - closest).sum())


def _copied(claim: str, passage: str) -> float:
    """The share of the claim's runs of three words that the passage has too."""
    own, theirs = (
        set(zip(words, words[1:], words[2:], strict=False))
        for words in map(split_words, (claim, passage))
    )
    return len(own & theirs) / len(own) if own else 0.0
