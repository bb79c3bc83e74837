"""The neural service's settings."""

from typing import Literal, NamedTuple

from pydantic import Field, PositiveInt
from pydantic_settings import SettingsConfigDict

from yueni.resources import once
from yueni.settings import Environment
from yueni_neural.processor import usable_cores

Precision = Literal["int8", "bf16", "fp32"]

ENGLISH_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
MULTILINGUAL_MODEL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
LARGE_MODEL = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
ENGLISH_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def default_model(language: str) -> str:
    return ENGLISH_MODEL if language == "en" else MULTILINGUAL_MODEL


class Pin(NamedTuple):
    revision: str
    # How the fingerprint of its files begins, by which a copy in a folder is recognised.
    fingerprint: str


PINS = {
    ENGLISH_MODEL: Pin("6f5cf0a2b59cabb106aca4c287eed12e357e90eb", "680d7754e7798d19"),
    MULTILINGUAL_MODEL: Pin("b5113eb38ab63efdd7f280f8c144ea8b13f978ce", "0e9ef64edc4fa05e"),
    LARGE_MODEL: Pin("b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7", "6b6ce9355e5406ec"),
    ENGLISH_ENCODER: Pin("1110a243fdf4706b3f48f1d95db1a4f5529b4d41", "e94335ea03094cbe"),
    MULTILINGUAL_ENCODER: Pin("e8f8c211226b894fcb81acc59f3b34ba3efd5f42", "21f5cb5669f6d089"),
}


class NeuralSettings(Environment):
    model_config = SettingsConfigDict(env_prefix="YUENI_NEURAL_")

    # Each is a folder, a Hugging Face name, or `name@revision`.
    english_model: str = ENGLISH_MODEL
    multilingual_model: str = MULTILINGUAL_MODEL
    large_model: str = LARGE_MODEL
    english_encoder: str = ENGLISH_ENCODER
    multilingual_encoder: str = MULTILINGUAL_ENCODER
    # Whether a worker loads the large model as it starts, and not on first use.
    large: bool = False
    precision: Literal["auto", "bf16", "fp32"] = "auto"
    device: str = Field("cpu", pattern=r"^(cpu|cuda(:\d+)?)$")
    threads: PositiveInt = Field(default_factory=usable_cores)


@once
def neural_settings() -> NeuralSettings:
    return NeuralSettings()
