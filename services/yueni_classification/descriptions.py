"""A pair as the numbers that a head reads."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from yueni.contracts.heads import Cues, Observation
from yueni.contracts.inference import STATE_TYPE
from yueni.schema import Model
from yueni_classification.arrays import Floats

# A state is kept as the nearest of these, finest around zero, where most states lie.
_LEVELS = (np.sinh(np.arange(-128, 128) / 26) / 3).astype(np.float32)
_BORDERS = (_LEVELS[:-1] + _LEVELS[1:]) / 2


def _log_odds(logits: Floats) -> Floats:
    """From three-way logits, the odds of entailment, and of contradiction against neutral."""
    entailment, neutral, contradiction = logits.T
    return np.column_stack(
        [entailment - np.logaddexp(neutral, contradiction), contradiction - neutral]
    )


class Description(Model):
    """Kept small, since training sends those of all its pairs in one message."""

    # The model's `_log_odds`, for each direction.
    odds: list[float]
    cues: dict[str, float]
    # For each direction, the first token's state and then the mean state; a byte for each number.
    states: bytes

    @classmethod
    def of(cls, observation: Observation, cues: Cues) -> Self:
        inferences = observation.inferences
        halves = b"".join(
            state or b"" for each in inferences for state in (each.first_token, each.mean_pooled)
        )
        levels = _BORDERS.searchsorted(np.frombuffer(halves, STATE_TYPE))
        return cls(
            odds=_log_odds(np.array([each.logits for each in inferences])).ravel().tolist(),
            cues=cues.values,
            states=levels.astype(np.uint8).tobytes(),
        )


class Inputs(NamedTuple):
    """Descriptions as arrays, with a row for each pair."""

    odds: Floats
    cues: Floats
    levels: NDArray[np.uint8]

    @classmethod
    def of(cls, rows: Sequence[Description], cues: Sequence[str]) -> Self:
        return cls(
            np.array([row.odds for row in rows]),
            np.array([[row.cues[name] for name in cues] for row in rows]),
            np.frombuffer(b"".join(row.states for row in rows), np.uint8).reshape(len(rows), -1),
        )

    def take(self, rows: NDArray[np.intp]) -> "Inputs":
        return Inputs(self.odds[rows], self.cues[rows], self.levels[rows])

    def values(self) -> NDArray[np.float32]:
        """The odds, the cues and the states, side by side."""
        return np.hstack([self.odds, self.cues, _LEVELS[self.levels]], dtype=np.float32)
