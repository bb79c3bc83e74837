"""What the two ways to run a model have in common."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from yueni_neural.checkpoints import Floats
from yueni_neural.encoding import Tokens
from yueni_neural.settings import Precision


class Reading(NamedTuple):
    mean_pooled: Floats
    first_token: Floats
    # In the model's own label order.
    logits: Floats


class Backend(Protocol):
    """A model in one precision. Any thread may call it."""

    @property
    def precision(self) -> Precision: ...

    @property
    def batch_tokens(self) -> int:
        """How many tokens make a batch that is worth its overhead."""

    def read(self, batch: Sequence[Tokens], *, all_cores: bool = False) -> list[Reading]:
        """Run on one core, beside other batches; or on all of them, for the soonest answer."""
