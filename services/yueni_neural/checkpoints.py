"""A model's files, from Hugging Face or a folder."""

import hashlib
import json
import mmap
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yueni.errors import YueniError
from yueni.resources import cached_folder, downloading, once
from yueni_neural.memory import release_pages
from yueni_neural.settings import PINS, default_model, neural_settings

Floats = NDArray[np.float32]

_WEIGHTS = "*.safetensors"
_FILES = [_WEIGHTS, "*.json", "*.model", "merges.txt", "vocab.txt"]
_ELEMENT_TYPES = {"F32": "<f4", "F16": "<f2", "BF16": "<u2"}
# Each row that is read maps its neighbours too, and would soon have mapped the whole table.
_MOST_ROWS_HELD = 4096


def unusable(name: str, reason: str) -> YueniError:
    return YueniError("unusable_model", f"The model {name!r} cannot be used: {reason}")


@dataclass(frozen=True)
class Checkpoint:
    name: str
    revision: str
    folder: Path

    @property
    def identity(self) -> str:
        return f"{self.name}@{self.revision[:12]}"

    @cached_property
    def config(self) -> dict[str, Any]:
        return dict(json.loads((self.folder / "config.json").read_bytes()))

    def transformers(self) -> Any:
        """The library, for a model that cannot do without it."""
        try:
            import torch  # noqa: F401 - transformers imports without it, and fails later
            import transformers
        except ImportError:
            reason = "it needs transformers. Run `pip install '.[transformers]'` in Yueni's folder."
            raise unusable(self.name, reason) from None
        return transformers


def find_checkpoint(source: str) -> Checkpoint:
    folder = Path(source).expanduser()
    if not folder.is_dir() and (folder.is_absolute() or source.startswith(".")):
        raise unusable(source, "there is no such folder.")
    checkpoint = _from_folder(folder) if folder.is_dir() else _from_hub(source)
    for pattern in ("config.json", _WEIGHTS):
        if not any(checkpoint.folder.glob(pattern)):
            raise unusable(source, f"it has no {pattern}. Save it with `save_pretrained`.")
    return checkpoint


@once
def chosen_checkpoint(language: str) -> Checkpoint:
    """The entailment model that the settings name for a language."""
    settings = neural_settings()
    return find_checkpoint(
        settings.english_model if language == "en" else settings.multilingual_model
    )


def is_default(checkpoint: Checkpoint, language: str) -> bool:
    """Whether it is the language's default model, which shipped adapters fit, or a copy of that."""
    return checkpoint.revision == PINS[default_model(language)].revision


def _from_folder(folder: Path) -> Checkpoint:
    # By content, so that copies on several workers sign alike and a retrained model does not.
    digest = hashlib.sha256()
    patterns = _WEIGHTS, "config.json", "tokenizer.json"
    for path in sorted(path for pattern in patterns for path in folder.glob(pattern)):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    for name, pin in PINS.items():
        if digest.hexdigest().startswith(pin.fingerprint):
            return Checkpoint(name, pin.revision, folder)
    return Checkpoint(folder.resolve().name, digest.hexdigest(), folder)


def _from_hub(source: str) -> Checkpoint:
    name, _, revision = source.partition("@")
    revision = revision or (PINS[name].revision if name in PINS else "main")

    def download(folder: Path) -> None:
        import huggingface_hub

        with downloading(f"the model {name} from Hugging Face"):
            commit = huggingface_hub.model_info(name, revision=revision).sha or revision
            huggingface_hub.snapshot_download(
                name,
                revision=commit,
                local_dir=folder,
                allow_patterns=_FILES,
                ignore_patterns="*/*",
            )
        (folder / "commit").write_text(commit)

    folder = cached_folder("models/" + f"{name}@{revision}".replace("/", "--"), download)
    return Checkpoint(name, (folder / "commit").read_text(), folder)


class Tensors:
    """The weights, mapped and not read: of the embeddings, only the rows in use take memory."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._arrays: dict[str, NDArray[Any]] = {}
        self._files: list[mmap.mmap] = []
        self._rows_held = 0
        for path in checkpoint.folder.glob(_WEIGHTS):
            with path.open("rb") as file:
                content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            self._files.append(content)
            data_start = 8 + int.from_bytes(content[:8], "little")
            for name, entry in json.loads(content[8:data_start]).items():
                if element_type := _ELEMENT_TYPES.get(entry.get("dtype")):
                    offset = data_start + entry["data_offsets"][0]
                    array = np.ndarray(entry["shape"], element_type, content, offset)
                    self._arrays[_plain_name(name)] = array

    def __contains__(self, name: str) -> bool:
        return name in self._arrays

    def __getitem__(self, name: str) -> Floats:
        return as_floats(self._arrays[name])

    def rows(self, name: str, indices: NDArray[np.int32] | slice) -> Floats:
        values = as_floats(self._arrays[name][indices])
        self._rows_held += len(values)
        if self._rows_held > _MOST_ROWS_HELD:
            self._rows_held = 0
            for content in self._files:
                release_pages(content)
        return values


def _plain_name(name: str) -> str:
    """As DeBERTa names it, with no prefix. BERT differs in little else."""
    return re.sub(r"\.(query|key|value)\.", r".\1_proj.", re.sub(r"^(deberta|bert)\.", "", name))


def as_floats(values: NDArray[Any]) -> Floats:
    if values.dtype == np.uint16:  # bfloat16 is the upper half of a float32.
        return (values.astype(np.uint32) << 16).view(np.float32)
    return values.astype(np.float32)
