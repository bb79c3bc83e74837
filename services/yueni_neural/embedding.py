"""Sentence vectors from a small BERT, for finding text by its meaning."""

from collections.abc import Sequence

import numpy as np

from yueni.resources import once
from yueni_neural.checkpoints import Floats, find_checkpoint, unusable
from yueni_neural.compiled import exact_precision
from yueni_neural.cores import shared_cores
from yueni_neural.encoding import Encoder, Tokens
from yueni_neural.lean import LeanBackend
from yueni_neural.packing import split_into_batches
from yueni_neural.settings import neural_settings


class _SentenceEncoder:
    def __init__(self, source: str) -> None:
        settings = neural_settings()
        self.checkpoint = find_checkpoint(source)
        if self.checkpoint.config.get("model_type") != "bert":
            raise unusable(source, "a sentence encoder must be a BERT model with mean pooling.")
        self._encoder = Encoder(self.checkpoint)
        self._backend = LeanBackend(self.checkpoint, exact_precision(settings), settings.threads)

    def embed(self, texts: Sequence[str], urgent: bool) -> Floats:
        parts = [self._encoder.alone(text) for text in texts]
        distinct = {tokens.key: tokens for each in parts for tokens in each}
        # The model is small, so a batch must be large to be worth its overhead.
        batches = split_into_batches(distinct.values(), 2 * self._backend.batch_tokens)
        means = shared_cores().read(self._read, batches, urgent=urgent)
        vectors = np.empty((len(texts), self.checkpoint.config["hidden_size"]), np.float32)
        for vector, each in zip(vectors, parts, strict=True):
            vector[:] = sum(means[tokens.key] * len(tokens.ids) for tokens in each)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    def _read(self, batch: list[Tokens], _all_cores: bool) -> Floats:
        # One core is quick enough, and spares a second copy of the weights.
        return self._backend.run(batch, all_cores=False)[0]


_load = once(_SentenceEncoder)


def _encoder(language: str) -> _SentenceEncoder:
    settings = neural_settings()
    return _load(settings.english_encoder if language == "en" else settings.multilingual_encoder)


@once
def load_encoders() -> None:
    """For a stage's `@needs`."""
    for language in "en", "ja":
        embed(["a"], language)


def encoder_identity(language: str) -> str:
    return _encoder(language).checkpoint.identity


def embed(texts: Sequence[str], language: str, *, urgent: bool = True) -> Floats:
    """A unit vector for each text, whatever its batch."""
    return _encoder(language).embed(texts, urgent)
