"""What a Japanese hypothesis adds, negates or puts in another role."""

import math
from collections.abc import Set

from yueni.contracts.tokens import TokenizedPair
from yueni.text.words import Tokens
from yueni_lexical.regions import REGIONS

_NOUN_TAGS = frozenset({"NOUN", "PROPN"})
_CONTENT_TAGS = _NOUN_TAGS | {"VERB", "ADJ", "ADV", "NUM"}
_LIGHT_WORDS = frozenset(
    ["為る", "有る", "居る", "成る", "事", "物", "無い", "出来る", "行う", "言う", "達", "さん"]
)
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


class _Side:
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
    premise, hypothesis = _Side(tokens.premise), _Side(tokens.hypothesis)
    # A word may be split in one text and whole in the other.
    written, words = "".join(tokens.premise.words), tokens.hypothesis.words
    nouns = [
        (hypothesis.lemmas[index], hypothesis.tags[index])
        for index in hypothesis.content
        if hypothesis.tags[index] in _NOUN_TAGS
        and hypothesis.lemmas[index] not in premise.words
        and words[index] not in written
        and words[index] not in REGIONS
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


def _roles_swapped(premise: _Side, hypothesis: _Side) -> bool:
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
