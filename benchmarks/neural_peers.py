"""The fastest other way that we know to run a model on a CPU, for Yueni to stand beside."""

import warnings
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import seconds_of
from yueni.resources import cached_folder
from yueni_neural.checkpoints import Checkpoint
from yueni_neural.processor import usable_cores

Texts = list[tuple[str, str]]


class Rate(NamedTuple):
    a_second: float
    settings: str


class Peer:
    """The stock ONNX export, in bf16 where the CPU has it, with batches sorted by length."""

    def __init__(self, checkpoint: Checkpoint, task: str, streams: int) -> None:
        import openvino as ov
        from transformers import AutoTokenizer

        name = f"benchmarks/onnx-{checkpoint.revision[:12]}"
        folder = cached_folder(name, lambda folder: _export(checkpoint, task, folder))
        properties = {"NUM_STREAMS": streams, "INFERENCE_NUM_THREADS": usable_cores()}
        model = ov.Core().compile_model(folder / "model.onnx", "CPU", properties)
        self.precision = model.get_property("INFERENCE_PRECISION_HINT").get_type_name()
        self._requests = ov.AsyncInferQueue(model, streams)
        self._tokenizer = AutoTokenizer.from_pretrained(checkpoint.folder)

    def judge(self, texts: Texts, batch_size: int) -> None:
        rows = sorted(self._tokenizer(texts)["input_ids"], key=len, reverse=True)
        for start in range(0, len(rows), batch_size):
            ids = {"input_ids": rows[start : start + batch_size]}
            self._requests.start_async(dict(self._tokenizer.pad(ids, return_tensors="np")))
        self._requests.wait_all()


def fastest(checkpoint: Checkpoint, task: str, texts: Texts, sizes: Sequence[int]) -> Rate:
    """At the best of some batch sizes, with all cores on one batch or each on its own."""
    trial = texts[:: max(1, len(texts) // (8 * sizes[-1]))][: 8 * sizes[-1]]
    peers = {streams: Peer(checkpoint, task, streams) for streams in {1, usable_cores()}}
    for peer in peers.values():
        peer.judge(trial[:4], 1)
    streams, size = min(
        product(peers, sizes),
        key=lambda setting: seconds_of(lambda: peers[setting[0]].judge(trial, setting[1])),
    )
    took = seconds_of(lambda: peers[streams].judge(texts, size))
    settings = f"{peers[streams].precision}, {streams} at a time, batches of {size}"
    return Rate(len(texts) / took, settings)


def _export(checkpoint: Checkpoint, task: str, folder: Path) -> None:
    import torch
    import transformers

    model = getattr(transformers, f"AutoModelFor{task}").from_pretrained(
        checkpoint.folder, dtype="float32"
    )
    names = ["input_ids", "attention_mask"]
    warnings.simplefilter("ignore")  # The tracer's remarks on constants.
    torch.onnx.export(
        model,
        tuple(torch.ones(2, 16, dtype=torch.long) for _ in names),
        folder / "model.onnx",
        input_names=names,
        dynamic_axes={name: {0: "batch", 1: "length"} for name in names},
        dynamo=False,
    )
