"""The hypothesis may not assert what the premise denies, hedges or offers as one alternative."""

from collections.abc import Iterator

from yueni_proof.operators import (
    BELIEF,
    DOWNWARD,
    INTENTION,
    OBLIGATION,
    POSSIBILITY,
    REPORT,
    SUPPOSITION,
)
from yueni_proof.polarity import is_aside
from yueni_proof.rules import Obstacle, ProofStep
from yueni_proof.tree import SUBJECTS, Word, conjuncts, is_disjunction
from yueni_proof.usage import Usage

_ASSUMABLE = (REPORT, SUPPOSITION)
# A hedge of the premise is kept if the hypothesis has it, or one of these.
_WEAKER = {
    POSSIBILITY: {SUPPOSITION},
    BELIEF: {POSSIBILITY, REPORT},
    INTENTION: {POSSIBILITY, SUPPOSITION},
    OBLIGATION: {POSSIBILITY, SUPPOSITION},
    REPORT: {POSSIBILITY, BELIEF},
    SUPPOSITION: {POSSIBILITY},
}
_STRONGER_QUANTIFIERS = {"most": {"all"}, "all": {"any", "both"}, "any": {"all"}, "few": {"no"}}


def broken_commitments(usage: Usage) -> Iterator[Obstacle]:
    yield from _changed_commitments(usage)
    yield from _chosen_disjuncts(usage)
    yield from _strengthened_quantifiers(usage)


def assumptions(usage: Usage) -> Iterator[ProofStep]:
    sources = [
        source
        for claim, fact in _clause_pairs(usage)
        for hedge, source in _lost_hedges(usage, claim, fact).items()
        if hedge in _ASSUMABLE
    ]
    return (ProofStep("assume", [source]) for source in dict.fromkeys(sources))


def _clause_pairs(usage: Usage) -> Iterator[tuple[Word, Word | None]]:
    """Each predicate of the hypothesis, with the word of the premise that has to vouch for it."""
    for claim in usage.alignment.hypothesis.words:
        is_predicate = claim.is_verb and claim.relation not in ("aux", "auxpass", "amod", "prep")
        if is_predicate or (claim.head is None and claim in usage.sources):
            fact = usage.sources.get(claim) or _clause_between(usage, claim)
            # "Failed to win" is vouched for through "win".
            below = claim.dependent("xcomp", "ccomp")
            if claim in usage.alignment.sources or below not in usage.alignment.sources:
                yield claim, fact


def _clause_between(usage: Usage, claim: Word) -> Word | None:
    """For a copula or an inserted verb: the premise's verb that links its arguments."""
    hypothesis = usage.alignment.hypothesis
    subject = claim.dependent(*SUBJECTS) or (claim.head if claim.relation == "relcl" else None)
    others = claim.dependents("attr", "acomp", "dobj", "prep", "agent")
    start = usage.sources.get(hypothesis.carrier(subject) or claim)
    ends = (usage.sources.get(hypothesis.carrier(other) or claim) for other in others)
    end = next(filter(None, ends), None)
    if not end:
        return None
    stand_ins = usage.alignment.reach.stand_ins(start) if start else {}
    above_start = {word for each in stand_ins for word in (each, *each.ancestors())}
    for word in (end, *end.ancestors()):
        if word.is_verb:
            return word
        if word in above_start and not (word is end and word.relation in ("attr", "acomp")):
            return None
        if is_aside(word):
            return None
    return None


def _lost_hedges(usage: Usage, claim: Word, fact: Word | None) -> dict[str, Word]:
    kept = set(usage.alignment.hypothesis.scopes[claim].hedges)
    # News reports say "plans to" and "will" alike.
    if any(aux.lemma == "will" for aux in claim.dependents("aux")):
        kept.add(INTENTION)
    hedges = usage.alignment.premise.scopes[fact].hedges if fact else {}
    return {
        hedge: source
        for hedge, source in hedges.items()
        if hedge not in kept and not kept & _WEAKER.get(hedge, set())
    }


def _changed_commitments(usage: Usage) -> Iterator[Obstacle]:
    premise, hypothesis = usage.alignment.premise, usage.alignment.hypothesis
    for claim, fact in _clause_pairs(usage):
        is_denied = fact is not None and premise.scopes[fact].negated
        step = ProofStep("negation", [fact] if fact else [], [claim])
        if is_denied and not hypothesis.scopes[claim].negated:
            yield Obstacle(step, "The premise denies {p}, and the hypothesis asserts {h}.")
        elif hypothesis.scopes[claim].negated and not is_denied:
            yield Obstacle(step, "The hypothesis denies {h}, and the premise does not.")
        for hedge, source in _lost_hedges(usage, claim, fact).items():
            if hedge not in _ASSUMABLE:
                step = ProofStep("hedge", [source, fact or source], [claim])
                yield Obstacle(step, f"{{p}} is only {hedge}, so {{h}} does not follow.")


def _chosen_disjuncts(usage: Usage) -> Iterator[Obstacle]:
    premise = usage.alignment.premise
    for first in premise.words:
        if first.relation == "conj" or not first.dependent("conj"):
            continue
        members = conjuncts(first)
        if not is_disjunction(members) or premise.scopes[members[-1]].outer == DOWNWARD:
            continue
        yields = [usage.targets.get(premise.carrier(member) or member, []) for member in members]
        targets = [target for each in yields for target in each]
        is_kept = all(yields) and any(
            is_disjunction(conjuncts(phrase)) for phrase in (targets[0], *targets[0].ancestors())
        )
        if targets and not is_kept:
            text = "{p} offers alternatives, so {h} alone does not follow."
            yield Obstacle(ProofStep("disjunction", members, targets), text)


def _strengthened_quantifiers(usage: Usage) -> Iterator[Obstacle]:
    premise, hypothesis = usage.alignment.premise, usage.alignment.hypothesis
    for claim, fact in usage.sources.items():
        claimed, scope = hypothesis.scopes[claim].quantifier, premise.scopes[fact]
        if claimed is None or claimed.name in ("at most", "exactly"):
            continue
        known = scope.quantifier.name if scope.quantifier else ""
        is_implied = known == claimed.name or known in _STRONGER_QUANTIFIERS.get(claimed.name, ())
        if not is_implied and not (claimed.noun == DOWNWARD == scope.inner):
            text = f"The premise does not say “{claimed.name}” of {{p}}."
            yield Obstacle(ProofStep("quantifier", [fact], [claim]), text)
