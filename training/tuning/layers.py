"""DeBERTa in PyTorch, frozen but for its adapters. Attention is left to each network."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.tuning.products import Product
from yueni_neural.architecture import Architecture
from yueni_neural.calibration import PRODUCTS, Calibration, calibration_path, zero_level
from yueni_neural.checkpoints import Checkpoint, Tensors
from yueni_neural.layers import attention_weights, position_table

RANK = 16


class Base:
    """The frozen model's weights."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self.shape = Architecture.model_validate(checkpoint.config)
        self.tensors = Tensors(checkpoint)
        self.channels = Calibration.load(calibration_path(checkpoint)).channels

    def parameters(self, name: str) -> list[Tensor]:
        return [torch.from_numpy(self.tensors[f"{name}.{part}"]) for part in ("weight", "bias")]

    def normalize(self, x: Tensor, name: str) -> Tensor:
        parameters = self.parameters(f"{name}.LayerNorm")
        return functional.layer_norm(x, x.shape[1:], *parameters, self.shape.layer_norm_eps)

    def embed(self, ids: np.ndarray) -> Tensor:
        rows = self.tensors.rows("embeddings.word_embeddings.weight", ids)
        return self.normalize(torch.from_numpy(rows), "embeddings")

    def classify(self, x: Tensor) -> Tensor:
        summary = functional.gelu(functional.linear(x, *self.parameters("pooler.dense")))
        return functional.linear(summary, *self.parameters("classifier"))


class Layer(nn.Module):
    def __init__(self, base: Base, number: int, *, adapted: bool) -> None:
        super().__init__()
        self._base, self._name = base, f"encoder.layer.{number}"
        self.heads = base.shape.num_attention_heads
        fused, *others = (f"{self._name}.{part}" for part in PRODUCTS)
        *fused_weights, scale = attention_weights(base.shape, base.tensors, fused)
        weights = {fused: fused_weights} | {
            name: [each.numpy() for each in base.parameters(name)] for name in others
        }
        ranks = [2 * RANK, RANK, RANK, RANK] if adapted else [0] * 4
        self.products = nn.ModuleList(
            Product(*weights[name], base.channels[name], zero_level(name), rank)
            for name, rank in zip(weights, ranks, strict=True)
        )
        # The queries' weights hold the scale of the scores, so what is added to them must too.
        self.products[0].output_scale[: base.shape.hidden_size] = 2 * scale
        # Of the relative positions, as `[heads, head size, positions]`.
        self.keys, self.queries = (
            torch.from_numpy(
                position_table(base.shape, base.tensors, fused, part) * factor
            ).mT.contiguous()
            for part, factor in (("key", 1), ("query", scale))
        )

    def mix(self, x: Tensor, context: Tensor, adapted: bool = True) -> Tensor:
        """All of a layer that comes after attention."""
        _, joining, widening, narrowing = self.products
        x = self._base.normalize(joining(context, adapted) + x, f"{self._name}.attention.output")
        x = narrowing(functional.gelu(widening(x, adapted)), adapted) + x
        return self._base.normalize(x, f"{self._name}.output")

    def shipped(self) -> dict[str, Tensor]:
        return {
            f"{self._name}.{name}.{part}": value
            for name, product in zip(PRODUCTS, self.products, strict=True)
            for part, value in product.shipped().items()
        }
