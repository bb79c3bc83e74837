"""From what a model says of each window to what it says of the pair."""

from collections.abc import Sequence

from yueni.contracts.inference import Inference
from yueni.labels import ENTAILMENT, NEUTRAL, most_probable
from yueni.verdicts import Problem
from yueni_neural.encoding import Tokens, Window


def distinct_inputs(split: Sequence[list[Window] | Problem]) -> dict[bytes, Tokens]:
    windows = (window for each in split if isinstance(each, list) for window in each)
    return {window.tokens.key: window.tokens for window in windows}


def decide(windows: list[Window] | Problem, found: dict[bytes, Inference]) -> Inference | Problem:
    """Support anywhere is support. Failing that, the window with most to say decides."""

    def weight(window: Window) -> tuple[bool, float]:
        probabilities = found[window.tokens.key].probabilities
        entails = most_probable(probabilities) == ENTAILMENT
        return entails, probabilities[ENTAILMENT] if entails else -probabilities[NEUTRAL]

    if isinstance(windows, Problem):
        return windows
    if len(windows) == 1:
        return found[windows[0].tokens.key]
    best = max(windows, key=weight)
    return found[best.tokens.key].model_copy(update={"window": best.span})
