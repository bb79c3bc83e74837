"""DeBERTa as a lean OpenVINO graph, built straight from the weights.

The tokens of a batch lie end to end, as `[tokens, width]`. Only attention sees them padded, as
`[heads, pairs, length, head size]`. What does not depend on the input, such as the keys and queries
of relative positions, is worked out here, once. With no relative positions, it is BERT.
"""

import numpy as np
import openvino as ov
from openvino import opset13 as ops

from yueni_neural.architecture import Architecture, pooled_layer
from yueni_neural.calibration import Calibration
from yueni_neural.checkpoints import Floats, Tensors
from yueni_neural.layers import ACTIVATIONS, Layers, attention_weights
from yueni_neural.packing import INPUTS
from yueni_neural.processor import has_byte_products
from yueni_neural.products import Node, to_planes, to_rows

# Names the compiled graphs in the cache: raise it when they change.
GRAPH_VERSION = 4


class Graph(Layers):
    def __init__(
        self, shape: Architecture, tensors: Tensors, floats: str, calibration: Calibration | None
    ) -> None:
        super().__init__(shape, tensors, floats, calibration)
        self._is_classifier = "classifier.weight" in tensors
        self._inputs = {
            name: ops.parameter([-1] * rank, kind, name=name)
            for name, (kind, rank) in INPUTS.items()
        }

    def build(self) -> ov.Model:
        """Its outputs: the states to pool; of a classifier, also first tokens and logits."""
        shape = self._shape
        embeddings = ops.reshape(self._inputs["embeddings"], [0, shape.hidden_size], True)
        states = [self._normalize(embeddings, "embeddings.LayerNorm")]
        for layer in range(shape.num_hidden_layers):
            states.append(self._layer(states[-1], layer))
            if layer == 0 and shape.conv_kernel_size > 0:
                mixed = ops.add(states[1], self._convolve(states[0]))
                states[1] = self._normalize(mixed, "encoder.conv.LayerNorm")
        inputs = list(self._inputs.values())
        if not self._is_classifier:
            return ov.Model([self._output(states[-1])], inputs)
        logits = self._classify(states[-1])
        to_pool = states[pooled_layer(shape.num_hidden_layers)]
        return ov.Model([self._output(to_pool), self._output(states[-1]), logits], inputs)

    def _output(self, states: Node) -> Node:
        """An fp32 output keeps the sums that lead to it in fp32, which is wasted on int8."""
        return ops.convert(states, self._floats) if self._channels else states

    def _layer(self, x: Node, layer: int) -> Node:
        name = f"encoder.layer.{layer}"
        context = self._attend(x, f"{name}.attention.self")
        if self._is_classifier and layer == self._shape.num_hidden_layers - 1:
            # Only first tokens are read from here on.
            firsts = ops.gather(self._inputs["slots"], 0, 1)
            x, context = ops.gather(x, firsts, 0), ops.gather(context, firsts, 0)
        return self._mix(x, context, name)

    def _feed_forward(self, x: Node, name: str) -> Node:
        if not self._channels or has_byte_products():
            return super()._feed_forward(x, name)
        width = self._shape.hidden_size
        return to_rows(super()._feed_forward(to_planes(x, width), name), width)

    def _attend(self, x: Node, name: str) -> Node:
        weight, bias, scale = attention_weights(self._shape, self._tensors, name)
        width = len(bias) // 3
        size = width // self._heads
        fused = ops.reshape(self._product(x, name, weight, bias), [0, 3 * self._heads, size], True)
        query, key, value = ops.split(ops.transpose(self._pad(fused), [2, 0, 1, 3]), 0, 3).outputs()

        scores = ops.matmul(query, key, False, True)
        kinds = self._shape.pos_att_type if self._shape.relative_attention else ()
        if "c2p" in kinds:
            scores = ops.add(scores, self._by_position(query, self._positions(name, "key"), "c2p"))
        if "p2c" in kinds:
            queries = self._positions(name, "query") * scale
            scores = ops.add(scores, self._by_position(key, queries, "p2c"))
        scores = ops.add(scores, ops.unsqueeze(self._inputs["mask"], [0, 2]))
        context = ops.matmul(ops.softmax(scores, 3), value, False, False)
        return self._unpad(ops.transpose(context, [1, 2, 0, 3]), width)

    def _by_position(self, content: Node, table: Floats, picks: str) -> Node:
        """Score each token against the distances in use, then pick for each two tokens."""
        tokens = ops.reshape(content, [0, -1, table.shape[2]], True)
        scores = self._by_distance(tokens, table, self._inputs["distances"])
        pairs = ops.gather(ops.shape_of(self._inputs["slots"]), [0], 0)
        by_pair = ops.concat([np.array([self._heads]), pairs, np.array([-1])], 0)
        return ops.gather(ops.reshape(scores, by_pair, False), self._inputs[picks], 2)

    def _convolve(self, x: Node) -> Node:
        """The larger v2 models also mix each token's embedding with its neighbours'."""
        weight, bias = self._parameters("encoder.conv.conv")
        real = ops.convert(ops.equal(ops.unsqueeze(self._inputs["mask"], 2), np.float32(0)), "f32")
        lines = ops.transpose(ops.multiply(self._pad(x), real), [0, 2, 1])
        filters = weight.reshape(self._shape.conv_groups, -1, *weight.shape[1:])
        margin = [(self._shape.conv_kernel_size - 1) // 2]
        mixed = ops.group_convolution(lines, filters, [1], margin, margin, [1])
        rows = self._unpad(ops.transpose(mixed, [0, 2, 1]), len(bias))
        return ACTIVATIONS[self._shape.conv_act](ops.add(rows, bias[None]))

    def _pad(self, x: Node) -> Node:
        return ops.gather(x, self._inputs["slots"], 0)

    def _unpad(self, x: Node, width: int) -> Node:
        return ops.gather(ops.reshape(x, [-1, width], False), self._inputs["tokens"], 0)
