"""The cross-encoder's own label."""

from yueni.contracts.inference import Tier
from yueni.stages import needs
from yueni.verdicts import Judgement, Pair, Problem
from yueni_neural.judgements import to_judgements
from yueni_neural.models import infer, load_models


@needs(load_models)
def run(
    pairs: list[Pair], *, tier: Tier = "base", explain: bool = False, urgent: bool = True
) -> list[Judgement | Problem]:
    inferences = infer(pairs, tier=tier, urgent=urgent)
    return to_judgements(pairs, inferences, explain=explain, urgent=urgent)
