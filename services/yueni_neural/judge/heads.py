"""What turns a pair's states into logits: after the last layer, or sooner for an easy pair.

A head sees one pair at a time, so that no other pair can move the last bit of its result.
"""

from collections.abc import Mapping

import numpy as np
from scipy.special import erf

from yueni_neural.checkpoints import Floats, Tensors

# How many layers lie below each early exit.
EXITS = (5, 7, 9)


class Heads:
    def __init__(self, tensors: Tensors, weights: Mapping[str, Floats]) -> None:
        self._exits = {
            layers: [weights[f"exit.{layers}.{e}"] for e in ("shift", "outer", "bias")]
            for layers in EXITS
        }
        self._pooler = tensors["pooler.dense.weight"], tensors["pooler.dense.bias"]
        self._classifier = [
            weights["trust"] * tensors[f"classifier.{e}"] for e in ("weight", "bias")
        ]

    def early(self, states: Floats, projected: Floats, layers: int) -> Floats:
        shift, outer, bias = self._exits[layers]
        sizes = np.sqrt(np.square(states).mean(axis=1, keepdims=True))
        signs = np.maximum(projected / sizes + shift, 0)
        return _times(np.concatenate([signs[0], signs.max(0), signs.mean(0)]), outer) + bias

    def last(self, first_token: Floats) -> Floats:
        x = _times(first_token, self._pooler[0].T) + self._pooler[1]
        gelu = x * (1 + erf(x / 2**0.5)) / 2
        return _times(gelu, self._classifier[0].T) + self._classifier[1]


def _times(x: Floats, matrix: Floats) -> Floats:
    """Unlike `@`, this starts no threads of BLAS, which would spin on the model's cores."""
    return np.asarray(np.einsum("...i,io->...o", x, matrix))
