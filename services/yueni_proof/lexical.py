"""The rules by which one word of the premise can become a word of the hypothesis."""

import re
from collections import defaultdict
from functools import lru_cache

from rapidfuzz.distance import Indel, Prefix

from yueni.resources.lexicons.framenet import load_framenet
from yueni.resources.lexicons.wordnet import PartOfSpeech, Synset, load_wordnet
from yueni_proof.graph import DependencyGraph
from yueni_proof.numerals import implies, read_numeral
from yueni_proof.operators import DOWNWARD
from yueni_proof.tree import Word

SAME = "same"
# These make a word more general, which only an upward position allows.
GENERALISING = frozenset({"hypernym", "verb_entailment", "holonym"})

_PARTS: dict[str, PartOfSpeech] = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
# Rarer senses bring in more wrong matches than right ones.
_SENSES = 2
_HYPERNYM_LINKS = 5
_REMEMBERED = 2**13
_LONGEST_NAME = 6

_INDEFINITE = re.compile("(?:no|any|some)(body|one|thing)")

Form = tuple[str, PartOfSpeech]


class Matcher:
    """Indexes a premise by all that its words can become."""

    def __init__(self, premise: DependencyGraph, *, knowledge: bool) -> None:
        self._premise, self._knowledge = premise, knowledge
        self._spelt: dict[str, list[Word]] = defaultdict(list)
        self._initials: dict[str, list[Word]] = defaultdict(list)
        self._forms: dict[Form, list[Word]] = defaultdict(list)
        self._numerals = {
            word: numeral for word in premise.content if (numeral := read_numeral(word))
        }
        for word in premise.content:
            for spelling in _spellings(word):
                self._spelt[spelling].append(word)
            for initials in _initials(word):
                self._initials[initials].append(word)
            for form in _forms(word) if knowledge else ():
                self._forms[form].append(word)

    def sources(self, target: Word) -> dict[Word, str]:
        """The premise's words that can become `target`, each with the surest rule."""
        if claimed := read_numeral(target):
            return {
                word: SAME if known[:3] == claimed[:3] else "number"
                for word, known in self._numerals.items()
                if implies(known, claimed)
            }
        found: dict[Word, str] = {}

        def offer(words: list[Word], rule: str) -> None:
            for word in words:
                found.setdefault(word, rule)

        for spelling in _spellings(target):
            offer(self._spelt.get(spelling, []), SAME)
        if found:
            return found
        if target.text.isupper():
            offer(self._initials.get(_spellings(target)[0], []), "acronym")
        for initials in _initials(target):
            offer(
                [word for word in self._spelt.get(initials, []) if word.text.isupper()], "acronym"
            )
        for form in _forms(target) if self._knowledge else ():
            for known, words in self._forms.items():
                rule = _relation(known, form)
                if rule == "hyponym":
                    words = [word for word in words if self._premise.scopes[word].inner == DOWNWARD]
                if rule and not (rule == "frame" and target.is_name):
                    offer(words, rule)
        for spelling, words in self._spelt.items():
            if _look_alike(spelling, target.lemma):
                offer(words, "spelling")
        return found


def are_opposed(one: Word, other: Word) -> bool:
    return any(lemma in _antonyms(form) for form in _forms(one) for lemma, _ in _forms(other))


def are_siblings(one: Word, other: Word) -> bool:
    """Whether two words name different kinds of one thing, as "oak" and "elm" do."""
    return any(_kinds(form) & _kinds(second) for form in _forms(one) for second in _forms(other))


def _spellings(word: Word) -> list[str]:
    if indefinite := _INDEFINITE.fullmatch(word.lemma):
        # "Nobody" is "not anybody", and the "not" is compared apart.
        return ["something" if indefinite[1] == "thing" else "someone"]
    return list(dict.fromkeys((word.text.lower().replace(".", ""), word.lemma.replace(".", ""))))


def _look_alike(one: str, other: str) -> bool:
    shorter = min(len(one), len(other))
    if shorter < 4 or one[0] != other[0] or not one.isalpha():
        return False
    return (
        Prefix.similarity(one, other) >= max(5, shorter - 2)
        or Indel.normalized_similarity(one, other) >= 0.85
    )


def _initials(word: Word) -> list[str]:
    """The initials of the run of capitalised words that `word` is in."""
    if not word.text.istitle():
        return []
    run = [word]
    for direction in ("previous", "next"):
        neighbour = getattr(word, direction)
        while neighbour and len(run) < _LONGEST_NAME:
            if neighbour.text.istitle() and neighbour.tag != "DT":
                run.append(neighbour)
            elif neighbour.lemma not in ("of", "for", "and", "-"):
                break
            neighbour = getattr(neighbour, direction)
    letters = "".join(each.text[0] for each in sorted(run, key=lambda each: each.index)).lower()
    return [letters] if len(letters) > 1 else []


def _forms(word: Word) -> list[Form]:
    """The lemma of a word, and the phrases of two words that WordNet knows it to be part of."""
    part = _PARTS.get(word.tag[:2])
    if part is None:
        return []
    phrases: list[Form] = []
    if word.is_verb:
        phrases += [(f"{word.lemma} {each.lemma}", "v") for each in word.dependents("prt", "dobj")]
    elif word.previous and word.previous.head is word:
        phrases.append((f"{word.previous.text.lower()} {word.lemma}", "n"))
    if word.next and word.head is word.next and not word.is_verb:
        phrases.append((f"{word.text.lower()} {word.next.lemma}", "n"))
    return [*(phrase for phrase in phrases if load_wordnet().senses(*phrase)), (word.lemma, part)]


def _relation(known: Form, wanted: Form) -> str | None:
    if rule := _consequences(known).get(wanted[0]):
        return rule
    converse = _consequences(wanted).get(known[0])
    if converse in ("synonym", "derivation"):
        return converse
    if converse == "hypernym":
        return "hyponym"
    is_event = "v" in (known[1], wanted[1])
    if is_event and _frames(known[0]) & _frames(wanted[0]) and wanted[0] not in _antonyms(known):
        return "frame"
    return None


def _senses(form: Form) -> list[Synset]:
    return load_wordnet().synsets(*form)[:_SENSES]


@lru_cache(_REMEMBERED)
def _consequences(form: Form) -> dict[str, str]:
    """Each lemma that WordNet leads to from `form`, with the surest rule."""
    wordnet = load_wordnet()
    senses = _senses(form)
    derived = [
        lemma
        for sense in senses
        for member in wordnet.lemmas(sense)
        for link in ("derivation", "pertainym")
        for lemma, _ in wordnet.linked(member, sense, link)
    ]
    is_place = form[1] == "n" and not any(wordnet.related(each, "hyponym") for each in senses)
    reached = {
        "holonym": wordnet.reachable(senses[:1] if is_place else [], "part_holonym", 2),
        "verb_entailment": {
            **wordnet.reachable(senses, "entailment", 1),
            **wordnet.reachable(senses, "cause", 1),
        },
        "hypernym": wordnet.reachable(senses, "hypernym", _HYPERNYM_LINKS),
    }
    rules = {
        lemma: rule
        for rule, synsets in reached.items()
        for synset in synsets
        for lemma in wordnet.lemmas(synset)
    }
    rules |= dict.fromkeys(derived, "derivation")
    return rules | {lemma: "synonym" for sense in senses for lemma in wordnet.lemmas(sense)}


@lru_cache(_REMEMBERED)
def _antonyms(form: Form) -> set[str]:
    return load_wordnet().linked_lemmas(form[0], "antonym", form[1])


@lru_cache(_REMEMBERED)
def _frames(lemma: str) -> set[str]:
    return load_framenet().frames(lemma)


def _kinds(form: Form) -> set[Synset]:
    return set(load_wordnet().reachable(_senses(form)[:1], "hypernym", 2))
