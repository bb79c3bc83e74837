"""Runs the lean graph."""

import threading
from pathlib import Path

import numpy as np
import openvino as ov

from yueni.resources import cached_folder
from yueni_neural.architecture import Architecture
from yueni_neural.checkpoints import Checkpoint, Tensors
from yueni_neural.graph import Graph


class Lean:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self.shape = Architecture.model_validate(checkpoint.config)
        self.tensors = Tensors(checkpoint)
        core = ov.Core()
        bf16 = "BF16" in core.get_property("CPU", "OPTIMIZATION_CAPABILITIES")
        self.precision = "bf16" if bf16 else "fp32"

        def build(folder: Path) -> None:
            ov.save_model(Graph(self.shape, self.tensors).build(), folder / "graph.xml")

        folder = cached_folder(f"graphs/0-{checkpoint.revision}", build)
        config = {
            "INFERENCE_PRECISION_HINT": "bf16" if bf16 else "f32",
            "INFERENCE_NUM_THREADS": 1,
            "ENABLE_CPU_PINNING": False,
        }
        self.request = core.compile_model(
            folder / "graph.xml", "CPU", config
        ).create_infer_request()
        self.lock = threading.Lock()

    def run(self, batch: list[list[int]]) -> list[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        lengths = np.array([len(ids) for ids in batch])
        starts = np.cumsum(lengths) - lengths
        places = np.arange(lengths.max())
        real = places < lengths[:, None]
        rows = self.shape.position_rows(len(places))
        distances = np.arange(rows.min(), rows.max() + 1)
        feed = {
            "embeddings": self.tensors.rows(
                "embeddings.word_embeddings.weight", np.concatenate(batch)
            ),
            "slots": starts[:, None] + places * real,
            "tokens": np.flatnonzero(real),
            "mask": np.where(real, 0, -1e9),
            "distances": distances,
            "c2p": rows - rows.min() + places[:, None] * len(distances),
            "p2c": rows - rows.min() + places * len(distances),
        }
        with self.lock:
            logits, first, states = self.request.infer(feed).to_tuple()
        return list(zip(logits, first, np.add.reduceat(states, starts) / lengths[:, None]))
