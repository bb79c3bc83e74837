"""Each pair with its premise and hypothesis swapped."""

from yueni import limits
from yueni.verdicts import Pair, Problem

_TOO_LONG = Problem(
    code="premise_too_long",
    message="This system measures both directions, so a premise may have at most "
    f"{limits.HYPOTHESIS_CHARACTERS:,} characters. "
    "Shorten it, or train with both_directions=false.",
)


def run(pairs: list[Pair]) -> list[Pair | Problem]:
    return [
        Pair(premise=pair.hypothesis, hypothesis=pair.premise, language=pair.language)
        if len(pair.premise) <= limits.HYPOTHESIS_CHARACTERS
        else _TOO_LONG
        for pair in pairs
    ]
