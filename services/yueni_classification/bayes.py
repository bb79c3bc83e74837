"""Gaussian naive Bayes, and WEKA's Bayesian network: MDL bins, K2 search, simple estimator."""

import math
from typing import Literal

import numpy as np
from pydantic import NonNegativeInt

from yueni.schema import Model
from yueni_classification.arrays import (
    Floats,
    Integers,
    Matrix,
    Vector,
    normalise,
    require,
    softmax,
)
from yueni_classification.discretisation import find_cuts

# The count that every cell of a table starts from.
_ALPHA = 0.5
_LEAST_VARIANCE = 1e-9


class GaussianBayes(Model):
    kind: Literal["gaussian"] = "gaussian"
    priors: Vector
    means: Matrix
    variances: Matrix

    def check_shape(self, features: int, labels: int) -> None:
        require(self.priors.shape == (labels,), "a prior for each label")
        shapes = {self.means.shape, self.variances.shape}
        require(shapes == {(labels, features)}, "a mean and a variance for each label and feature")

    def probabilities(self, values: Floats) -> Floats:
        surprises = [
            (np.log(variances) + np.square(values - means) / variances).sum(axis=1) / 2
            for means, variances in zip(self.means, self.variances, strict=True)
        ]
        return softmax(np.log(self.priors) - np.column_stack(surprises))


def fit_gaussian_bayes(values: Floats, targets: Integers) -> GaussianBayes:
    from sklearn.naive_bayes import GaussianNB

    fitted = GaussianNB().fit(values, targets)
    variances = np.maximum(fitted.var_, _LEAST_VARIANCE)
    return GaussianBayes(priors=fitted.class_prior_, means=fitted.theta_, variances=variances)


class Node(Model):
    """One feature of a network."""

    # A value equal to a cut falls in the lower bin.
    cuts: Vector
    # The features that it depends on, beside the label.
    parents: list[NonNegativeInt]
    # The probability of its bin. A row for each label; the columns run over the parents' bins and
    # then its own, the last fastest.
    table: Matrix


class BayesNetwork(Model):
    kind: Literal["network"] = "network"
    priors: Vector
    nodes: list[Node]

    def check_shape(self, features: int, labels: int) -> None:
        require(self.priors.shape == (labels,), "a prior for each label")
        require(len(self.nodes) == features, "a node for each feature")
        for index, node in enumerate(self.nodes):
            earlier = len(node.parents) <= index and all(each < index for each in node.parents)
            require(earlier, "parents that come before their node")
            cells = math.prod(len(self.nodes[each].cuts) + 1 for each in [*node.parents, index])
            require(node.table.shape == (labels, cells), "a probability for each label and bin")

    def probabilities(self, values: Floats) -> Floats:
        binned = _Binned(values, [node.cuts for node in self.nodes])
        scores = np.tile(np.log(self.priors), (len(values), 1))
        for index, node in enumerate(self.nodes):
            scores += np.log(node.table.T[binned.cells([*node.parents, index])])
        return softmax(scores)


def fit_bayes_network(values: Floats, targets: Integers, *, parents: int) -> BayesNetwork:
    """A feature has at most `parents`. The label is the first, so 1 gives naive Bayes."""
    cuts = [find_cuts(column, targets) for column in values.T]
    binned = _Binned(values, cuts)
    priors = np.bincount(targets) + _ALPHA
    nodes = []
    for feature, own_cuts in enumerate(cuts):
        chosen = _search_parents(binned, targets, feature, parents - 1)
        table = normalise(binned.counts(targets, [*chosen, feature]) + _ALPHA)
        nodes.append(Node(cuts=own_cuts, parents=chosen, table=table.reshape(len(priors), -1)))
    return BayesNetwork(priors=priors / priors.sum(), nodes=nodes)


class _Binned:
    def __init__(self, values: Floats, cuts: list[Floats]) -> None:
        self._sizes = [len(each) + 1 for each in cuts]
        self._bins = [
            each.searchsorted(column) for each, column in zip(cuts, values.T, strict=True)
        ]

    def cells(self, family: list[int]) -> Integers:
        """For each pair, one number for its bins in all these features."""
        cells: Integers = np.zeros_like(self._bins[0])
        for feature in family:
            cells = cells * self._sizes[feature] + self._bins[feature]
        return cells

    def counts(self, targets: Integers, family: list[int]) -> Floats:
        """A column for each bin of the last feature; a row for each label and bins of the rest."""
        counts = np.zeros((targets.max() + 1, math.prod(self._sizes[each] for each in family)))
        np.add.at(counts, (targets, self.cells(family)), 1)
        return counts.reshape(-1, self._sizes[family[-1]])


def _search_parents(binned: _Binned, targets: Integers, feature: int, most: int) -> list[int]:
    """K2: keep adding the earlier feature that raises the Bayesian score most."""
    from scipy.special import gammaln

    def score(parents: list[int]) -> float:
        counts = binned.counts(targets, [*parents, feature])
        row_prior = _ALPHA * counts.shape[1]
        cells = (gammaln(counts + _ALPHA) - gammaln(_ALPHA)).sum()
        rows = (gammaln(counts.sum(axis=1) + row_prior) - gammaln(row_prior)).sum()
        # Rounded, so that a parent of a single bin ties with none.
        return round(float(cells - rows), 6)

    chosen: list[int] = []
    for _ in range(most):
        larger = [[*chosen, other] for other in range(feature) if other not in chosen]
        chosen = max([chosen, *larger], key=score)
    return chosen
