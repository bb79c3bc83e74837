"""What lets a model run in int8. `training/neural_calibration.py` makes it, once for each model."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from yueni_neural.checkpoints import Checkpoint, Floats

# The matrix products of a layer, each with the projections that it fuses.
PRODUCTS = {
    "attention.self": (".query_proj", ".key_proj", ".value_proj"),
    "attention.output.dense": ("",),
    "intermediate.dense": ("",),
    "output.dense": ("",),
}


def zero_level(product: str) -> int:
    """Which of a byte's 256 levels stands for zero. After GELU, little is negative."""
    return 32 if product.split(".", 3)[3] == "output.dense" else 128


def calibration_path(checkpoint: Checkpoint) -> Path:
    return Path(__file__).parent / "calibrations" / f"{checkpoint.revision[:12]}.npz"


@dataclass(frozen=True)
class Calibration:
    # By product: each input channel's centre, and the scale that evens out its errors.
    channels: dict[str, Floats]
    # What fp32 gives for the probe pairs, in the model's own label order.
    probe_logits: Floats

    @classmethod
    def load(cls, path: Path) -> "Calibration":
        with np.load(path) as file:
            arrays = {name: file[name].astype(np.float32) for name in file}
        return cls(probe_logits=arrays.pop("probe_logits"), channels=arrays)

    def save(self, path: Path) -> None:
        halves = {name: array.astype(np.float16) for name, array in self.channels.items()}
        np.savez(path, allow_pickle=False, probe_logits=self.probe_logits, **halves)
