"""One entailment model: a quick look at every pair, and an exact one at close calls."""

import logging
import math
from collections.abc import Iterable, Sequence
from contextlib import suppress

import numpy as np

from yueni.contracts.inference import STATE_TYPE, Inference
from yueni.verdicts import Pair, Problem
from yueni_neural.backend import Backend, Reading
from yueni_neural.calibration import Calibration, calibration_path
from yueni_neural.checkpoints import Checkpoint, Floats, unusable
from yueni_neural.compiled import exact_precision, quick_precision
from yueni_neural.cores import Cores
from yueni_neural.encoding import load_encoder
from yueni_neural.lean import LeanBackend, has_lean_graph
from yueni_neural.packing import split_into_batches
from yueni_neural.probes import PROBES, label_columns
from yueni_neural.settings import NeuralSettings
from yueni_neural.stock import StockBackend
from yueni_neural.windows import decide, distinct_inputs

# In logits. Nearer than this to a decision, int8's rounding might have tipped it.
CLOSE_CALL = 0.3
# In logits. Sound int8 moves the probes by 0.1 at most.
PROBE_TOLERANCE = 0.25
# The contradiction logit of a model that has no such label.
NEVER = -30.0

log = logging.getLogger(__name__)


class CrossEncoder:
    def __init__(self, checkpoint: Checkpoint, settings: NeuralSettings, cores: Cores) -> None:
        self.checkpoint = checkpoint
        self.encoder = load_encoder(checkpoint)
        self._cores = cores
        self._probes = [self.encoder.whole(pair) for pair in PROBES]
        self._exact = _exact_backend(checkpoint, settings)
        int8 = self._checked_int8(settings)
        self._quick, logits = int8 or (self._exact, self._probe(self._exact))
        self._columns = label_columns(checkpoint, logits)

    @property
    def precision(self) -> str:
        return "+".join(dict.fromkeys([self._quick.precision, self._exact.precision]))

    @property
    def exact_precision(self) -> str:
        return self._exact.precision

    def warm_up(self) -> None:
        """Load all that a request could need, which otherwise loads on first use."""
        for backend in self._quick, self._exact:
            backend.read(self._probes[:1])

    def stand_by(self) -> None:
        """Do the slow part of loading, and hold no weights until a pair needs them."""
        for backend in self._quick, self._exact:
            if isinstance(backend, LeanBackend):
                backend.graph.compile()
                backend.graph.unload()

    def infer(
        self, pairs: Sequence[Pair], *, hidden: bool, exact: bool, boundary: float, urgent: bool
    ) -> list[Inference | Problem]:
        split = self.encoder.windows(pairs)
        inputs = distinct_inputs(split)

        def read(backend: Backend, keys: Iterable[bytes]) -> dict[bytes, Inference]:
            # Spreading over all cores takes a second copy of the weights, so only one kind does.
            spread = backend is self._quick
            readings = self._cores.read(
                lambda batch, all_cores: backend.read(batch, all_cores=all_cores and spread),
                split_into_batches([inputs[key] for key in keys], backend.batch_tokens),
                urgent=urgent,
            )
            return {key: self._inference(reading, hidden) for key, reading in readings.items()}

        first = self._exact if exact else self._quick
        found = read(first, inputs)
        if first is not self._exact:
            close = [key for key, each in found.items() if is_close_call(each.logits, boundary)]
            found |= read(self._exact, close)
        return [decide(each, found) for each in split]

    def _inference(self, reading: Reading, hidden: bool) -> Inference:
        entailment, neutral, contradiction = [*reading.logits[self._columns].tolist(), NEVER][:3]
        return Inference(
            logits=(entailment, neutral, contradiction),
            first_token=reading.first_token.astype(STATE_TYPE).tobytes() if hidden else None,
            mean_pooled=reading.mean_pooled.astype(STATE_TYPE).tobytes() if hidden else None,
        )

    def _checked_int8(self, settings: NeuralSettings) -> tuple[Backend, Floats] | None:
        """The int8 back end and its answers to the probes, if it is wanted and they are right."""
        path = calibration_path(self.checkpoint)
        wanted = quick_precision(settings) == "int8" and settings.device == "cpu"
        if not (wanted and path.exists()):
            return None
        backend = LeanBackend(self.checkpoint, "int8", settings.threads)
        with suppress(RuntimeError):  # OpenVINO has no kernel for this CPU.
            logits = self._probe(backend)
            if abs(logits - Calibration.load(path).probe_logits).max() < PROBE_TOLERANCE:
                return backend, logits
        log.warning(
            "int8 failed its check on this CPU, so %s runs without it", self.checkpoint.name
        )
        return None

    def _probe(self, backend: Backend) -> Floats:
        readings = backend.read(self._probes, all_cores=True)
        return np.stack([reading.logits for reading in readings])


def is_close_call(logits: tuple[float, float, float], boundary: float) -> bool:
    """Whether the label nearly changed: among three, between two, or at the caller's boundary."""
    _, second, first = sorted(logits)
    log_odds = logits[0] - float(np.logaddexp(logits[1], logits[2]))
    margins = first - second, log_odds, log_odds - math.log(boundary / (1 - boundary))
    return min(map(abs, margins)) < CLOSE_CALL


def _exact_backend(checkpoint: Checkpoint, settings: NeuralSettings) -> Backend:
    for kind in checkpoint.config.get("architectures") or ():
        if not kind.endswith("ForSequenceClassification"):
            raise unusable(
                checkpoint.name, f"it is a {kind}. Choose one fine-tuned for entailment."
            )
    if settings.device != "cpu" or not has_lean_graph(checkpoint):
        return StockBackend(checkpoint, settings)
    return LeanBackend(checkpoint, exact_precision(settings), settings.threads)
