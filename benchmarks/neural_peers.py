"""Other ways to run the same models, for `neural_speed` to stand beside."""

import warnings
from pathlib import Path
from typing import Any

import numpy as np

from yueni.resources import cached_folder
from yueni_neural.checkpoints import Checkpoint
from yueni_neural.processor import usable_cores

Texts = list[tuple[str, str]]


class OnnxOnOpenVino:
    """The stock ONNX export, in bf16 where the CPU has it, with batches sorted by length."""

    def __init__(self, checkpoint: Checkpoint, streams: int) -> None:
        import openvino as ov
        from transformers import AutoTokenizer

        name = f"benchmarks/onnx-{checkpoint.revision[:12]}"
        folder = cached_folder(name, lambda folder: _export(checkpoint, folder))
        properties = {"NUM_STREAMS": streams, "INFERENCE_NUM_THREADS": usable_cores()}
        model = ov.Core().compile_model(folder / "model.onnx", "CPU", properties)
        self.precision = model.get_property("INFERENCE_PRECISION_HINT").get_type_name()
        self._requests = ov.AsyncInferQueue(model, streams)
        self._tokenizer = AutoTokenizer.from_pretrained(checkpoint.folder)

    def judge(self, texts: Texts, batch_size: int) -> None:
        rows = sorted(self._tokenizer(texts)["input_ids"], key=len, reverse=True)
        for start in range(0, len(rows), batch_size):
            batch = rows[start : start + batch_size]
            ids = np.array([row + [0] * (len(batch[0]) - len(row)) for row in batch])
            self._requests.start_async([ids, (ids > 0).astype(np.int64)])
        self._requests.wait_all()


def _export(checkpoint: Checkpoint, folder: Path) -> None:
    import torch
    from transformers import AutoModelForSequenceClassification

    model = AutoModelForSequenceClassification.from_pretrained(checkpoint.folder, dtype="float32")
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


def cross_encoder(checkpoint: Checkpoint) -> Any:
    from sentence_transformers import CrossEncoder

    return CrossEncoder(str(checkpoint.folder))


def peak_operations() -> float:
    """A second's worth on all cores, going by a bare int8 product that stays in a core's cache."""
    import openvino as ov
    from openvino import opset13 as ops

    tokens, width, outputs = 512, 1024, 512
    inputs = ops.parameter([tokens, width], np.uint8)
    weights = np.random.default_rng(0).integers(-127, 127, (outputs, width), np.int8)
    scaled_inputs = ops.fake_quantize(
        ops.convert(inputs, "f32"), *np.array([0, 255, 0, 1], np.float32), 256
    )
    scaled_weights = ops.multiply(
        ops.convert(weights, "f32"), np.ones((outputs, 1), np.float32) / 9
    )
    model = ov.Model([ops.matmul(scaled_inputs, scaled_weights, False, True)], [inputs])
    properties = {"INFERENCE_NUM_THREADS": 1, "PERF_COUNT": True}

    def seconds() -> float:
        request = ov.Core().compile_model(model, "CPU", properties).create_infer_request()
        for _ in range(20):
            request.infer(share_outputs=True)
        [product] = [node for node in request.profiling_info if "FullyConnected" in node.node_type]
        return product.real_time.total_seconds()

    return usable_cores() * 2 * tokens * width * outputs / min(seconds() for _ in range(20))
