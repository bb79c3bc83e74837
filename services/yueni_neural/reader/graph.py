"""The reader as an OpenVINO graph: the frozen model, with adapters on the answer's tokens.

`training/reader/network.py` is the same for training.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import openvino as ov
from openvino import opset13 as ops

from yueni_neural.architecture import Architecture
from yueni_neural.calibration import Calibration
from yueni_neural.checkpoints import Floats, Tensors
from yueni_neural.layers import Layers, attention_weights
from yueni_neural.products import Node, float_product
from yueni_neural.reader.adapters import FIRST_LAYER, READ_LAYERS

# Names the compiled graphs in the cache: raise it when they change.
GRAPH_VERSION = 2
# The layers whose attention shows which sentences decided.
_EVIDENCE_LAYERS = (6, 8, 10)

# Each input's type and rank. See `Layout` and `position_picks`.
INPUTS = {
    # [tokens, width]. The hints are zero for the passage's tokens, and so is `is_answer`.
    "embeddings": (np.float32, 2),
    "hints": (np.float32, 2),
    "is_answer": (np.float32, 2),
    # How many tokens the passage has, and how many the answer.
    "sizes": (np.int32, 1),
    "distances": (np.int32, 1),
    "cues": (np.float32, 3),
    # The number of the set of adapters to use.
    "choice": (np.int32, 1),
    **{
        f"{block}_{name}": (kind, 2)
        for block in ("passage", "answer")
        for name, kind in (("c2p", np.int32), ("p2c", np.int32), ("mask", np.float32))
    },
}


class ReaderGraph(Layers):
    def __init__(
        self,
        shape: Architecture,
        tensors: Tensors,
        floats: str,
        calibration: Calibration | None,
        adapters: Sequence[Mapping[str, Floats]],
    ) -> None:
        """The sets of adapters lie side by side, so that they share the frozen weights."""
        super().__init__(shape, tensors, floats, calibration)
        self._adapters = adapters
        self._inputs = {
            name: ops.parameter([-1] * rank, kind, name=name)
            for name, (kind, rank) in INPUTS.items()
        }
        # Which rows of a product's input are the answer's; None once only those are left.
        self._adapted: Node | None = ops.reshape(self._inputs["is_answer"], [0, 1], True)
        self._choice = ops.gather(self._inputs["choice"], 0, 0)
        self._attention: list[Node] = []

    def build(self) -> ov.Model:
        """For each token of the answer: the head's logits, the model's own, and its attention."""
        width, last = self._shape.hidden_size, self._shape.num_hidden_layers - 1
        x = ops.reshape(self._inputs["embeddings"], [0, width], True)
        x, read = self._normalize(x, "embeddings.LayerNorm"), []
        for layer in range(last + 1):
            if layer == FIRST_LAYER:
                x = ops.add(x, ops.reshape(self._inputs["hints"], [0, width], True))
            x = self._layer(x, layer, layer == last)
            if layer in READ_LAYERS:
                answer = x if layer == last else self._blocks(x, 0)[1]
                read.append(ops.mvn(answer, [1], True, 1e-5, "inside_sqrt"))
        head = self._joined("head", 1).T, self._joined("bias")
        by_set = float_product(ops.concat(read, 1), *head, self._floats)
        by_set = ops.reshape(by_set, [0, len(self._adapters), -1], True)
        logits = ops.gather(by_set, self._choice, 1)
        attention = ops.reduce_mean(ops.concat(self._attention, 0), [0], False)
        return ov.Model([logits, self._classify(x), attention], list(self._inputs.values()))

    def _joined(self, part: str, axis: int = 0) -> Floats:
        return np.concatenate([each[part] for each in self._adapters], axis)

    def _chosen(self, by_set: Sequence[Floats]) -> Node:
        return ops.gather(np.stack(by_set), self._choice, 0)

    def _layer(self, x: Node, layer: int, is_last: bool) -> Node:
        name = f"encoder.layer.{layer}"
        weight, bias, scale = attention_weights(
            self._shape, self._tensors, f"{name}.attention.self"
        )
        fused = self._product(x, f"{name}.attention.self", weight, bias)
        by_head = ops.reshape(fused, [0, 3 * self._heads, len(bias) // 3 // self._heads], True)
        query, key, value = ops.split(ops.transpose(by_head, [1, 0, 2]), 0, 3).outputs()
        keys = self._positions(f"{name}.attention.self", "key")
        by_key = self._by_place(key, self._positions(f"{name}.attention.self", "query") * scale)

        blocks = dict(zip(("passage", "answer"), self._blocks(query, 1), strict=True))
        if is_last:  # Nothing reads the passage after this.
            del blocks["passage"]
        contexts = []
        for block, queries in blocks.items():
            added = ops.add(
                ops.gather(self._by_place(queries, keys), self._inputs[f"{block}_c2p"], 1),
                ops.gather(by_key, self._inputs[f"{block}_p2c"], 1),
            )
            added = ops.add(added, self._inputs[f"{block}_mask"])
            if block == "answer":
                added = ops.add(added, self._weighed_cues(name))
            weights = ops.softmax(ops.add(ops.matmul(queries, key, False, True), added), 2)
            contexts.append(ops.matmul(weights, value, False, False))
        if layer in _EVIDENCE_LAYERS:
            self._attention.append(ops.reduce_mean(weights, [0], True))
        if is_last:
            x, self._adapted = self._blocks(x, 0)[1], None
        context = ops.transpose(ops.concat(contexts, 1), [1, 0, 2])
        return self._mix(x, ops.reshape(context, [0, len(bias) // 3], True), name)

    def _blocks(self, x: Node, axis: int) -> list[Node]:
        return list(
            ops.variadic_split(x, axis, ops.reshape(self._inputs["sizes"], [2], False)).outputs()
        )

    def _by_place(self, content: Node, table: Floats) -> Node:
        scores = self._by_distance(content, table, self._inputs["distances"])
        return ops.reshape(scores, [self._heads, -1], False)

    def _weighed_cues(self, name: str) -> Node:
        cues = self._inputs["cues"]
        gains = [each[f"{name}.gains"] for each in self._adapters]
        flat = ops.reshape(cues, [gains[0].shape[1], -1], False)
        weighed = ops.matmul(self._chosen(gains), flat, False, False)
        size = ops.gather(ops.shape_of(cues), [1, 2], 0)
        return ops.reshape(weighed, ops.concat([np.array([self._heads]), size], 0), False)

    def _product(self, x: Node, name: str, weight: Floats, bias: Floats) -> Node:
        frozen = super()._product(x, name, weight, bias)
        if f"{name}.down" not in self._adapters[0]:
            return frozen
        down, up = self._joined(f"{name}.down", 1), self._joined(f"{name}.up")
        narrow = float_product(x, down.T, self._joined(f"{name}.offset"), self._floats)
        count = len(self._adapters)
        own_columns = np.eye(count, dtype=np.float32).repeat(len(up) // count, axis=1)
        narrow = ops.multiply(narrow, self._chosen(list(own_columns[:, None])))
        if self._adapted is not None:
            narrow = ops.multiply(narrow, self._adapted)
        return ops.add(frozen, ops.matmul(narrow, up, False, False))
