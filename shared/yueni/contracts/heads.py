"""What the heads that the recipe `default` trains are given."""

from pydantic import Field

from yueni.contracts.inference import Inference
from yueni.schema import Model, Request, optional_field
from yueni.verdicts import Span


class Observation(Model):
    """A pair as the cross-encoder saw it."""

    # Hidden states mean nothing to a head that was fitted on another model.
    model: str
    # Of the pair, and then of its converse if both directions were asked for.
    inferences: list[Inference]
    evidence: list[Span] | None = optional_field()


class Cues(Model):
    """What the words of a pair show. Stored weights go by name: a changed cue needs a new one."""

    values: dict[str, float]


class HeadSettings(Request):
    both_directions: bool = Field(
        False,
        description="Also read each pair backwards: a little more accurate, and half as fast. "
        "Four- and five-way labels always do.",
    )
