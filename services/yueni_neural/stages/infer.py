"""The cross-encoder's logits, and on request its hidden states, for heads to read."""

from yueni.contracts.inference import Inference, Tier
from yueni.stages import needs
from yueni.verdicts import Pair, Problem
from yueni_neural.models import infer, load_models


@needs(load_models)
def run(
    pairs: list[Pair],
    *,
    tier: Tier = "base",
    hidden: bool = False,
    exact: bool = False,
    boundary: float = 0.5,
    urgent: bool = True,
) -> list[Inference | Problem]:
    return infer(pairs, tier=tier, hidden=hidden, exact=exact, boundary=boundary, urgent=urgent)
