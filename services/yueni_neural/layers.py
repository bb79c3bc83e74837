"""The parts of a transformer layer as graph nodes, which the pair model and the reader share."""

from collections.abc import Callable

import numpy as np
import openvino as ov
from openvino import opset13 as ops

from yueni_neural.architecture import Architecture
from yueni_neural.calibration import PRODUCTS, Calibration, zero_level
from yueni_neural.checkpoints import Floats, Tensors
from yueni_neural.products import Node, float_product, int8_product

ACTIVATIONS: dict[str, Callable[[Node], Node]] = {
    "gelu": lambda x: ops.gelu(x, "erf"),
    "gelu_new": lambda x: ops.gelu(x, "tanh"),
    "relu": ops.relu,
    "tanh": ops.tanh,
}


def attention_weights(
    shape: Architecture, tensors: Tensors, name: str
) -> tuple[Floats, Floats, float]:
    """Queries, keys and values as one product, and the scale that is folded into the queries."""
    weight, bias = (
        np.concatenate([tensors[f"{name}{part}.{kind}"] for part in PRODUCTS["attention.self"]])
        for kind in ("weight", "bias")
    )
    width = len(bias) // 3
    scale = (width // shape.num_attention_heads * (1 + len(shape.pos_att_type))) ** -0.5
    weight[:width] *= scale
    bias[:width] *= scale
    return weight, bias, scale


def position_table(shape: Architecture, tensors: Tensors, name: str, part: str) -> Floats:
    """The keys or queries of all relative positions, as `[heads, positions, head size]`."""
    table = tensors["encoder.rel_embeddings.weight"]
    if "layer_norm" in shape.norm_rel_ebd:
        gain, shift = tensors["encoder.LayerNorm.weight"], tensors["encoder.LayerNorm.bias"]
        spread = np.sqrt(table.var(1, keepdims=True) + shape.layer_norm_eps)
        table = (table - table.mean(1, keepdims=True)) / spread * gain + shift
    product = f"{name}.{'' if shape.share_att_key else 'pos_'}{part}_proj"
    projected = table @ tensors[f"{product}.weight"].T + tensors[f"{product}.bias"]
    by_head = projected.reshape(len(table), shape.num_attention_heads, -1)
    return np.ascontiguousarray(by_head.transpose(1, 0, 2))


class Layers:
    def __init__(
        self, shape: Architecture, tensors: Tensors, floats: str, calibration: Calibration | None
    ) -> None:
        """With a calibration, the layers' products are in int8. The rest is in `floats`."""
        self._shape = shape
        self._tensors = tensors
        self._floats = getattr(ov.Type, floats)
        self._channels = calibration.channels if calibration else {}
        self._heads = shape.num_attention_heads

    def _mix(self, x: Node, context: Node, name: str) -> Node:
        """All of a layer that comes after attention."""
        x = ops.add(self._dense(context, f"{name}.attention.output.dense"), x)
        x = self._normalize(x, f"{name}.attention.output.LayerNorm")
        return self._normalize(ops.add(self._feed_forward(x, name), x), f"{name}.output.LayerNorm")

    def _feed_forward(self, x: Node, name: str) -> Node:
        inner = ACTIVATIONS[self._shape.hidden_act](self._dense(x, f"{name}.intermediate.dense"))
        return self._dense(inner, f"{name}.output.dense")

    def _classify(self, x: Node) -> Node:
        summary = ACTIVATIONS[self._shape.pooler_hidden_act](self._dense(x, "pooler.dense"))
        return self._dense(summary, "classifier")

    def _positions(self, name: str, part: str) -> Floats:
        return position_table(self._shape, self._tensors, name, part)

    def _by_distance(self, content: Node, table: Floats, distances: Node) -> Node:
        """Score `[heads, tokens, head size]` against the distances in use."""
        in_use = ops.gather(ops.constant(table, self._floats), distances, 1)
        return ops.matmul(content, ops.convert(in_use, "f32"), False, True)

    def _normalize(self, x: Node, name: str) -> Node:
        gain, shift = self._parameters(name)
        standard = ops.mvn(x, [1], True, self._shape.layer_norm_eps, "inside_sqrt")
        return ops.add(ops.multiply(standard, gain[None]), shift[None])

    def _dense(self, x: Node, name: str) -> Node:
        return self._product(x, name, *self._parameters(name))

    def _product(self, x: Node, name: str, weight: Floats, bias: Floats) -> Node:
        if name in self._channels:
            return int8_product(x, weight, bias, self._channels[name], zero_level(name))
        return float_product(x, weight, bias, self._floats)

    def _parameters(self, name: str) -> tuple[Floats, Floats]:
        return self._tensors[f"{name}.weight"], self._tensors[f"{name}.bias"]
