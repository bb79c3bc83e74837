"""DeBERTa as a lean OpenVINO graph, built straight from the weights.

The tokens of a batch lie end to end with no padding, as `[tokens, width]`. Only attention sees them
padded, as `[heads, pairs, length, head size]`. What does not depend on the input, such as the keys
and queries of relative positions, is worked out here, once.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import openvino as ov
from openvino import opset13 as ops

from yueni_neural.architecture import Architecture, pooled_layer
from yueni_neural.checkpoints import Floats, Tensors

Node = Any

ACTIVATIONS: dict[str, Callable[[Node], Node]] = {
    "gelu": lambda x: ops.gelu(x, "erf"),
    "gelu_new": lambda x: ops.gelu(x, "tanh"),
    "relu": ops.relu,
    "tanh": ops.tanh,
}
# What `packing.pack` feeds, with each input's type and rank.
_INPUTS = {
    "slots": (np.int32, 2),
    "tokens": (np.int32, 1),
    "mask": (np.float32, 2),
    "distances": (np.int32, 1),
    "c2p": (np.int32, 2),
    "p2c": (np.int32, 2),
}


class Graph:
    def __init__(self, shape: Architecture, tensors: Tensors) -> None:
        self._shape = shape
        self._tensors = tensors
        self._heads = shape.num_attention_heads
        self._inputs = {
            name: ops.parameter([-1] * rank, kind, name=name)
            for name, (kind, rank) in _INPUTS.items()
        }

    def build(self) -> ov.Model:
        shape = self._shape
        embeddings = ops.parameter([-1, shape.hidden_size], np.float32, name="embeddings")
        states = [self._normalize(embeddings, "embeddings.LayerNorm")]
        for layer in range(shape.num_hidden_layers):
            states.append(self._layer(states[-1], layer))
        summary = self._dense(states[-1], "pooler.dense")
        logits = self._dense(ACTIVATIONS[shape.pooler_hidden_act](summary), "classifier")
        outputs = [logits, states[-1], states[pooled_layer(shape.num_hidden_layers)]]
        return ov.Model(outputs, [embeddings, *self._inputs.values()])

    def _layer(self, x: Node, layer: int) -> Node:
        name = f"encoder.layer.{layer}"
        context = self._attend(x, f"{name}.attention.self")
        if layer == self._shape.num_hidden_layers - 1:  # Only first tokens are read from here on.
            firsts = ops.gather(self._inputs["slots"], 0, 1)
            x, context = ops.gather(x, firsts, 0), ops.gather(context, firsts, 0)
        x = ops.add(self._dense(context, f"{name}.attention.output.dense"), x)
        x = self._normalize(x, f"{name}.attention.output.LayerNorm")
        inner = ACTIVATIONS[self._shape.hidden_act](self._dense(x, f"{name}.intermediate.dense"))
        x = ops.add(self._dense(inner, f"{name}.output.dense"), x)
        return self._normalize(x, f"{name}.output.LayerNorm")

    def _attend(self, x: Node, name: str) -> Node:
        weights, biases = zip(
            *(self._parameters(f"{name}.{part}_proj") for part in ("query", "key", "value"))
        )
        size = len(biases[0]) // self._heads
        scale = np.float32((size * (1 + len(self._shape.pos_att_type))) ** -0.5)
        fused = self._linear(
            x,
            np.concatenate([weights[0] * scale, *weights[1:]]),
            np.concatenate([biases[0] * scale, *biases[1:]]),
        )
        padded = ops.gather(ops.reshape(fused, [0, -1, size], True), self._inputs["slots"], 0)
        query, key, value = ops.split(ops.transpose(padded, [2, 0, 1, 3]), 0, 3).outputs()
        scores = ops.matmul(query, key, False, True)
        if self._shape.relative_attention:
            for kind, content, part, factor in (
                ("c2p", query, "key", 1),
                ("p2c", key, "query", scale),
            ):
                if kind in self._shape.pos_att_type:
                    table = self._positions(name, part) * factor
                    scores = ops.add(scores, self._by_position(content, table, kind))
        scores = ops.add(scores, ops.unsqueeze(self._inputs["mask"], [0, 2]))
        context = ops.matmul(ops.softmax(scores, 3), value, False, False)
        rows = ops.reshape(ops.transpose(context, [1, 2, 0, 3]), [-1, self._heads * size], False)
        return ops.gather(rows, self._inputs["tokens"], 0)

    def _positions(self, name: str, part: str) -> Floats:
        """The keys or queries of all relative positions, as `[heads, positions, head size]`."""
        table = self._tensors["encoder.rel_embeddings.weight"]
        if "layer_norm" in self._shape.norm_rel_ebd:
            gain, shift = self._parameters("encoder.LayerNorm")
            spread = np.sqrt(table.var(1, keepdims=True) + self._shape.layer_norm_eps)
            table = (table - table.mean(1, keepdims=True)) / spread * gain + shift
        own = "" if self._shape.share_att_key else "pos_"
        weight, bias = self._parameters(f"{name}.{own}{part}_proj")
        return (table @ weight.T + bias).reshape(len(table), self._heads, -1).transpose(1, 0, 2)

    def _by_position(self, content: Node, table: Floats, kind: str) -> Node:
        """Score each token against the distances in use, then pick by each pair of tokens."""
        in_use = ops.gather(np.ascontiguousarray(table[:, None]), self._inputs["distances"], 2)
        by_distance = ops.reshape(ops.matmul(content, in_use, False, True), [0, 0, -1], True)
        return ops.gather(by_distance, self._inputs[kind], 2)

    def _normalize(self, x: Node, name: str) -> Node:
        gain, shift = self._parameters(name)
        standard = ops.mvn(x, [1], True, self._shape.layer_norm_eps, "inside_sqrt")
        return ops.add(ops.multiply(standard, gain[None]), shift[None])

    def _dense(self, x: Node, name: str) -> Node:
        return self._linear(x, *self._parameters(name))

    def _linear(self, x: Node, weight: Floats, bias: Floats) -> Node:
        return ops.add(ops.matmul(x, weight, False, True), bias[None])

    def _parameters(self, name: str) -> tuple[Floats, Floats]:
        return self._tensors[f"{name}.weight"], self._tensors[f"{name}.bias"]
