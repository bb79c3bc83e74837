"""Compiles the lean graph for this CPU, keeps it in the cache, and runs it."""

import hashlib
import io
import mmap
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import numpy as np
import openvino as ov

from yueni.resources import cached_folder, once
from yueni_neural.architecture import Architecture
from yueni_neural.backend import Reading
from yueni_neural.calibration import Calibration, calibration_path
from yueni_neural.checkpoints import Checkpoint, Floats, Tensors, as_floats
from yueni_neural.encoding import Tokens
from yueni_neural.graph import ACTIVATIONS, GRAPH_VERSION, Graph
from yueni_neural.memory import release_freed_memory, release_pages
from yueni_neural.packing import pack
from yueni_neural.settings import NeuralSettings, Precision

# Attention's buffers grow with the square of this, and each stream would keep its own for good.
_LONG_INPUT = 256


@once
def _runtime() -> ov.Core:
    return ov.Core()


def _native_floats() -> Precision:
    capabilities = _runtime().get_property("CPU", "OPTIMIZATION_CAPABILITIES")
    return "bf16" if "BF16" in capabilities else "fp32"


def has_byte_products() -> bool:
    """Whether the CPU has VNNI. Without it, sums of byte products can saturate."""
    description = Path("/proc/cpuinfo")
    return description.exists() and "_vnni" in description.read_text()


def exact_precision(settings: NeuralSettings) -> Precision:
    return "fp32" if settings.precision == "fp32" else _native_floats()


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
        self._checkpoint = checkpoint
        self._threads = threads
        self._shape = Architecture.model_validate(checkpoint.config)
        self._tensors = Tensors(checkpoint)
        self._floats = "f32" if "fp32" in (precision, _native_floats()) else "bf16"
        self._streams = once(self._load)

    def read(self, batch: Sequence[Tokens], *, all_cores: bool = False) -> list[Reading]:
        return [Reading(*row) for row in zip(*self.run(batch, all_cores=all_cores), strict=True)]

    def run(self, batch: Sequence[Tokens], *, all_cores: bool) -> list[Floats]:
        """The graph's outputs with a row for each input, the first being pooled to its mean."""
        inputs = pack(batch, self._shape, self._tensors)
        spans = zip(inputs["slots"][:, 0], batch, strict=True)
        states, *others = self._streams(all_cores).infer(inputs)
        means = [states[start : start + len(tokens.ids)].mean(0) for start, tokens in spans]
        return [np.stack(means), *others]

    def _load(self, all_cores: bool) -> "_Streams":
        return _Streams(self._compiled_file(), self._properties(1 if all_cores else self._threads))

    def _compiled_file(self) -> Path:
        calibrated = calibration_path(self._checkpoint) if self.precision == "int8" else None

        def build(folder: Path) -> None:
            calibration = Calibration.load(calibrated) if calibrated else None
            graph = Graph(self._shape, Tensors(self._checkpoint), self._floats, calibration).build()
            compiled = io.BytesIO()
            _runtime().compile_model(graph, "CPU", self._properties(1)).export_model(compiled)
            (folder / "model.blob").write_bytes(compiled.getbuffer())

        processor = _runtime().get_property("CPU", "FULL_DEVICE_NAME")
        made_by = f"{GRAPH_VERSION} {ov.get_version()} {processor} {self._floats}".encode()
        digest = hashlib.sha256(made_by + (calibrated.read_bytes() if calibrated else b""))
        name = f"{self._checkpoint.revision[:12]}-{self.precision}-{digest.hexdigest()[:12]}"
        return cached_folder(f"graphs/{name}", build) / "model.blob"

    def _properties(self, streams: int) -> dict[str, Any]:
        return {
            "INFERENCE_PRECISION_HINT": self._floats,
            "INFERENCE_NUM_THREADS": self._threads,
            "NUM_STREAMS": streams,
            "ENABLE_HYPER_THREADING": True,
            # Other models and services share these cores.
            "ENABLE_CPU_PINNING": False,
        }


class _Streams:
    """A compiled graph, with a request for each batch that it can run at one time."""

    def __init__(self, path: Path, properties: dict[str, Any]) -> None:
        with path.open("rb") as file:
            self._content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
        self._blob = ov.Tensor(np.frombuffer(self._content, np.uint8), shared_memory=True)
        self._model = _runtime().import_model(self._blob, "CPU", properties)
        self._idle: SimpleQueue[ov.InferRequest] = SimpleQueue()
        self._count = properties["NUM_STREAMS"]
        for _ in range(self._count):
            self._idle.put(self._model.create_infer_request())
        self._has_run = False

    def infer(self, inputs: dict[str, Any]) -> list[Floats]:
        request = self._idle.get()
        try:
            # Unlike `infer`, this runs on whichever of OpenVINO's streams is free.
            request.start_async(inputs, share_inputs=True)
            request.wait()
            if not self._has_run:  # The first run copies the weights into the kernels' layout.
                self._has_run = True
                release_pages(self._content)
                release_freed_memory()
            return [_to_array(tensor) for tensor in request.output_tensors]
        finally:
            self._idle.put(request)
            if inputs["slots"].shape[1] > _LONG_INPUT and self._idle.qsize() == self._count:
                with suppress(RuntimeError):  # Another batch has just begun.
                    self._model.release_memory()
                release_freed_memory()


def _to_array(tensor: ov.Tensor) -> Floats:
    is_bf16 = tensor.element_type == ov.Type.bf16
    return as_floats(tensor.data.view(np.uint16) if is_bf16 else tensor.data)
