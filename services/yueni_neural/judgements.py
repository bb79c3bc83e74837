"""Makes a model's logits a judgement."""

from yueni.contracts.inference import Inference
from yueni.labels import most_probable
from yueni.stages import Signed
from yueni.verdicts import Judgement, Pair, Problem, Span
from yueni_neural.reasons import with_reasons


def to_judgements(
    pairs: list[Pair], inferences: Signed[Inference | Problem], *, explain: bool, urgent: bool
) -> Signed[Judgement | Problem]:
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
