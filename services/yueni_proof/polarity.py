"""What a text commits to: which clauses are negated or hedged, and where it may be weakened."""

from dataclasses import dataclass, field
from itertools import islice

from yueni_proof.numerals import read_numeral
from yueni_proof.operators import (
    ATTITUDES,
    CONDITION,
    CONDITIONAL_PHRASE,
    CONDITIONALS,
    CONSEQUENCE,
    DENIALS,
    DOWNWARD,
    FACTIVES,
    IMPLICATIVES,
    MODALS,
    NEGATIONS,
    NEITHER,
    NOT_QUANTIFYING,
    PREVENTIONS,
    QUANTIFIERS,
    QUESTION,
    REPORT,
    SUPPOSITION,
    UNSETTLED,
    UPWARD,
    Quantifier,
)
from yueni_proof.tree import SUBJECTS, Word, conjuncts, is_set_off, vocabulary

_CLAUSES = vocabulary("ccomp xcomp pcomp csubj")
_PREDICATES = vocabulary("acomp attr oprd conj prep")


@dataclass(slots=True)
class Scope:
    """What holds at one word."""

    # The direction of the whole phrase, and of the word itself with its modifiers.
    outer: int = UPWARD
    inner: int = UPWARD
    negated: bool = False
    # Each hedge, with the word that brings it in.
    hedges: dict[str, Word] = field(default_factory=dict)
    quantifier: Quantifier | None = None


def read_scopes(words: list[Word]) -> dict[Word, Scope]:
    scopes = {word: Scope(quantifier=_quantifier(word)) for word in words}
    for root in words:
        if root.head is None:
            for word in root.subtree():
                if word.head:
                    _inherit(word, word.head, scopes)
                _apply_own(word, scopes)
    return scopes


def is_aside(word: Word) -> bool:
    """Whether this phrase adds a fact of its own, which stands whatever its clause says."""
    if word.relation in ("relcl", "acl"):
        return is_set_off(word)
    return word.relation in ("appos", "title", "region", "parataxis")


def is_outside_negation(word: Word) -> bool:
    """Whether this dependent of a verb is a clause that the verb's "not" leaves alone."""
    if word.relation == "advcl":
        return word.dependent("mark", "advmod") is not None or is_set_off(word)
    if word.relation != "conj" or not word.head:
        return False
    contrasts = any(cc.lemma == "but" for cc in word.head.dependents("cc"))
    is_finite = word.tag in ("VBD", "VBZ") and word.head.tag not in ("VBD", "VBN")
    return contrasts or is_finite or word.dependent(*SUBJECTS, "aux", "auxpass") is not None


def _inherit(word: Word, head: Word, scopes: dict[Word, Scope]) -> None:
    scope, above = scopes[word], scopes[head]
    if is_aside(word):
        return
    if word.relation == "conj" and (is_outside_negation(word) or not head.is_verb):
        _inherit_as_conjunct(word, head, scopes)
        return
    outside = word.relation in SUBJECTS or is_outside_negation(word)
    scope.outer = above.outer if outside else above.inner
    if scope.quantifier and not outside and head.is_verb:
        # Its own effect on the verb does not come back to it.
        scope.outer *= scope.quantifier.clause
    is_clause = word.relation in _CLAUSES or (word.relation == "acl" and is_complement(word))
    if is_clause or word.relation in _PREDICATES or (word.relation == "advcl" and not outside):
        scope.negated, scope.hedges = above.negated, dict(above.hedges)

    governor = head.head if head.is_preposition and head.head else head
    # In "it is false that ..." the clause hangs on "is", beside the adjective.
    governor = (governor.lemma == "be" and governor.dependent("acomp", "attr")) or governor
    lemma = governor.lemma
    is_prevented = lemma in PREVENTIONS and (is_clause or word.relation == "dobj")
    if is_prevented or (is_clause and lemma in DENIALS) or _excludes(head):
        scope.outer *= DOWNWARD
        if above.negated and lemma not in ("fail", "forget"):
            scope.hedges[UNSETTLED] = governor
        scope.negated = not scope.negated
    elif is_clause and lemma in FACTIVES and word.relation == "ccomp":
        scope.negated = False
    elif is_clause and (lemma in ATTITUDES or _is_unproven(word, governor)):
        scope.hedges[ATTITUDES.get(lemma, REPORT)] = governor
        if above.negated and word.relation != "xcomp":
            # Who "did not say that it rained" said nothing either way.
            scope.hedges[UNSETTLED] = governor


def _excludes(word: Word) -> bool:
    phrase = f"{word.previous.lemma if word.previous else ''} {word.lemma}"
    return word.lemma == "without" or phrase in ("instead of", "rather than")


def _is_unproven(clause: Word, governor: Word) -> bool:
    """The complement of a verb that is not known to vouch for it."""
    is_governed = governor.is_verb and clause.relation in ("ccomp", "xcomp")
    # The parser also calls the first of two clauses side by side a complement of the second.
    return is_governed and clause.index > governor.index and governor.lemma not in IMPLICATIVES


def is_complement(clause: Word) -> bool:
    """As in "the plan to leave" and "the report that she left"."""
    return clause.dependent("mark") is not None or any(
        aux.tag == "TO" for aux in clause.dependents("aux")
    )


def _inherit_as_conjunct(word: Word, head: Word, scopes: dict[Word, Scope]) -> None:
    """A conjunct stands where the first one does, with operators of its own."""
    scope, first = scopes[word], conjuncts(word)[0]
    scope.outer = scopes[first].outer
    if not word.is_verb:
        scope.negated, scope.hedges = scopes[head].negated, dict(scopes[head].hedges)
        if not word.dependent("det", "nummod", "poss"):
            scope.quantifier = scope.quantifier or scopes[head].quantifier
    else:
        own = {each for each in first.children if each.lemma in MODALS}
        scope.hedges = {
            hedge: source for hedge, source in scopes[first].hedges.items() if source not in own
        }
        if first.relation in _CLAUSES:
            scope.negated = scopes[first].negated != _is_negated(first)


def _apply_own(word: Word, scopes: dict[Word, Scope]) -> None:
    scope = scopes[word]
    if opener := _conditional(word):
        is_question = opener.lemma == "whether"
        scope.hedges[QUESTION if is_question else CONDITION] = opener
        scope.outer *= NEITHER if is_question else DOWNWARD
        scope.negated ^= opener.lemma == "unless"
    scope.inner = scope.outer * (scope.quantifier.noun if scope.quantifier else UPWARD)
    if scope.quantifier and scope.quantifier.name == "any" and scope.outer == DOWNWARD:
        # Under negation, "any" means "a".
        scope.quantifier, scope.inner = None, DOWNWARD
    if _is_negated(word):
        scope.inner *= DOWNWARD
        scope.negated = not scope.negated
    if scope.quantifier and scope.quantifier.negates:
        scope.negated = True
    for child in word.children if word.is_verb else ():
        if child.relation in ("aux", "advmod") and child.lemma in MODALS:
            scope.hedges[_modal_hedge(child, scope)] = child
        elif child.text == "?":
            scope.hedges[QUESTION] = child
        elif _states_condition(child):
            scope.hedges[CONSEQUENCE] = _conditional(child) or child
    if word.is_verb:
        for argument in _arguments(word):
            quantifier = scopes[argument].quantifier
            if quantifier:
                scope.inner *= quantifier.clause
                scope.negated ^= quantifier.negates
            if argument.relation in SUBJECTS and _is_negated(argument):
                scope.inner *= DOWNWARD
                scope.negated = not scope.negated


def _modal_hedge(modal: Word, scope: Scope) -> str:
    if modal.lemma == "could" and scope.negated:
        return SUPPOSITION
    is_counterfactual = modal.lemma == "would" and modal.next and modal.next.lemma == "have"
    return CONSEQUENCE if is_counterfactual else MODALS[modal.lemma]


def _states_condition(dependent: Word) -> bool:
    if dependent.relation not in ("advcl", "advmod", "prep"):
        return False
    if any(word.lemma == "even" for word in dependent.children):
        return False
    opener = _conditional(dependent)
    return opener.lemma != "whether" if opener else _opens_condition(dependent)


def _opens_condition(word: Word) -> bool:
    start = word.previous.start if word.lemma == "long" and word.previous else word.start
    is_phrase = CONDITIONAL_PHRASE.match(word.sentence.text, start) is not None
    return is_phrase or word.text.lower() in CONDITIONALS


def _arguments(verb: Word) -> list[Word]:
    objects = [each for by in verb.dependents("agent") for each in by.dependents("pobj")]
    return verb.dependents(*SUBJECTS, "dobj", "attr", "dative") + objects


def _conditional(clause: Word) -> Word | None:
    for opener in clause.dependents("mark", "advmod"):
        if opener.lemma == "whether" or (not opener.children and _opens_condition(opener)):
            return opener
    if clause.is_verb and clause.relation in ("ccomp", "advcl", "acl", "relcl", "pcomp"):
        for opener in islice(clause.ancestors(), 2):
            if _opens_condition(opener):
                return opener
    # "Had she left, ..." and "Should it rain, ...".
    first = clause.children[0] if clause.head and clause.children else None
    is_inverted = first and first.text.lower() in ("had", "should", "were") and not first.previous
    return first if is_inverted else None


def _is_negated(word: Word) -> bool:
    marks = word.dependents("neg", "advmod", "preconj")
    marks += [each for mark in word.dependents("det", "advmod") for each in mark.dependents("neg")]
    return any(
        (mark.relation == "neg" or mark.lemma in NEGATIONS)
        and not (mark.next and mark.next.lemma in ("only", "just"))
        for mark in marks
    )


def _quantifier(noun: Word) -> Quantifier | None:
    if noun.is_verb or noun.relation in ("det", "predet", "amod", "advmod", "neg", "preconj"):
        return None
    for word in (noun, *noun.dependents("det", "predet", "amod", "advmod", "nummod")):
        name = word.text.lower()
        if word.relation == "nummod" and (numeral := read_numeral(word)):
            name = numeral.bound
        start = word.previous.start if word.previous else word.start
        idiom = NOT_QUANTIFYING.search(word.sentence.text, start, word.end + len(" other"))
        if name in QUANTIFIERS and not (idiom and idiom.start() <= word.start < idiom.end()):
            return QUANTIFIERS[name]
    return None
