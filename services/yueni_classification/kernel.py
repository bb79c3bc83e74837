"""Kernel ridge regression over landmarks, which takes time in proportion to the pairs."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from pydantic import model_validator

from yueni.contracts.inference import STATE_TYPE
from yueni.schema import Model
from yueni_classification.arrays import Floats, Integers, Matrix, Vector, require
from yueni_classification.descriptions import Inputs

Points = NDArray[np.float32]

MOST_LANDMARKS = 2_000
# What each part of a description counts for in a squared distance.
_CUES, _FIRST_TOKEN, _MEAN_STATE = 0.1, 0.1, 0.2
_PENALTIES = (0.01, 0.03, 0.1, 0.3, 1.0, 3.0)
_SAMPLE_PAIRS = 16_000
_CHUNK_PAIRS = 2_000


class Landmarks(Model):
    """Typical pairs of the training data. Any pair is described by how near it lies to each."""

    centre: Vector
    scale: Vector
    # Half floats, a landmark after another.
    places: bytes

    @model_validator(mode="after")
    def _check_shape(self) -> Self:
        require(len(self.centre) == len(self.scale) > 0, "a centre and a scale for each input")
        require(0 < len(self.points) <= MOST_LANDMARKS, f"1 to {MOST_LANDMARKS:,} landmarks")
        require(np.isfinite(self.points).all(), "landmarks of finite numbers")
        return self

    @cached_property
    def points(self) -> Points:
        halves = np.frombuffer(self.places, STATE_TYPE)
        return halves.reshape(-1, len(self.centre)).astype(np.float32)

    @cached_property
    def _squared_lengths(self) -> Points:
        lengths: Points = np.square(self.points).sum(axis=1)
        return lengths

    def place(self, inputs: Inputs) -> Points:
        return _place(inputs, self.centre, self.scale)

    def nearness(self, points: Points, *, repeatable: bool = False) -> Floats:
        """With `repeatable`, a row is rounded in the same way whatever its batch, more slowly."""
        products = np.einsum("pf,lf->pl", points, self.points, optimize=not repeatable)
        lengths = np.square(points).sum(axis=1, keepdims=True) + self._squared_lengths
        return np.asarray(np.exp(2 * products - lengths, dtype=np.float64))


class KernelRidge(Model):
    landmarks: Landmarks
    # A row for each landmark, a column for each label.
    coefficients: Matrix

    @model_validator(mode="after")
    def _check_shape(self) -> Self:
        require(len(self.coefficients) == len(self.landmarks.points), "a row for each landmark")
        return self

    def scores(self, inputs: Inputs) -> Floats:
        nearness = self.landmarks.nearness(self.landmarks.place(inputs), repeatable=True)
        return np.asarray(np.einsum("pl,ls->ps", nearness, self.coefficients))


def choose_landmarks(inputs: Inputs, most: int, seed: int) -> Landmarks:
    from sklearn.cluster import KMeans

    sample = inputs.take(np.random.default_rng(seed).permutation(len(inputs.odds))[:_SAMPLE_PAIRS])
    centre, scale = _centre_and_scale(sample)
    points = np.unique(_place(sample, centre, scale), axis=0)
    if len(points) > most:
        clusters = KMeans(most, init="random", n_init=1, max_iter=4, random_state=seed)
        points = clusters.fit(points).cluster_centers_
    return Landmarks(centre=centre, scale=scale, places=points.astype(STATE_TYPE).tobytes())


def fit_kernel_ridge(
    inputs: Inputs, targets: Integers, folds: Integers, landmarks: Landmarks
) -> tuple[KernelRidge, Floats]:
    """The fit on all pairs, and for each fold the scores of all pairs.

    Those come from fits that saw neither that fold nor the pair's own, so whatever is stacked on
    them can be cross-validated in turn.
    """
    from scipy.linalg import cho_factor, cho_solve

    goals = np.eye(targets.max() + 1)[targets]
    goals -= goals.mean(axis=0)
    every_fold, size = range(folds.max() + 1), len(landmarks.points)
    roughness = landmarks.nearness(landmarks.points) + 1e-3 * np.eye(size)

    def chunks(fold: int) -> Iterator[tuple[Integers, Floats]]:
        rows = np.flatnonzero(folds == fold)
        for start in range(0, len(rows), _CHUNK_PAIRS):
            chunk = rows[start : start + _CHUNK_PAIRS]
            yield chunk, landmarks.nearness(landmarks.place(inputs.take(chunk)))

    # Each fold's share of the normal equations. A fit on any folds needs no more than these.
    grams = np.zeros((len(every_fold), size, size))
    moments = np.zeros((len(every_fold), size, goals.shape[1]))
    for fold in every_fold:
        for rows, nearness in chunks(fold):
            grams[fold] += nearness.T @ nearness
            moments[fold] += nearness.T @ goals[rows]

    @cache
    def solve(penalty: float, without: frozenset[int]) -> Floats:
        kept = np.array([fold not in without for fold in every_fold], dtype=float)
        factor = cho_factor(np.tensordot(kept, grams, 1) + penalty * roughness)
        return np.asarray(cho_solve(factor, np.tensordot(kept, moments, 1)))

    def squared_error(penalty: float) -> float:
        """Over all held-out pairs, less a constant."""
        fits = ((solve(penalty, frozenset({fold})), fold) for fold in every_fold)
        return sum(np.sum(fit * (grams[fold] @ fit - 2 * moments[fold])) for fit, fold in fits)

    penalty = min(_PENALTIES, key=squared_error)
    held_out = np.empty((len(every_fold), *goals.shape))
    for fold in every_fold:
        fits = np.array([solve(penalty, frozenset({fold, other})) for other in every_fold])
        for rows, nearness in chunks(fold):
            held_out[:, rows] = nearness @ fits
    return KernelRidge(landmarks=landmarks, coefficients=solve(penalty, frozenset())), held_out


def _centre_and_scale(inputs: Inputs) -> tuple[Floats, Floats]:
    odds, cues, states = (part.shape[1] for part in inputs)
    # There are as many hidden vectors as odds: two for each direction.
    vectors = np.repeat([_FIRST_TOKEN, _MEAN_STATE] * (odds // 2), states // odds) * 2 / states
    shares = np.concatenate([np.zeros(odds), np.full(cues, _CUES) / cues, vectors])
    # Without a floor, a cue that is seldom set would outweigh all else whenever it is.
    floors = np.repeat([0.25, 0.01], [odds + cues, states])
    values = inputs.values()
    return values.mean(axis=0), np.sqrt(shares) / np.maximum(values.std(axis=0), floors)


def _place(inputs: Inputs, centre: Floats, scale: Floats) -> Points:
    return (inputs.values() - centre.astype(np.float32)) * scale.astype(np.float32)
