"""Turns overlap measures into a label, by thresholds that vote."""

from collections.abc import Mapping
from typing import Any

from yueni.contracts.measures import Agreement, Measures, Rules
from yueni.labels import ENTAILMENT, NO_ENTAILMENT
from yueni.verdicts import Judgement


def judge(measures: Measures, rules: Rules, *, explain: bool = False) -> Judgement:
    margins = sorted(
        _margin(value, threshold)
        for name, threshold in rules.thresholds.items()
        if (value := measures.values[name]) is not None
    )
    # The rule that tips the vote sets the strength.
    strength = margins[-votes_needed(rules.agreement, len(margins))] if margins else 0.0
    return Judgement(
        label=ENTAILMENT if strength >= 0.5 else NO_ENTAILMENT,
        strength=strength,
        explanation=explanation(measures, rules.thresholds, agreement=rules.agreement)
        if explain
        else None,
    )


def votes_needed(agreement: Agreement, voters: int) -> int:
    if agreement == "majority":
        return voters // 2 + 1
    return voters if agreement == "all" else 1


def explanation(measures: Measures, thresholds: Mapping[str, float], **more: Any) -> dict[str, Any]:
    """`passed` is None for a measure that has no threshold, or nothing to count."""
    rows = []
    for name, value in measures.values.items():
        threshold = thresholds.get(name)
        passed = None if value is None or threshold is None else value >= threshold
        rows.append({"name": name, "value": value, "threshold": threshold, "passed": passed})
    matches = [match.model_dump() for match in measures.matches or ()]
    return {"measures": rows, "matches": matches, **more}


def _margin(value: float, threshold: float) -> float:
    """The value, stretched so that the threshold lies at 0.5."""
    if value < threshold:
        return value / threshold / 2
    return 1.0 if value == 1 else 0.5 + (value - threshold) / (1 - threshold) / 2
