"""A judge's weights, and what they say of some pairs."""

import hashlib
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import openvino as ov
from safetensors.numpy import load
from scipy.special import softmax

from yueni.contracts.inference import Inference
from yueni.resources import once
from yueni.schema import Model
from yueni.verdicts import Pair, Problem
from yueni_neural.architecture import Architecture
from yueni_neural.calibration import Calibration, calibration_path
from yueni_neural.checkpoints import Floats, Tensors, as_floats, chosen_checkpoint, is_default
from yueni_neural.compiled import CompiledGraph, quick_precision
from yueni_neural.cores import shared_cores
from yueni_neural.encoding import Tokens, Window, load_encoder
from yueni_neural.graph import GRAPH_VERSION
from yueni_neural.judge.graph import JudgeGraph
from yueni_neural.judge.heads import EXITS, Heads
from yueni_neural.judge.wording import reword
from yueni_neural.packing import LONG_INPUT, embed_tokens, pack, split_into_batches
from yueni_neural.settings import neural_settings
from yueni_neural.windows import decide, distinct_inputs

LANGUAGES = ("en", "ja")
WEIGHTS = Path(__file__).parent / "weights"
# Each part of the model keeps buffers for its largest batch, on every core.
_BATCH_TOKENS = 256
_COPY = Inference(logits=(8.0, 0.0, 0.0))


class Scales(Model):
    """What `training.pairs.scales` fits on the pairs set aside."""

    # For each exit, and then the last layer: what its logits are multiplied by.
    sharpness: list[float]
    # For each exit: the probability of a label at which a pair leaves there.
    sure: list[float]


class Judge:
    def __init__(self, language: str, adapters: bytes, scales: Scales) -> None:
        checkpoint, settings = chosen_checkpoint(language), neural_settings()
        self.identity, self.precision = checkpoint.identity, quick_precision(settings)
        self.digest = hashlib.sha256(adapters + scales.model_dump_json().encode()).hexdigest()[:12]
        self.encoder, self._scales = load_encoder(checkpoint), scales
        self._shape = Architecture.model_validate(checkpoint.config)
        self._tensors = Tensors(checkpoint)
        calibrated = calibration_path(checkpoint)

        def weights() -> dict[str, Floats]:
            return {name: as_floats(array) for name, array in load(adapters).items()}

        def build(layers: range, floats: str) -> ov.Model:
            calibration = Calibration.load(calibrated) if self.precision == "int8" else None
            graph = JudgeGraph(self._shape, Tensors(checkpoint), floats, calibration, weights())
            return graph.build_part(layers)

        self._heads = Heads(self._tensors, weights())
        made_of = bytes([GRAPH_VERSION]) + adapters + calibrated.read_bytes()
        self._parts = [
            CompiledGraph(
                f"judge-{language}-{start}-{stop}",
                made_of,
                partial(build, range(start, stop)),
                self.precision,
                settings.threads,
            )
            for start, stop in pairwise((0, *EXITS, self._shape.num_hidden_layers))
        ]

    def warm_up(self) -> None:
        """Load all that a request could need, which otherwise loads on first use."""
        filler = np.zeros(12, np.int32)
        for all_cores in True, False:
            self.climb([Tokens(filler, filler)], all_cores, early=False)

    def infer(
        self, pairs: Sequence[Pair], *, early: bool, urgent: bool
    ) -> list[Inference | Problem]:
        split = list(map(self._windows, pairs))
        inputs = distinct_inputs([e for e, p in zip(split, pairs, strict=True) if not _is_copy(p)])
        batches = split_into_batches(inputs.values(), _BATCH_TOKENS)
        climbs = shared_cores().read(partial(self.climb, early=early), batches, urgent=urgent)
        found = {key: Inference(logits=each[-1].tolist()) for key, each in climbs.items()}
        return [
            _COPY if _is_copy(pair) else decide(windows, found)
            for pair, windows in zip(pairs, split, strict=True)
        ]

    def _windows(self, pair: Pair) -> list[Window] | Problem:
        [windows] = self.encoder.windows([reword(pair)])
        if isinstance(windows, Problem) or len(windows) > 1:
            # A window's offsets must be those of the caller's own text.
            [windows] = self.encoder.windows([pair])
        return windows

    def climb(self, batch: Sequence[Tokens], all_cores: bool, *, early: bool) -> list[list[Floats]]:
        """Each input's logits at every head that it reached."""
        states = {n: embed_tokens(each, self._shape, self._tensors) for n, each in enumerate(batch)}
        logits: list[list[Floats]] = [[] for _ in batch]
        # Spreading over all cores takes a second copy of the weights, which only bytes can afford.
        all_cores = all_cores and self.precision == "int8"
        for step, part in enumerate(self._parts):
            if not states:
                break
            inputs = pack(list(states.values()), self._shape)
            sharpness = self._scales.sharpness[step]
            is_long = inputs["slots"].shape[1] > LONG_INPUT
            outputs = part.infer(inputs, all_cores=all_cores, is_long=is_long)
            for row, number in enumerate(list(states)):
                if step == len(EXITS):
                    logits[number].append(sharpness * self._heads.last(outputs[0][row]))
                    continue
                start, length = inputs["slots"][row, 0], len(states[number])
                states[number], projected = (each[start : start + length] for each in outputs)
                said = sharpness * self._heads.early(states[number], projected, EXITS[step])
                logits[number].append(said)
                if early and softmax(said).max() >= self._scales.sure[step]:
                    del states[number]
        return logits


def _is_copy(pair: Pair) -> bool:
    return pair.premise.strip().rstrip(".。") == pair.hypothesis.strip().rstrip(".。")


@once
def load_judge(language: str) -> Judge | None:
    """None where the user chose a model that the adapters do not fit."""
    if not is_default(chosen_checkpoint(language), language):
        return None
    scales = Scales.model_validate_json((WEIGHTS / f"{language}.json").read_bytes())
    return Judge(language, (WEIGHTS / f"{language}.safetensors").read_bytes(), scales)
