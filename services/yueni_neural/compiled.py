"""Compiles a graph for this CPU, keeps it in the cache, and runs it."""

import hashlib
import io
import logging
import mmap
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import numpy as np
import openvino as ov

from yueni.resources import cached_folder, once
from yueni_neural.checkpoints import Floats, as_floats
from yueni_neural.memory import release_freed_memory, release_pages
from yueni_neural.processor import gains_from_int8, instruction_sets
from yueni_neural.settings import NeuralSettings, Precision

# Workers on other kinds of CPU may share the cache, so only a graph unused for this long goes.
_STALE_SECONDS = 30 * 86400

log = logging.getLogger(__name__)


@once
def _runtime() -> ov.Core:
    return ov.Core()


def _native_floats() -> Precision:
    capabilities = _runtime().get_property("CPU", "OPTIMIZATION_CAPABILITIES")
    return "bf16" if "BF16" in capabilities else "fp32"


def exact_precision(settings: NeuralSettings) -> Precision:
    return "fp32" if settings.precision == "fp32" else _native_floats()


def quick_precision(settings: NeuralSettings) -> Precision:
    return (
        "int8" if settings.precision == "auto" and gains_from_int8() else exact_precision(settings)
    )


class CompiledGraph:
    def __init__(
        self,
        name: str,
        made_of: bytes,
        build: Callable[[str], ov.Model],
        precision: Precision,
        threads: int,
    ) -> None:
        """`made_of` holds all that `build` depends on, but for the type of floats that it gets."""
        self._name, self._made_of, self._build = f"{name}-{precision}", made_of, build
        self._threads = threads
        self._floats = "f32" if "fp32" in (precision, _native_floats()) else "bf16"
        self._streams = once(self._load)

    def infer(self, inputs: dict[str, Any], *, all_cores: bool, is_long: bool) -> list[Floats]:
        """After a long input, attention's buffers are given back."""
        return self._streams(all_cores).infer(inputs, is_long)

    def unload(self) -> None:
        """Give its memory back, until it is next used."""
        self._streams = once(self._load)
        release_freed_memory()

    def _load(self, all_cores: bool) -> "_Streams":
        properties = self._properties(1 if all_cores else self._threads)
        try:
            return _Streams(self.compile(), properties)
        except (RuntimeError, ValueError, FileNotFoundError):
            log.warning("The compiled graph %s is damaged, and is compiled again", self._name)
            shutil.rmtree(self.compile().parent, ignore_errors=True)
            return _Streams(self.compile(), properties)

    def compile(self) -> Path:
        """Into the cache, unless it is there."""
        made_by = f"{ov.get_version()} {sorted(instruction_sets())} {self._floats}".encode()
        digest = hashlib.sha256(made_by + self._made_of).hexdigest()[:12]
        folder = cached_folder(f"graphs/{self._name}-{digest}", self._compile_into)
        with suppress(OSError):  # The cache may be read-only.
            folder.touch()
        return folder / "model.blob"

    def _compile_into(self, folder: Path) -> None:
        _prune(folder.parent)
        compiled = io.BytesIO()
        model = _runtime().compile_model(self._build(self._floats), "CPU", self._properties(1))
        model.export_model(compiled)
        (folder / "model.blob").write_bytes(compiled.getbuffer())
        (folder / "size").write_text(str(compiled.getbuffer().nbytes))

    def _properties(self, streams: int) -> dict[str, Any]:
        return {
            "INFERENCE_PRECISION_HINT": self._floats,
            "INFERENCE_NUM_THREADS": self._threads,
            "NUM_STREAMS": streams,
            "ENABLE_HYPER_THREADING": True,
            # Other models and services share these cores.
            "ENABLE_CPU_PINNING": False,
        }


def _prune(graphs: Path) -> None:
    for folder in graphs.iterdir():
        with suppress(OSError):  # Another worker may be pruning too.
            if folder.is_dir() and folder.stat().st_mtime < time.time() - _STALE_SECONDS:
                shutil.rmtree(folder)


class _Streams:
    """A compiled graph, with a request for each batch that it can run at one time."""

    def __init__(self, path: Path, properties: dict[str, Any]) -> None:
        # OpenVINO trusts the offsets in a file, and would read past the end of one cut short.
        if path.stat().st_size != int(path.with_name("size").read_text()):
            raise ValueError(f"{path} is cut short")
        with path.open("rb") as file:
            self._content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
        self._blob = ov.Tensor(np.frombuffer(self._content, np.uint8), shared_memory=True)
        self._model = _runtime().import_model(self._blob, "CPU", properties)
        self._idle: SimpleQueue[ov.InferRequest] = SimpleQueue()
        self._count = properties["NUM_STREAMS"]
        for _ in range(self._count):
            self._idle.put(self._model.create_infer_request())
        self._has_run = False

    def infer(self, inputs: dict[str, Any], is_long: bool) -> list[Floats]:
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
            if is_long and self._idle.qsize() == self._count:
                with suppress(RuntimeError):  # Another batch has just begun.
                    self._model.release_memory()
                release_freed_memory()


def _to_array(tensor: ov.Tensor) -> Floats:
    is_bf16 = tensor.element_type == ov.Type.bf16
    return as_floats(tensor.data.view(np.uint16) if is_bf16 else tensor.data)
