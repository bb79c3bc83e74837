"""A text as content words and the roles between them, under every syntactic rule at once.

Each edge records the rules that derive it from the surface, so the search need not rewrite trees.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from yueni_proof.numerals import read_numeral
from yueni_proof.operators import NEGATIONS
from yueni_proof.parses import ParsedSentence
from yueni_proof.polarity import read_scopes
from yueni_proof.repairs import read_tree
from yueni_proof.tree import SUBJECTS, Word, conjuncts, vocabulary

SUBJECT, OBJECT, MODIFIER, CLAUSE, IS, OF = "subject", "object", "modifier", "clause", "is", "of"


class Use(NamedTuple):
    """One syntactic rule, applied to the phrase that `word` heads."""

    rule: str
    word: Word


Uses = tuple[Use, ...]


class Edge(NamedTuple):
    governor: Word
    dependent: Word
    # One of the constants above, or a preposition.
    role: str
    uses: Uses = ()


_LONGEST_DETOUR = 4
_FUNCTION_RELATIONS = vocabulary("det predet aux auxpass cc preconj mark case neg expl prt")
_FUNCTION_TAGS = vocabulary("IN TO CC POS MD EX RP WDT WP WP$ WRB")
_ROLES = {
    **dict.fromkeys(("nsubj", "csubj"), SUBJECT),
    **dict.fromkeys(("nsubjpass", "csubjpass", "dobj", "attr", "acomp", "oprd"), OBJECT),
    **dict.fromkeys(("ccomp", "xcomp", "advcl", "parataxis"), CLAUSE),
    **dict.fromkeys(("appos", "title"), IS),
    "dative": "to",
    "poss": OF,
    "region": "in",
}
_RULES = {"nsubjpass": "passive", "poss": "genitive", "appos": "apposition", "title": "title"}


class DependencyGraph:
    def __init__(self, sentences: list[ParsedSentence]) -> None:
        self.words = read_tree(sentences)
        self.scopes = read_scopes(self.words)
        bounds = {each for word in self.words for each in _bound_words(word)}
        self.content = dict.fromkeys(
            word for word in self.words if word not in bounds and _is_content(word)
        )
        edges = [edge for word in self.words for edge in self._attachments(word)]
        edges += [edge for word in self.words if word.is_verb for edge in self._understood(word)]
        self.edges = [edge for edge in edges if edge.governor is not edge.dependent]
        self.edges_at: dict[Word, list[Edge]] = defaultdict(list)
        for edge in self.edges:
            self.edges_at[edge.governor].append(edge)
            self.edges_at[edge.dependent].append(edge)

    def carrier(self, word: Word | None) -> Word | None:
        """The content word that a phrase comes down to: "Rome" for "is in Rome" or its "which"."""
        # A pronoun leads upwards, so a misparsed clause could lead round in a circle.
        for _ in range(_LONGEST_DETOUR):
            if word is None or word in self.content:
                return word
            if word.is_relative_pronoun:
                word = _antecedent(word)
            else:
                word = word.dependent("attr", "acomp", "pobj", "pcomp") or word.dependent("prep")
        return None

    def _governor(self, word: Word | None) -> Word | None:
        """As `carrier`, but what "is in Rome" says is said of its subject."""
        if word and word.lemma == "be" and not word.dependent("attr", "acomp"):
            word = _subject(word) or word.head
        return self.carrier(word)

    def _attachments(self, word: Word) -> Iterator[Edge]:
        if word.is_preposition and word not in self.content:
            return
        slot, uses = _first_conjunct(word)
        if slot.head is None or slot.relation in ("relcl", "acl"):
            return
        if word.is_relative_pronoun:
            uses += _relative_clause(word)
        head: Word | None = slot.head
        role = _ROLES.get(slot.relation, MODIFIER)
        if slot.relation in ("pobj", "pcomp"):
            preposition, more = _first_conjunct(slot.head)
            role, uses = slot.head.lemma, uses + more
            head = next((each for each in preposition.ancestors() if not each.is_preposition), None)
            if preposition.relation == "agent":
                role, uses = SUBJECT, (*uses, Use("passive", head or word))
        elif slot.relation in _RULES:
            anchor = slot.head if slot.relation == "nsubjpass" else slot
            uses += (Use(_RULES[slot.relation], anchor),)
        yield from self._edge(head, word, role, uses)

    def _understood(self, verb: Word) -> Iterator[Edge]:
        """The arguments that a verb takes from outside its own clause."""
        slot, uses = _first_conjunct(verb)
        is_passive = verb.tag != "VBG" and (
            verb.dependent("auxpass", "agent") is not None
            or (verb.tag == "VBN" and not verb.dependent("dobj", "aux") and _is_passive(slot))
        )
        role = OBJECT if is_passive else SUBJECT
        passive = (Use("passive", verb),) if is_passive else ()
        has_subject = verb.dependent(*SUBJECTS) is not None
        if slot.relation in ("relcl", "acl") and slot.head:
            uses += (Use("relative_clause", slot),)
            if not has_subject:
                yield from self._edge(verb, slot.head, role, uses + passive)
            elif not any(each.is_relative_pronoun for each in verb.dependents(*SUBJECTS)):
                role = MODIFIER if verb.dependent("dobj", "nsubjpass") else OBJECT
                yield from self._edge(verb, slot.head, role, uses)
        elif not has_subject and (subject := _subject(verb)):
            uses = uses or (Use("control", verb),)
            yield from self._edge(verb, subject, role, uses + passive)
        following = verb.dependent("conj")
        if following and not verb.dependent("dobj") and following.index - verb.index <= 3:
            for shared in conjuncts(verb)[-1].dependents("dobj"):
                yield from self._edge(verb, shared, OBJECT, (Use("conjunct", verb),))

    def _edge(self, head: Word | None, word: Word, role: str, uses: Uses) -> Iterator[Edge]:
        governor, dependent = self._governor(head), self.carrier(word)
        if not head or not governor or not dependent:
            return
        if head.lemma == "be" and head not in self.content:
            if word.relation == "conj" and role == OBJECT:
                # A further complement is said of the subject, not of the first complement.
                governor, dependent, role = dependent, self.carrier(_subject(head)), SUBJECT
            role = IS if role == SUBJECT else role
        if dependent:
            yield Edge(governor, dependent, role, uses)
            for other in conjuncts(dependent)[1:] if word is not dependent or uses else ():
                if (
                    word.relation != "conj"
                    and other in self.content
                    and role in (SUBJECT, OBJECT, IS)
                ):
                    yield Edge(governor, other, role, (*uses, Use("conjunct", other)))


def _is_content(word: Word) -> bool:
    if word.is_punctuation or word.relation in _FUNCTION_RELATIONS or word.tag in _FUNCTION_TAGS:
        return False
    if word.relation in ("prep", "agent") and word.children:
        return False
    is_copula = word.lemma == "be" and word.dependent("attr", "acomp", "prep") is not None
    return not is_copula and word.lemma not in NEGATIONS


def _bound_words(word: Word) -> Iterator[Word]:
    """The "at least" before a number, which is read with the number."""
    if word.tag == "CD" and (numeral := read_numeral(word)):
        before = word.previous
        while before and before.start >= numeral.start:
            if before.tag != "$":
                yield before
            before = before.previous


def _first_conjunct(word: Word) -> tuple[Word, Uses]:
    if word.relation != "conj":
        return word, ()
    return conjuncts(word)[0], (Use("conjunct", word),)


def _is_passive(verb: Word) -> bool:
    return verb.dependent("auxpass") is not None or not verb.dependent("aux", "nsubj")


def _subject(verb: Word) -> Word | None:
    """A verb's own subject, or else that of the nearest clause above it."""
    for word in (verb, *verb.ancestors()):
        if subject := word.dependent(*SUBJECTS):
            return subject
        if word.relation in ("relcl", "acl"):
            return word.head
        if word.relation == "xcomp" and word.head and (controller := word.head.dependent("dobj")):
            return controller
    return None


def _relative_clause(pronoun: Word) -> Uses:
    clause = next((word for word in pronoun.ancestors() if word.relation == "relcl"), None)
    return (Use("relative_clause", clause),) if clause else ()


def _antecedent(pronoun: Word) -> Word | None:
    return next((use.word.head for use in _relative_clause(pronoun)), None)
