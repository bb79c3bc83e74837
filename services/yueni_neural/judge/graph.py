"""A run of the judge's layers as a lean graph. The adapters are added to the frozen weights."""

from collections.abc import Mapping

import numpy as np
import openvino as ov
from openvino import opset13 as ops

from yueni_neural.architecture import Architecture
from yueni_neural.calibration import Calibration
from yueni_neural.checkpoints import Floats, Tensors
from yueni_neural.graph import Graph
from yueni_neural.judge.heads import EXITS
from yueni_neural.products import Node


class JudgeGraph(Graph):
    def __init__(
        self,
        shape: Architecture,
        tensors: Tensors,
        floats: str,
        calibration: Calibration | None,
        adapters: Mapping[str, Floats],
    ) -> None:
        super().__init__(shape, tensors, floats, calibration)
        self._adapters = adapters

    def build_part(self, layers: range) -> ov.Model:
        """From states to states, and to what their exit reads. The last gives only first tokens."""
        x = ops.reshape(self._inputs["embeddings"], [0, self._shape.hidden_size], True)
        if layers.start == 0:
            x = self._normalize(x, "embeddings.LayerNorm")
        for layer in layers:
            x = self._layer(x, layer)
        outputs = [x]
        if layers.stop in EXITS:
            inner = np.ascontiguousarray(self._adapters[f"exit.{layers.stop}.inner"].T)
            # The next layer's first product reads the same states, so its channels fit.
            like = f"encoder.layer.{layers.stop}.attention.self"
            outputs.append(super()._product(x, like, inner, np.zeros(len(inner), np.float32)))
        return ov.Model(list(map(self._output, outputs)), list(self._inputs.values()))

    def _product(self, x: Node, name: str, weight: Floats, bias: Floats) -> Node:
        if f"{name}.up" in self._adapters:
            down, offset, up = (self._adapters[f"{name}.{e}"] for e in ("down", "offset", "up"))
            weight, bias = weight + (down @ up).T, bias + offset @ up
        return super()._product(x, name, weight, bias)
