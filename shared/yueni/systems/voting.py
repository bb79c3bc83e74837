"""Combines the judgements of several systems into one."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from yueni.errors import InvalidInput
from yueni.labels import ENTAILMENT, Scheme, fineness, most_probable
from yueni.plans import Rule, System
from yueni.verdicts import Judgement, Vote


def combination(name: str, rule: Rule, members: Sequence[System], description: str = "") -> System:
    schemes: list[Scheme] = ["three-way"]
    for member in members:
        if member.scheme is None:
            raise InvalidInput(
                "invalid_system", f"{member.name!r} has labels of its own, so it cannot vote."
            )
        if rule == "mean" and not member.gives_probabilities:
            raise InvalidInput(
                "invalid_system",
                f"{member.name!r} gives no probabilities to average. Use all:, any: or majority:.",
            )
        schemes.append(member.scheme)
    return System(
        name,
        description,
        min(schemes, key=fineness),
        members=tuple(members),
        rule=rule,
        gives_probabilities=rule == "mean",
        chunk_pairs=min(member.chunk_pairs for member in members),
    )


def combine(system: System, judgements: Sequence[Judgement]) -> Judgement:
    """Join one judgement from each member, all in the combination's scheme."""
    votes = [
        Vote(
            system=member.name,
            label=judgement.label,
            confidence=judgement.confidence,
            probabilities=judgement.probabilities,
            explanation=judgement.explanation,
        )
        for member, judgement in zip(system.members, judgements, strict=True)
    ]
    evidence = next((each.evidence for each in judgements if each.evidence), None)
    if system.rule == "mean":
        tables = [judgement.probabilities or {} for judgement in judgements]
        mean = {label: fmean(table[label] for table in tables) for label in tables[0]}
        return Judgement(
            label=most_probable(mean), probabilities=mean, votes=votes, evidence=evidence
        )

    needed = {"all": len(votes), "any": 1}.get(system.rule or "", len(votes) // 2 + 1)
    against = Counter(vote.label for vote in votes if vote.label != ENTAILMENT)
    entailed = len(votes) - against.total() >= needed
    # The member that tips the vote sets its strength.
    strength = sorted((judgement.support for judgement in judgements), reverse=True)[needed - 1]
    label = ENTAILMENT if entailed else against.most_common(1)[0][0]
    return Judgement(label=label, strength=strength, votes=votes, evidence=evidence)
