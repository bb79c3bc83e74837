"""The shape of a DeBERTa-v2 or -v3 model, as its config.json gives it."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from pydantic import field_validator

from yueni.schema import Model


class Architecture(Model):
    """Names and defaults are those of the config file."""

    hidden_size: int
    num_hidden_layers: int
    num_attention_heads: int
    hidden_act: str = "gelu"
    pooler_hidden_act: str = "gelu"
    layer_norm_eps: float = 1e-7
    max_position_embeddings: int = 512
    position_biased_input: bool = True
    type_vocab_size: int = 0
    relative_attention: bool = False
    max_relative_positions: int = -1
    position_buckets: int = -1
    pos_att_type: tuple[str, ...] = ()
    share_att_key: bool = False
    norm_rel_ebd: str = "none"
    conv_kernel_size: int = 0
    conv_groups: int = 1
    conv_act: str = "tanh"

    @field_validator("pos_att_type", mode="before")
    @classmethod
    def _split(cls, kinds: object) -> object:
        return kinds.lower().replace("|", " ").split() if isinstance(kinds, str) else kinds or ()

    @lru_cache(maxsize=64)  # noqa: B019 - models live as long as the process
    def position_rows(self, length: int) -> NDArray[np.int32]:
        """For each query and key, the row of the relative embeddings that holds their distance."""
        return self.distance_rows(np.subtract.outer(np.arange(length), np.arange(length)))

    def distance_rows(self, distance: NDArray[np.integer]) -> NDArray[np.int32]:
        reach = self.max_relative_positions
        span = reach = reach if reach > 0 else self.max_position_embeddings
        if self.position_buckets > 0:
            span, near = self.position_buckets, self.position_buckets // 2
            growth = np.log(np.maximum(abs(distance), near) / near) / np.log((reach - 1) / near)
            bucket = np.sign(distance) * (near + np.ceil(growth * (near - 1)))
            distance = np.where(abs(distance) <= near, distance, bucket)
        return np.asarray(np.clip(distance + span, 0, 2 * span - 1), np.int32)


def pooled_layer(layers: int) -> int:
    """How many layers lie below the states that are mean-pooled."""
    return layers * 3 // 4
