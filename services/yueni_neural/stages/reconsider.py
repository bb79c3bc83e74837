"""Asks the large model about the pairs that an earlier step was unsure of."""

import math

from yueni.contracts.heads import Cues
from yueni.contracts.inference import LOGIT_LABELS, Inference
from yueni.labels import most_probable
from yueni.stages import Signed, needs
from yueni.verdicts import Judgement, Pair, Problem
from yueni_neural.models import infer, load_models, model_for
from yueni_neural.reasons import with_reasons

# All three were chosen on the RTE development sets. The weights sum to less than one, since the
# models err alike and the large one is surer than it should be.
_SURE = 0.85
_FIRST_WEIGHT, _SECOND_WEIGHT = 0.5, 0.4


@needs(load_models)
def run(
    pairs: list[Pair],
    judgements: list[Judgement],
    cues: list[Cues],
    *,
    explain: bool = False,
    urgent: bool = True,
) -> list[Judgement | Problem]:
    # Whatever the batch holds, it gets the same signature.
    large = model_for(pairs[0].language, "large")
    unsure = [
        index
        for index, each in enumerate(judgements)
        # The large model overlooks a replaced name too, and would overrule the judge that saw it.
        if (each.confidence or 0) < _SURE and not cues[index].values["name_replaced"]
    ]
    opinions = infer([pairs[index] for index in unsure], tier="large", urgent=urgent)
    results = Signed[Judgement | Problem](
        judgements, second_model=large.checkpoint.identity, second_precision=large.precision
    )
    for index, opinion in zip(unsure, opinions, strict=True):
        if not isinstance(opinion, Problem):
            pooled = [_pool(judgements[index], opinion)]
            [results[index]] = (
                with_reasons([pairs[index]], pooled, urgent=urgent) if explain else pooled
            )
    return results


def _pool(first: Judgement, opinion: Inference) -> Judgement:
    before, second = first.probabilities or {}, opinion.probabilities
    pooled = {
        label: math.pow(before[label], _FIRST_WEIGHT) * math.pow(second[label], _SECOND_WEIGHT)
        for label in LOGIT_LABELS
    }
    probabilities = {label: each / sum(pooled.values()) for label, each in pooled.items()}
    explanation = first.explanation
    if explanation and isinstance(features := explanation["features"], dict):
        explanation = {"features": features | {f"large_{k}": p for k, p in second.items()}}
    return Judgement(
        label=most_probable(probabilities),
        probabilities=probabilities,
        evidence=first.evidence,
        explanation=explanation,
    )
