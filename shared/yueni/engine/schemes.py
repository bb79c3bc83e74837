"""Restates a system's judgements in the scheme, and at the threshold, that the caller asked for."""

from yueni.contracts.judging import JudgeOptions
from yueni.contracts.reasons import relabelled
from yueni.errors import InvalidInput
from yueni.labels import (
    CONTRADICTION,
    DIRECTED_SCHEMES,
    ENTAILMENT,
    Scheme,
    coarsen,
    coarsen_probabilities,
    most_probable,
)
from yueni.plans import System, knows
from yueni.verdicts import Judgement

# Five-way data holds far fewer unrelated pairs than the three-way data that models learn from.
_INDEPENDENCE = 0.5


def answer_scheme(system: System, options: JudgeOptions) -> Scheme | None:
    """The scheme that `system` will answer in. Refuses options that it cannot honour."""
    if checker := next((leaf for leaf in system.leaves() if leaf.claims_plans), None):
        raise InvalidInput(
            "invalid_system",
            f"{checker.name!r} was trained to check answers, and serves for that alone.",
        )
    scheme = options.scheme or system.scheme
    if scheme and not knows(system, scheme):
        known = f"{system.scheme} labels" if system.scheme else "labels of its own"
        raise InvalidInput(
            "unsupported_scheme",
            f"The system {system.name!r} gives {known} and cannot answer {scheme}. "
            "Choose another scheme or system.",
        )
    takes_threshold = system.gives_probabilities and scheme in ("two-way", "three-way")
    if options.threshold is not None and not takes_threshold:
        raise InvalidInput(
            "unsupported_threshold",
            f"A threshold needs two- or three-way probabilities, which {system.name!r} "
            "does not give here. Leave the threshold out.",
        )
    return scheme


def needs_both_directions(system: System, scheme: Scheme | None) -> bool:
    return scheme in DIRECTED_SCHEMES and system.scheme == "three-way"


def restate(judgement: Judgement, scheme: Scheme) -> Judgement:
    """Put a judgement of a finer scheme into `scheme`."""
    if not judgement.probabilities:
        return relabelled(judgement, coarsen(judgement.label, scheme))
    return _decide(judgement, coarsen_probabilities(judgement.probabilities, scheme))


def apply_threshold(judgement: Judgement, threshold: float) -> Judgement:
    others = dict(judgement.probabilities or {})
    label = ENTAILMENT if others.pop(ENTAILMENT) >= threshold else most_probable(others)
    return relabelled(judgement, label)


def join_directions(forward: Judgement, backward: Judgement) -> Judgement:
    """Make a five-way judgement from the three-way ones of a pair and of its converse."""
    entails, conflict_ahead = _two_questions(forward)
    entailed, conflict_back = _two_questions(backward)
    # Contradiction is symmetric, so each direction is one opinion on it.
    conflict = (conflict_ahead + conflict_back) / 2
    weights = {
        "forward": (1 - conflict) * entails * (1 - entailed),
        "reverse": (1 - conflict) * (1 - entails) * entailed,
        "bidirectional": (1 - conflict) * entails * entailed,
        CONTRADICTION: conflict,
        "independence": (1 - conflict) * (1 - entails) * (1 - entailed) * _INDEPENDENCE,
    }
    five_way = {label: weight / sum(weights.values()) for label, weight in weights.items()}
    if not forward.probabilities:
        return relabelled(forward, most_probable(five_way))
    return _decide(forward, five_way)


def _two_questions(judgement: Judgement) -> tuple[float, float]:
    """The probabilities of entailment and of contradiction."""
    table = judgement.probabilities or {judgement.label: 1.0}
    return table.get(ENTAILMENT, 0.0), table.get(CONTRADICTION, 0.0)


def _decide(judgement: Judgement, probabilities: dict[str, float]) -> Judgement:
    decided = relabelled(judgement, most_probable(probabilities))
    return decided.model_copy(update={"probabilities": probabilities})
