"""The label schemes, and how a finer one maps onto a coarser one."""

from collections.abc import Iterable, Mapping
from typing import Literal

Scheme = Literal["two-way", "three-way", "four-way", "five-way"]

ENTAILMENT = "entailment"
NO_ENTAILMENT = "no_entailment"
NEUTRAL = "neutral"
CONTRADICTION = "contradiction"

# From coarse to fine.
LABELS: dict[Scheme, tuple[str, ...]] = {
    "two-way": (ENTAILMENT, NO_ENTAILMENT),
    "three-way": (ENTAILMENT, NEUTRAL, CONTRADICTION),
    "four-way": ("forward", "bidirectional", CONTRADICTION, "independence"),
    "five-way": ("forward", "reverse", "bidirectional", CONTRADICTION, "independence"),
}
DIRECTED_SCHEMES: tuple[Scheme, ...] = ("four-way", "five-way")

_AS_THREE_WAY = {
    "forward": ENTAILMENT,
    "bidirectional": ENTAILMENT,
    "reverse": NEUTRAL,
    "independence": NEUTRAL,
}


def fineness(scheme: Scheme) -> int:
    return len(LABELS[scheme])


def scheme_of(labels: Iterable[str]) -> Scheme | None:
    """The coarsest scheme that holds all these labels, or None for a user's own label set."""
    seen = set(labels)
    return next((scheme for scheme, known in LABELS.items() if seen <= set(known)), None)


def coarsen(label: str, scheme: Scheme) -> str:
    """Restate a label of `scheme`, or of a finer one, in `scheme`."""
    if label in LABELS[scheme]:
        return label
    if scheme == "four-way":
        return "independence"
    three_way = _AS_THREE_WAY.get(label, label)
    return three_way if three_way in LABELS[scheme] else NO_ENTAILMENT


def coarsen_probabilities(probabilities: Mapping[str, float], scheme: Scheme) -> dict[str, float]:
    merged = dict.fromkeys(LABELS[scheme], 0.0)
    for label, probability in probabilities.items():
        merged[coarsen(label, scheme)] += probability
    return merged


def three_way(entailed: float, contradicted: float) -> dict[str, float]:
    """Whatever probability is left is neutral."""
    rest = max(0.0, 1 - entailed - contradicted)
    return {ENTAILMENT: entailed, NEUTRAL: rest, CONTRADICTION: contradicted}


def most_probable(probabilities: Mapping[str, float]) -> str:
    return max(probabilities, key=probabilities.__getitem__)
