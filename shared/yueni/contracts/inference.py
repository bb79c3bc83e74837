"""What a cross-encoder says about a pair, before it is made a label."""

import math
from typing import Literal

from yueni.labels import LABELS
from yueni.schema import Model, optional_field

# "large" is a bigger, slower model for English. Other languages have the one model.
Tier = Literal["base", "large"]

LOGIT_LABELS = LABELS["three-way"]
# For `numpy.frombuffer`: hidden states travel as little-endian half floats.
STATE_TYPE = "<f2"


class Inference(Model):
    # In the order of `LOGIT_LABELS`, whatever the model's own.
    logits: tuple[float, float, float]
    # Where the premise took several windows: the one that decided, as offsets into the premise.
    window: tuple[int, int] | None = optional_field()
    # On request: the last layer's first token, and the mean over all tokens of the layer three
    # quarters of the way up (the ninth of twelve).
    first_token: bytes | None = optional_field()
    mean_pooled: bytes | None = optional_field()

    @property
    def probabilities(self) -> dict[str, float]:
        odds = [math.exp(logit - max(self.logits)) for logit in self.logits]
        return {label: each / sum(odds) for label, each in zip(LOGIT_LABELS, odds, strict=True)}
