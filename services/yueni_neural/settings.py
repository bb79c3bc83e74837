"""The neural service's settings."""

import math
import os
from pathlib import Path
from typing import Literal

from pydantic import Field, PositiveInt
from pydantic_settings import SettingsConfigDict

from yueni.settings import Environment

Precision = Literal["int8", "bf16", "fp32"]

ENGLISH_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
MULTILINGUAL_MODEL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
LARGE_MODEL = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
PINNED_REVISIONS = {
    ENGLISH_MODEL: "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    MULTILINGUAL_MODEL: "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    LARGE_MODEL: "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
}


def usable_cores(cgroup_limit: Path = Path("/sys/fs/cgroup/cpu.max")) -> int:
    """The cores that this process may run on, or its container's CPU limit if that is less."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    quota, period = cgroup_limit.read_text().split() if cgroup_limit.exists() else ("max", "")
    if quota == "max":
        return cores or 1
    return min(cores or 1, math.ceil(int(quota) / int(period)))


class NeuralSettings(Environment):
    model_config = SettingsConfigDict(env_prefix="YUENI_NEURAL_")

    # Each is a folder, a Hugging Face name, or `name@revision`.
    english_model: str = ENGLISH_MODEL
    multilingual_model: str = MULTILINGUAL_MODEL
    large_model: str = LARGE_MODEL
    # Whether a worker loads the large model.
    large: bool = False
    precision: Precision | Literal["auto"] = "auto"
    device: str = "cpu"
    threads: PositiveInt = Field(default_factory=usable_cores)
