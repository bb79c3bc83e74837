"""What the words of a pair show that a cross-encoder tends to miss.

Each cue is here because it helped on a data set left out of fitting: see docs/accuracy.md.
"""

import math
from collections.abc import Set

from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler

from yueni.tokens import TokenizedPair, Tokens
from yueni.verdicts import Pair
from yueni.words import LONGEST_WORD

# Enough to take "Italian" for "Italy", and "Qaida" for "Qaeda".
_SAME_NAME = 0.85

_NOUN_TAGS = frozenset({"NOUN", "PROPN"})
_CONTENT_TAGS = _NOUN_TAGS | {"VERB", "ADJ", "ADV", "NUM"}
_LIGHT_WORDS = frozenset(["為る", "有る", "居る", "成る", "事", "物", "無い", "出来る", "行う", "言う", "達", "さん"])
_NEGATIONS = frozenset({"ない", "無い", "ず"})
_VOICES = frozenset({"れる", "られる", "せる", "させる"})
_ROLES = {
    "が": "subject",
    "は": "subject",
    "を": "object",
    "に": "goal",
    "へ": "goal",
    "から": "source",
    "より": "source",
}


def english_cues(pair: Pair, tokens: TokenizedPair) -> dict[str, float]:
    premise, hypothesis = tokens.premise.words, tokens.hypothesis.words
    held = {word for word in premise if len(word) <= LONGEST_WORD}
    names = _capitalised(pair.hypothesis, tokens.hypothesis)
    if len(names) > max(3, 0.7 * len(hypothesis)):  # A title, where capitals say nothing.
        names = []
    missing = [index for index in names if not _is_held(hypothesis, index, held)]
    used = set(hypothesis)
    dropped = [i for i in _capitalised(pair.premise, tokens.premise) if premise[i] not in used]
    return {
        "name_missing": any(missing),
        "name_replaced": not _neighbours(hypothesis, missing).isdisjoint(
            _neighbours(premise, dropped)
        ),
    }


def _capitalised(text: str, tokens: Tokens) -> list[int]:
    return [
        index
        for index, (start, end) in enumerate(zip(tokens.starts, tokens.ends, strict=True))
        if 3 <= end - start <= LONGEST_WORD and text[start:end].istitle()
    ]


def _is_held(words: list[str], index: int, held: Set[str]) -> bool:
    """Whether the premise has this word, a near spelling, or an acronym that it is part of."""
    word = words[index]
    acronyms = (
        "".join(each[0] for each in words[start : start + size])
        for size in (2, 3)
        for start in range(max(0, index - size + 1), min(index, len(words) - size) + 1)
    )
    return (
        word in held
        or not held.isdisjoint(acronyms)
        or process.extractOne(word, held, scorer=JaroWinkler.similarity, score_cutoff=_SAME_NAME)
        is not None
    )


def _neighbours(words: list[str], places: list[int]) -> set[tuple[int, str]]:
    return {
        (side, words[place + side])
        for place in places
        for side in (-1, 1)
        if 0 <= place + side < len(words) and words[place + side] not in ("the", "a", "of", "and")
    }


class _Japanese:
    def __init__(self, tokens: Tokens) -> None:
        self.lemmas, self.tags = tokens.base_forms, tokens.tags or []
        self.content = [
            index
            for index, tag in enumerate(self.tags)
            if tag in _CONTENT_TAGS and self.lemmas[index] not in _LIGHT_WORDS
        ]
        self.words = {self.lemmas[index] for index in self.content}
        self.characters = {each for word in self.words for each in word if not "ぁ" <= each <= "ん"}
        self.negative = not _NEGATIONS.isdisjoint(self.lemmas)
        self.active = _VOICES.isdisjoint(self.lemmas)
        # By noun, the role that its first case particle gives it.
        self.roles: dict[str, str] = {}
        for noun, particle, tag in zip(self.lemmas, self.lemmas[1:], self.tags[1:], strict=False):
            if tag == "ADP" and particle in _ROLES and noun in self.words:
                self.roles.setdefault(noun, _ROLES[particle])


def japanese_cues(tokens: TokenizedPair) -> dict[str, float]:
    premise, hypothesis = _Japanese(tokens.premise), _Japanese(tokens.hypothesis)
    # A word may be split in one text and whole in the other.
    written, words = "".join(tokens.premise.words), tokens.hypothesis.words
    nouns = [
        (hypothesis.lemmas[index], hypothesis.tags[index])
        for index in hypothesis.content
        if hypothesis.tags[index] in _NOUN_TAGS
        and hypothesis.lemmas[index] not in premise.words
        and words[index] not in written
    ]
    return {
        "words_missing": _share_missing(hypothesis.words, premise.words),
        "characters_missing": _share_missing(hypothesis.characters, premise.characters),
        "premise_unused": _share_missing(premise.words, hypothesis.words),
        "nouns_missing": math.log1p(len(nouns)),
        "name_missing": any(tag == "PROPN" for _, tag in nouns),
        "loanword_missing": any("ァ" <= noun[0] <= "ヺ" for noun, _ in nouns),
        "subject_missing": any(hypothesis.roles.get(noun) == "subject" for noun, _ in nouns),
        "negation_differs": premise.negative != hypothesis.negative,
        "roles_swapped": _roles_swapped(premise, hypothesis),
    }


def _share_missing(sought: Set[str], held: Set[str]) -> float:
    return len(sought - held) / max(1, len(sought))


def _roles_swapped(premise: _Japanese, hypothesis: _Japanese) -> bool:
    """Whether two nouns trade roles in one voice, or keep their places as the voice changes."""
    # A new word may be a converse, as "lose" is of "win", which makes the swap right.
    if not hypothesis.words <= premise.words:
        return False
    moves = {
        (premise.roles[noun], role)
        for noun, role in hypothesis.roles.items()
        if noun in premise.roles
    }
    if premise.active == hypothesis.active:
        return any(before != after and (after, before) in moves for before, after in moves)
    agent_moves = {("goal", "object"), ("object", "goal")}
    return ("subject", "subject") in moves and not moves.isdisjoint(agent_moves)
