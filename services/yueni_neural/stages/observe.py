"""Logits and hidden states, with the name of the model that they belong to, for a head to read."""

from yueni.contracts.heads import Observation
from yueni.contracts.inference import Inference
from yueni.stages import Signed, needs
from yueni.verdicts import Pair, Problem, Span
from yueni_neural.models import infer, load_models


@needs(load_models)
def run(
    pairs: list[Pair], *, both_directions: bool = False, urgent: bool = True
) -> list[Observation | Problem]:
    converses = [
        Pair(premise=pair.hypothesis, hypothesis=pair.premise, language=pair.language)
        for pair in pairs
        if both_directions
    ]
    inferences = infer(pairs + converses, hidden=True, urgent=urgent)
    model = str(inferences.fields["model"])
    rows = (
        _observe(pair, model, *inferences[index :: len(pairs)]) for index, pair in enumerate(pairs)
    )
    return Signed(rows, **inferences.fields)


def _observe(
    pair: Pair,
    model: str,
    forward: Inference | Problem,
    backward: Inference | Problem | None = None,
) -> Observation | Problem:
    if isinstance(forward, Problem):
        return forward
    if isinstance(backward, Problem):
        return Problem(
            code="premise_too_long",
            message="This system reads both directions, and the premise is too long to be a "
            "hypothesis. Shorten it.",
        )
    return Observation(
        model=model,
        inferences=[forward, backward] if backward else [forward],
        evidence=[Span.of(pair.premise, *forward.window)] if forward.window else None,
    )
