"""The cross-encoder's own label."""

from yueni.contracts.inference import Inference, Tier
from yueni.labels import most_probable
from yueni.stages import Signed, needs
from yueni.verdicts import Judgement, Pair, Problem, Span
from yueni_neural.models import infer, load_models
from yueni_neural.reasons import with_reasons


@needs(load_models)
def run(
    pairs: list[Pair], *, tier: Tier = "base", explain: bool = False, urgent: bool = True
) -> list[Judgement | Problem]:
    inferences = infer(pairs, tier=tier, urgent=urgent)
    judgements = [
        each if isinstance(each, Problem) else _judge(pair, each, explain)
        for pair, each in zip(pairs, inferences, strict=True)
    ]
    if explain:
        judgements = with_reasons(pairs, judgements, urgent=urgent)
    return Signed(judgements, **inferences.fields)


def _judge(pair: Pair, inference: Inference, explain: bool) -> Judgement:
    probabilities = inference.probabilities
    logits = zip(probabilities, inference.logits, strict=True)
    return Judgement(
        label=most_probable(probabilities),
        probabilities=probabilities,
        evidence=[Span.of(pair.premise, *inference.window)] if inference.window else None,
        explanation={"features": {f"{label} logit": x for label, x in logits}} if explain else None,
    )
