"""What the bootstrap and the permutation test share."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

RESAMPLES = 10_000
_CELLS_AT_ONCE = 2_000_000


def batch_sizes(width: int) -> Iterator[int]:
    """How many resamples of `width` numbers to draw at a time, so that memory stays bounded."""
    step = max(_CELLS_AT_ONCE // width, 1)
    return (min(step, RESAMPLES - start) for start in range(0, RESAMPLES, step))
