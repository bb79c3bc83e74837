"""Runs a model's lean graph on batches of tokens."""

from collections.abc import Sequence

import numpy as np
import openvino as ov

from yueni_neural.architecture import Architecture
from yueni_neural.backend import Reading
from yueni_neural.calibration import Calibration, calibration_path
from yueni_neural.checkpoints import Checkpoint, Floats, Tensors
from yueni_neural.compiled import CompiledGraph
from yueni_neural.encoding import Tokens
from yueni_neural.graph import GRAPH_VERSION, Graph
from yueni_neural.layers import ACTIVATIONS
from yueni_neural.packing import LONG_INPUT, embed_tokens, pack
from yueni_neural.settings import Precision


def has_lean_graph(checkpoint: Checkpoint) -> bool:
    if checkpoint.config.get("model_type") != "deberta-v2":
        return False
    shape = Architecture.model_validate(checkpoint.config)
    return {shape.hidden_act, shape.pooler_hidden_act, shape.conv_act} <= ACTIVATIONS.keys()


class LeanBackend:
    # Beyond this the products gain nothing, and a waiting caller waits longer for a core.
    batch_tokens = 512

    def __init__(self, checkpoint: Checkpoint, precision: Precision, threads: int) -> None:
        self.precision = precision
        self._shape = Architecture.model_validate(checkpoint.config)
        self._tensors = Tensors(checkpoint)
        calibrated = calibration_path(checkpoint) if precision == "int8" else None

        def build(floats: str) -> ov.Model:
            calibration = Calibration.load(calibrated) if calibrated else None
            return Graph(self._shape, Tensors(checkpoint), floats, calibration).build()

        made_of = bytes([GRAPH_VERSION]) + (calibrated.read_bytes() if calibrated else b"")
        self.graph = CompiledGraph(checkpoint.revision[:12], made_of, build, precision, threads)

    def read(self, batch: Sequence[Tokens], *, all_cores: bool = False) -> list[Reading]:
        return [Reading(*row) for row in zip(*self.run(batch, all_cores=all_cores), strict=True)]

    def run(self, batch: Sequence[Tokens], *, all_cores: bool) -> list[Floats]:
        """The graph's outputs with a row for each input, the first being pooled to its mean."""
        inputs = pack([embed_tokens(e, self._shape, self._tensors) for e in batch], self._shape)
        spans = zip(inputs["slots"][:, 0], batch, strict=True)
        is_long = inputs["slots"].shape[1] > LONG_INPUT
        states, *others = self.graph.infer(inputs, all_cores=all_cores, is_long=is_long)
        means = [states[start : start + len(tokens.ids)].mean(0) for start, tokens in spans]
        return [np.stack(means), *others]
