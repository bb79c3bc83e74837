"""What fine-tuning adds to a model, and where."""

from pathlib import Path

import numpy as np

from yueni_neural.architecture import Architecture
from yueni_neural.calibration import PRODUCTS as _PRODUCTS
from yueni_neural.encoding import Integers
from yueni_neural.reader.layout import Layout

PRODUCTS = tuple(_PRODUCTS)
# Counted from 0. The layers below have no adapters, which shortens training's backward pass.
FIRST_LAYER = 3
# The layers whose states the head reads.
READ_LAYERS = (7, 9, 11)
# How much of its line's logit a word's own is added to.
LINE_SHARE = 0.7
# Ends the name of a reader's second set of adapters, for questions that hold a figure to a limit.
LIMITS = "-limits"


def adapters_path(reader: str) -> Path:
    return Path(__file__).parent / "weights" / f"{reader}.safetensors"


def position_picks(shape: Architecture, layout: Layout) -> tuple[Integers, list[Integers]]:
    """The relative positions in use, and where queries and keys find their scores among them.

    Those by query and those by key, for the passage's queries and then for the lines'.
    """
    reach = int(abs(layout.distances).max())
    by_distance = shape.distance_rows(np.arange(-reach, reach + 1))
    in_use = np.arange(by_distance[0], by_distance[-1] + 1, dtype=np.int32)
    rows = (by_distance - in_use[0])[layout.distances + reach]
    starts = np.arange(len(rows), dtype=np.int32) * np.int32(len(in_use))
    return in_use, [
        picks
        for block in np.split(rows, [len(layout.sentences)])
        for picks in (block + starts[: len(block), None], block + starts)
    ]
