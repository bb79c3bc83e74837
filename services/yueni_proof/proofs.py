"""A proof: the steps from premise to hypothesis, their cost, and whatever forbids them."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from yueni.labels import ENTAILMENT, NO_ENTAILMENT
from yueni_proof.clashes import clashes
from yueni_proof.commitments import assumptions, broken_commitments
from yueni_proof.constructions import Construction, find_constructions
from yueni_proof.graph import Use
from yueni_proof.lexical import SAME
from yueni_proof.monotonicity import invalid_weakenings
from yueni_proof.parses import ParsedPair
from yueni_proof.rules import Obstacle, ProofStep, ProofWeights
from yueni_proof.search import align
from yueni_proof.tree import Word, conjuncts
from yueni_proof.usage import Usage

# Costs are stated for a hypothesis of this many content words. The exponent was chosen by
# cross-validation on the RTE development sets.
_USUAL_WORDS, _DISCOUNT = 6, 0.75

_CONSTRUCTION_RULES = {
    "r_modification": "modifier",
    "apposition": "apposition",
    "title": "title",
    "rel_clause": "relative_clause",
    "conjunction": "conjunct",
}


class ProofTally(NamedTuple):
    """All that a verdict takes from a proof."""

    # How much of each kind of step it holds.
    amounts: dict[str, float]
    is_blocked: bool

    def cost(self, weights: ProofWeights) -> float:
        return math.fsum(weights.costs[name] * amount for name, amount in self.amounts.items())

    def probability(self, weights: ProofWeights) -> float:
        # The logistic function, in a form that cannot overflow.
        unblocked = (1 + math.tanh((weights.threshold - self.cost(weights)) / 2)) / 2
        return unblocked * weights.blocked_rate if self.is_blocked else unblocked

    def label(self, weights: ProofWeights) -> str:
        return ENTAILMENT if self.probability(weights) > 0.5 else NO_ENTAILMENT


@dataclass(frozen=True)
class Proof:
    usage: Usage
    steps: list[ProofStep]
    obstacles: list[Obstacle]

    @property
    def scale(self) -> float:
        """What each cost is multiplied by: a step weighs less in a longer hypothesis."""
        return math.pow(
            max(1, len(self.usage.alignment.hypothesis.content)) / _USUAL_WORDS, -_DISCOUNT
        )

    def tally(self) -> ProofTally:
        counts = Counter(step.feature for step in self.steps)
        amounts = {feature: count * self.scale for feature, count in counts.items()}
        return ProofTally(amounts, bool(self.obstacles))


def prove(pair: ParsedPair, costs: Mapping[str, float], *, knowledge: bool) -> Proof:
    usage = Usage(align(pair, costs, knowledge=knowledge))
    steps = [*_syntactic_steps(usage), *assumptions(usage), *_word_steps(usage)]
    for step in usage.alignment.joins:
        # One change of voice serves both the subject and the object.
        if step not in steps and not _comes_with_replacement(usage, step):
            steps.append(step)
    obstacles = [*broken_commitments(usage), *invalid_weakenings(usage)]
    return Proof(usage, steps, [*obstacles, *clashes(usage, steps, knowledge=knowledge)])


def _syntactic_steps(usage: Usage) -> Iterator[ProofStep]:
    """First what the premise sheds, then the rules that rearrange the rest."""
    steps = [_construction_step(construction) for construction in find_constructions(usage)]
    yield from steps
    for use in dict.fromkeys(usage.alignment.uses):
        if not any(step.rule == use.rule and use.word in step.premise for step in steps):
            phrase = _phrase(use)
            yield ProofStep(use.rule, phrase, usage.yield_of(phrase))
    for claim, source in usage.sources.items():
        if claim.head is None and source.relation in ("ccomp", "advcl", "xcomp", "pcomp"):
            yield ProofStep("extraction", source.subtree(without=("mark",)), claim.subtree())


def _construction_step(construction: Construction) -> ProofStep:
    return ProofStep(
        _CONSTRUCTION_RULES[construction.type], construction.words, construction.result
    )


def _phrase(use: Use) -> list[Word]:
    word = use.word
    if use.rule == "conjunct":
        return conjuncts(word)
    if use.rule in ("apposition", "title", "relative_clause", "genitive") and word.head:
        return [word.head, *word.subtree()]
    return [word, *word.dependents("compound", "auxpass")]


def _word_steps(usage: Usage) -> Iterator[ProofStep]:
    alignment = usage.alignment
    for word in alignment.hypothesis.content:
        if word in usage.replaced:
            yield alignment.insertions[word]._replace(
                rule="replace", premise=[usage.replaced[word]]
            )
        elif word in alignment.insertions:
            yield alignment.insertions[word]
        elif alignment.rules[word] != SAME:
            yield ProofStep(alignment.rules[word], [alignment.sources[word]], [word])


def _comes_with_replacement(usage: Usage, step: ProofStep) -> bool:
    """A word that replaces another takes over its edges, so their other ends need not move."""
    if step.rule != "move" or usage.replaced.keys().isdisjoint(step.hypothesis):
        return False
    above, below = map(usage.sources.get, step.hypothesis)
    return above is not None and below in usage.alignment.reach.edges_from(above)
