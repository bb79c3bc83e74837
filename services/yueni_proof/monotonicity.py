"""A phrase may be weakened only in an upward position."""

from collections.abc import Iterator

from yueni_proof.lexical import GENERALISING
from yueni_proof.operators import CONDITION, DOWNWARD, UPWARD
from yueni_proof.polarity import is_aside, is_outside_negation
from yueni_proof.reach import is_name_part
from yueni_proof.rules import Obstacle, ProofStep
from yueni_proof.tree import Word, conjuncts, is_disjunction, vocabulary
from yueni_proof.usage import Usage

_PRIVATIVES = vocabulary("fake false counterfeit forged bogus imaginary fictional alleged non anti")
_PAST_OR_FUTURE = vocabulary("former ex late future prospective")
# These go with the negation or quantifier itself, and restrict nothing.
_OPERATOR_WORDS = vocabulary("few most only ever yet all")
_WHERE = "under negation, a condition or a universal"
_NOT_DROPPED = f"{{p}} cannot be dropped {_WHERE}."


def invalid_weakenings(usage: Usage) -> Iterator[Obstacle]:
    for word in usage.alignment.premise.words:
        complements = word.dependents("attr", "acomp", "prep") if word.lemma == "be" else []
        kept = [usage.alignment.premise.carrier(each) or each for each in complements]
        if targets := usage.yield_of([word, *kept]):
            yield from _weakenings_of(usage, word, targets)


def _weakenings_of(usage: Usage, word: Word, targets: list[Word]) -> Iterator[Obstacle]:
    alignment = usage.alignment
    scope = alignment.premise.scopes[word]
    dropped = [child for child in word.children if _is_dropped(usage, child)]
    for child in dropped:
        if _cancels(child, word, targets):
            yield Obstacle(
                ProofStep("privative", [child], targets), "{p} cancels what it modifies."
            )
        elif _is_ranked(usage, word) and child.relation not in ("conj", "advmod", "poss"):
            text = "{p} cannot be dropped: it says among what the ranking holds."
            yield Obstacle(ProofStep("superlative", child.subtree(), targets), text)
        elif _may_restrict_universal(usage, child):
            yield Obstacle(ProofStep("downward", child.subtree(), targets), _NOT_DROPPED)

    # A phrase that the hypothesis takes out of its downward position has its clause checked
    # as a commitment instead.
    claimed = [alignment.hypothesis.scopes[target] for target in targets]
    if all(each.inner == each.outer == UPWARD for each in claimed) and not scope.quantifier:
        return
    if scope.inner != UPWARD and any(alignment.rules.get(t) in GENERALISING for t in targets):
        yield Obstacle(
            ProofStep("downward", [word], targets), f"{{p}} cannot become {{h}} {_WHERE}."
        )
    needed = [child.subtree() for child in dropped if _must_stay(usage, word, child)]
    if word.relation == "conj" and _needs_every_conjunct(usage, word):
        needed += [[first] for first in conjuncts(word)[:1] if first not in usage.targets]
    for phrase in needed:
        yield Obstacle(ProofStep("downward", phrase, targets), _NOT_DROPPED)


def _is_dropped(usage: Usage, word: Word) -> bool:
    if word in usage.used or is_aside(word) or is_name_part(word):
        return False
    return any(each in usage.alignment.premise.content for each in word.subtree())


def _cancels(modifier: Word, noun: Word, targets: list[Word]) -> bool:
    if modifier.index > noun.index:
        return False
    is_said_now = any(
        each.relation == "attr" and each.head and each.head.tag in ("VBZ", "VBP")
        for each in targets
    )
    return modifier.lemma in _PRIVATIVES or (modifier.lemma in _PAST_OR_FUTURE and is_said_now)


def _is_ranked(usage: Usage, noun: Word) -> bool:
    """The tallest Swedish tower need not be the tallest tower."""
    ranks = [each for each in noun.dependents("amod") if each.tag == "JJS" or each.lemma == "first"]
    return any(
        rank.head and rank.head.relation == "attr" and rank.head.dependent("det")
        for rank in usage.yield_of(ranks)
    )


def _may_restrict_universal(usage: Usage, phrase: Word) -> bool:
    """In "read every book on the list", the parser may give the last phrase to the verb."""
    noun = phrase.previous
    if phrase.relation != "prep" or not noun or noun is phrase.head:
        return False
    scopes = usage.alignment.hypothesis.scopes
    quantifiers = [scopes[target].quantifier for target in usage.yield_of([noun])]
    return any(each and each.noun != UPWARD for each in quantifiers)


def _needs_every_conjunct(usage: Usage, conjunct: Word) -> bool:
    direction = usage.alignment.premise.scopes[conjunct].outer
    return direction != UPWARD and not (
        direction == DOWNWARD and is_disjunction(conjuncts(conjunct))
    )


def _must_stay(usage: Usage, word: Word, child: Word) -> bool:
    scopes = usage.alignment.premise.scopes
    scope = scopes[word]
    if child.relation == "conj":
        return _needs_every_conjunct(usage, child)
    if is_outside_negation(child):
        return scope.outer != UPWARD and CONDITION not in scopes[child].hedges
    if scope.inner == UPWARD or child.text.lower() in _OPERATOR_WORDS:
        return False
    # What holds of all the tall boys holds of some boys.
    determiners = [det.lemma for each in usage.yield_of([word]) for det in each.dependents("det")]
    is_existential = not {"some", "a", "an"}.isdisjoint(determiners)
    return not (is_existential and scope.outer == UPWARD and not scope.negated)
