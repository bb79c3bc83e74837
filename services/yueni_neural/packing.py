"""Lays a batch out as the lean graph's inputs."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yueni_neural.architecture import Architecture
from yueni_neural.checkpoints import Floats, Tensors
from yueni_neural.encoding import Tokens

# Attention's buffers grow with the square of this, and each stream would keep its own for good.
LONG_INPUT = 256
# Each input's type and rank.
INPUTS = {
    # [tokens, width]: the pairs' tokens, end to end.
    "embeddings": (np.float32, 2),
    # [pairs, length]: the token in each padded slot, and 0 or a large negative to add to its score.
    "slots": (np.int32, 2),
    "mask": (np.float32, 2),
    # [tokens]: the slot of each token.
    "tokens": (np.int32, 1),
    # The rows of the relative embeddings that this length needs.
    "distances": (np.int32, 1),
    # [length, length]: where to find each query and key among scores by token and distance.
    "c2p": (np.int32, 2),
    "p2c": (np.int32, 2),
}


def _round_up(count: int, step: int) -> int:
    return -(-count // step) * step


def _padded(length: int) -> int:
    return _round_up(length, 8 if length <= 64 else 16 if length <= 128 else 32)


def split_into_batches(inputs: Iterable[Tokens], batch_tokens: int) -> list[list[Tokens]]:
    """Longest first. Each input is padded as it would be alone, so no bit of its result changes."""
    batches, longest_first = [], sorted(inputs, key=lambda tokens: -len(tokens.ids))
    for length, group in groupby(longest_first, lambda tokens: _padded(len(tokens.ids))):
        alike = list(group)
        count = math.ceil(len(alike) / max(1, batch_tokens // length))
        batches += [alike[start::count] for start in range(count)]
    return batches


def pack(batch: Sequence[Floats], shape: Architecture) -> dict[str, NDArray[Any]]:
    """`batch` has the vectors of each input's tokens."""
    lengths = np.array([len(vectors) for vectors in batch])
    places = np.arange(_padded(lengths.max()))
    real = places < lengths[:, None]
    # Each new size costs milliseconds to make kernels for, so filler tokens keep sizes few.
    total = int(lengths.sum())
    filled = np.arange(_round_up(total, 4 if total <= 128 else 16)) % total
    rows = shape.position_rows(len(places))
    distances = np.arange(rows.min(), rows.max() + 1)
    inputs = {
        "embeddings": np.concatenate(batch)[filled],
        "slots": (lengths.cumsum() - lengths)[:, None] + places * real,
        "mask": np.where(real, 0, -1e9),
        "tokens": np.flatnonzero(real)[filled],
        "distances": distances,
        "c2p": rows - distances[0] + places[:, None] * len(distances),
        "p2c": rows - distances[0] + places * len(distances),
    }
    return {name: inputs[name].astype(kind, copy=False) for name, (kind, _) in INPUTS.items()}


def embed_tokens(tokens: Tokens, shape: Architecture, tensors: Tensors) -> Floats:
    vectors = tensors.rows("embeddings.word_embeddings.weight", tokens.ids)
    if shape.position_biased_input:
        vectors += tensors.rows("embeddings.position_embeddings.weight", slice(len(vectors)))
    if shape.type_vocab_size > 0:
        vectors += tensors.rows("embeddings.token_type_embeddings.weight", tokens.types)
    if vectors.shape[1] != shape.hidden_size:
        return vectors @ tensors["embeddings.embed_proj.weight"].T
    return vectors
