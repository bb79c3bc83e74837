"""Statements that put a value in an interval, and what follows from one about another."""

import random
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from yueni.labels import CONTRADICTION, ENTAILMENT, LABELS, NEUTRAL

_TRIES = 60


class Statement(NamedTuple):
    relation: str
    value: int
    # Only "between" has a second value.
    upper: int = 0

    def shifted(self, by: int) -> "Statement":
        return Statement(self.relation, self.value + by, self.upper + by)

    def interval(self, gap: float, doubt: float) -> tuple[float, float]:
        """A strict bound lies `gap` inside its value, and a disputable one `doubt` inside."""
        value, decade = self.value, self.value // 10 * 10
        return {
            "exactly": (value, value),
            "below": (-inf, value - gap),
            "above": (value + gap, inf),
            "at_most": (-inf, value),
            "at_least": (value, inf),
            "up_to": (-inf, value - doubt),
            "since": (value + doubt, inf),
            "between": (value + doubt, self.upper - doubt),
            "decade": (decade, decade + 9),
        }[self.relation]


def judge(premise: Statement, hypothesis: Statement, step: int) -> str | None:
    """None if the label depends on how a boundary is read, or on values between two steps."""
    labels = {
        _compare(premise.interval(gap, doubt), hypothesis.interval(gap, doubt))
        for gap, doubt in ((0.25, 0), (0.25, 0.25), (step, 0))
    }
    return labels.pop() if len(labels) == 1 else None


def statement(ticks: range, relations: Sequence[str], chance: random.Random) -> Statement:
    """Half are exact, as most statements in real text are."""
    if chance.random() < 0.5:
        return Statement("exactly", chance.choice(ticks))
    relation = chance.choice(relations)
    if relation == "between":
        return Statement(relation, *sorted(chance.sample(ticks, 2)))
    return Statement(relation, chance.choice(ticks[1:-1]))


def draw(
    ticks: range, relations: Sequence[str], chance: random.Random
) -> tuple[Statement, Statement, str]:
    """A premise, a hypothesis and their label. The hypothesis could have had any label."""
    while True:
        hypothesis = statement(ticks, relations, chance)
        premises: dict[str | None, Statement] = {}
        for _ in range(_TRIES):
            premise = statement(ticks, relations, chance)
            premises[judge(premise, hypothesis, ticks.step)] = premise
            if premises.keys() >= set(LABELS["three-way"]):
                label = chance.choice(LABELS["three-way"])
                return premises[label], hypothesis, label


def _compare(known: tuple[float, float], claimed: tuple[float, float]) -> str:
    if claimed[0] <= known[0] and known[1] <= claimed[1]:
        return ENTAILMENT
    return CONTRADICTION if known[1] < claimed[0] or claimed[1] < known[0] else NEUTRAL
