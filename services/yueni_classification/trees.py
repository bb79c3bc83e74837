"""Random forests and gradient boosting, fitted by scikit-learn and kept as arrays."""

from typing import Any, Literal, Self

import numpy as np
from pydantic import model_validator

from yueni.schema import Model
from yueni_classification.arrays import (
    Floats,
    Indices,
    Integers,
    Matrix,
    Vector,
    normalise,
    require,
    softmax,
)

_DEEPEST = 200
_LEARNING_RATE = 0.1


class Tree(Model):
    """Parallel arrays by node, the root first. A leaf is its own left and right child."""

    features: Indices
    thresholds: Vector
    left: Indices
    right: Indices
    outputs: Matrix

    @model_validator(mode="after")
    def _check_links(self) -> Self:
        size = len(self.features)
        arrays = (self.thresholds, self.left, self.right, self.outputs)
        require(size and all(len(array) == size for array in arrays), "arrays of one length")
        require(max(self.left.max(), self.right.max()) < size, "children within the tree")
        nodes = np.zeros(1, dtype=np.intp)
        for _ in range(_DEEPEST + 1):
            inner = nodes[self.left[nodes] != nodes]
            if not len(inner):
                return self
            nodes = np.union1d(self.left[inner], self.right[inner])
        raise ValueError(f"expected a tree with no cycle, at most {_DEEPEST} levels deep")

    def check_shape(self, features: int, outputs: int) -> None:
        require(self.features.max() < features, "splits on known features")
        require(self.outputs.shape[1] == outputs, f"{outputs} outputs at each node")

    def apply(self, values: Floats) -> Floats:
        nodes = np.zeros(len(values), dtype=np.intp)
        while len(rows := np.flatnonzero(self.left[nodes] != nodes)):
            here = nodes[rows]
            # scikit-learn chose the thresholds between values of single precision.
            tested = values[rows, self.features[here]].astype(np.float32)
            below = tested <= self.thresholds[here]
            nodes[rows] = np.where(below, self.left[here], self.right[here])
        return self.outputs[nodes]

    @classmethod
    def exported(cls, estimator: Any, scale: float = 1) -> Self:
        tree = estimator.tree_
        leaves, own = tree.children_left < 0, np.arange(tree.node_count)
        return cls(
            features=np.where(leaves, 0, tree.feature),
            thresholds=np.where(leaves, 0, tree.threshold),
            left=np.where(leaves, own, tree.children_left),
            right=np.where(leaves, own, tree.children_right),
            outputs=np.where(leaves[:, None], scale * tree.value[:, 0], 0),
        )


class Forest(Model):
    """The mean of trees whose leaves hold each label's share."""

    kind: Literal["forest"] = "forest"
    trees: list[Tree]

    def check_shape(self, features: int, labels: int) -> None:
        require(self.trees, "at least one tree")
        for tree in self.trees:
            tree.check_shape(features, labels)

    def probabilities(self, values: Floats) -> Floats:
        first, *others = self.trees
        return normalise(sum((tree.apply(values) for tree in others), first.apply(values)))


class Boosting(Model):
    """A softmax over one score for each label: its intercept plus the outputs of its trees."""

    kind: Literal["boosting"] = "boosting"
    intercepts: Vector
    trees: list[list[Tree]]

    def check_shape(self, features: int, labels: int) -> None:
        require(len(self.intercepts) == len(self.trees) == labels, "a score for each label")
        for trees in self.trees:
            for tree in trees:
                tree.check_shape(features, 1)

    def probabilities(self, values: Floats) -> Floats:
        scores = np.tile(self.intercepts, (len(values), 1))
        for label, trees in enumerate(self.trees):
            for tree in trees:
                scores[:, label] += tree.apply(values)[:, 0]
        return softmax(scores)


def fit_forest(values: Floats, targets: Integers, *, trees: int, seed: int) -> Forest:
    """With WEKA's choices: information gain, and floor(log2 M) + 1 of M features at each split."""
    from sklearn.ensemble import RandomForestClassifier

    forest = RandomForestClassifier(
        trees,
        criterion="entropy",
        max_depth=_DEEPEST,
        max_features=values.shape[1].bit_length(),
        random_state=seed,
    ).fit(values, targets)
    return Forest(trees=[Tree.exported(tree) for tree in forest.estimators_])


def fit_boosting(
    values: Floats, targets: Integers, *, rounds: int, depth: int, seed: int
) -> Boosting:
    from sklearn.ensemble import GradientBoostingClassifier

    boosted = GradientBoostingClassifier(
        n_estimators=rounds, max_depth=depth, learning_rate=_LEARNING_RATE, random_state=seed
    ).fit(values, targets)
    trees = [[Tree.exported(tree, _LEARNING_RATE) for tree in row] for row in boosted.estimators_.T]
    # Two labels share one score, the second's against the first's.
    by_label = [[], *trees] if len(trees) == 1 else trees
    return Boosting(intercepts=np.log(boosted.init_.class_prior_), trees=by_label)
