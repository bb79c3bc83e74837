"""A reader's weights, and what they give for one layout."""

import hashlib
from typing import NamedTuple

import numpy as np
import openvino as ov
from safetensors.numpy import load

from yueni.resources import once
from yueni_neural.architecture import Architecture
from yueni_neural.calibration import Calibration, calibration_path
from yueni_neural.checkpoints import (
    Checkpoint,
    Floats,
    Tensors,
    as_floats,
    chosen_checkpoint,
    find_checkpoint,
    is_default,
)
from yueni_neural.compiled import CompiledGraph, quick_precision
from yueni_neural.encoding import Integers, load_encoder
from yueni_neural.reader.adapters import LIMITS, LINE_SHARE, adapters_path, position_picks
from yueni_neural.reader.graph import GRAPH_VERSION, INPUTS, ReaderGraph
from yueni_neural.reader.hints import has_limit
from yueni_neural.reader.layout import Layout
from yueni_neural.reader.script import Line
from yueni_neural.settings import (
    ENGLISH_MODEL,
    MULTILINGUAL_MODEL,
    Precision,
    neural_settings,
)

BASE_MODELS = {"en": ENGLISH_MODEL, "multilingual": MULTILINGUAL_MODEL}
_LONG_INPUT = 512


class Look(NamedTuple):
    """What one reading says of one line. All but the last two are logits."""

    # That it is wrong; if so, that it is contradicted; and if not, that it claims nothing.
    wrong: float
    contradicted: float
    talk: float
    # For each token: that it is wrong, and if so that it is contradicted.
    words: Floats
    offsets: Integers
    # By sentence of the source: the share of each token's attention that it drew.
    attention: dict[int, Floats]


class ReaderModel:
    def __init__(
        self, name: str, contents: tuple[bytes, bytes], precision: Precision, threads: int
    ) -> None:
        """`contents` are those of two files of adapters: the usual ones, and those for limits."""
        checkpoint = _base_model(name)
        self.encoder = load_encoder(checkpoint)
        self.digest = hashlib.sha256(b"".join(contents)).hexdigest()[:12]
        self.identity, self.precision = checkpoint.identity, precision
        self._shape = Architecture.model_validate(checkpoint.config)
        self._tensors = Tensors(checkpoint)
        self._outside_graph = [
            [as_floats(adapters[part]) for part in ("hints", "hint_logits", "trust")]
            for adapters in map(load, contents)
        ]
        calibrated = calibration_path(checkpoint)

        def build(floats: str) -> ov.Model:
            calibration = Calibration.load(calibrated) if precision == "int8" else None
            weights = [{part: as_floats(a) for part, a in load(each).items()} for each in contents]
            return ReaderGraph(
                self._shape, Tensors(checkpoint), floats, calibration, weights
            ).build()

        made_of = f"{GRAPH_VERSION} {self.digest}".encode() + calibrated.read_bytes()
        self._graph = CompiledGraph(f"reader-{name}", made_of, build, precision, threads)

    def look(self, layout: Layout, *, all_cores: bool = False) -> dict[Line, Look]:
        size, choice = len(layout.sentences), int(has_limit(layout.hints))
        hints, hint_logits, trust = self._outside_graph[choice]
        in_use, picks = position_picks(self._shape, layout)
        values = (
            self._tensors.rows("embeddings.word_embeddings.weight", layout.ids),
            np.pad(hints[layout.hints].sum(axis=1), ((size, 0), (0, 0))),
            np.arange(len(layout.ids))[:, None] >= size,
            np.array([size, len(layout.hints)]),
            in_use,
            layout.cues,
            np.array([choice]),
            *(*picks[:2], layout.mask[:size]),
            *(*picks[2:], layout.mask[size:]),
        )
        inputs = {
            name: value.astype(kind, copy=False)
            for (name, (kind, _)), value in zip(INPUTS.items(), values, strict=True)
        }
        # Spreading over all cores takes a second copy of the weights, which only bytes can afford.
        logits, own, attention = self._graph.infer(
            inputs,
            all_cores=all_cores and self.precision == "int8",
            is_long=len(layout.ids) > _LONG_INPUT,
        )
        logits += hint_logits[layout.hints].sum(axis=1)
        logits[:, :3] += trust * own
        numbers = np.unique(layout.sentences[layout.sentences >= 0])
        drawn = attention[:, :size] @ (layout.sentences[:, None] == numbers).astype(np.float32)
        looks = {}
        for line, (span, offsets) in layout.lines.items():
            by_sentence = dict(zip(numbers.tolist(), drawn[span][1:-1].T, strict=True))
            looks[line] = _look(logits[span], offsets, by_sentence)
        return looks


def _look(logits: Floats, offsets: Integers, attention: dict[int, Floats]) -> Look:
    entailed, neutral, contradicted, talk = logits[0, :4].tolist()
    wrong = float(np.logaddexp(neutral, contradicted) - np.logaddexp(entailed, talk))
    words = logits[1:-1, 4:] + LINE_SHARE * np.array([wrong, contradicted - neutral], np.float32)
    return Look(wrong, contradicted - neutral, talk - entailed, words, offsets, attention)


def _base_model(name: str) -> Checkpoint:
    """The adapters fit one model only. A user's folder serves if it is a copy of that."""
    chosen = chosen_checkpoint(name)
    return chosen if is_default(chosen, name) else find_checkpoint(BASE_MODELS[name])


def reader_name(language: str) -> str:
    return "en" if language == "en" else "multilingual"


@once
def load_reader(name: str) -> ReaderModel:
    settings = neural_settings()
    precision = quick_precision(settings)
    contents = adapters_path(name).read_bytes(), adapters_path(name + LIMITS).read_bytes()
    return ReaderModel(name, contents, precision, settings.threads)
