"""Scores. A *loss* is lower when better: the share of wrong classes, or the mean squared error."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtviz.engine import Dataset, Node, PruningStep, Tree
from dtviz.engine.data import Floats, Ints
from dtviz.engine.split import UNSEEN


def errors(data: Dataset, predicted: NDArray[Any] | float, rows: Ints | slice = slice(None)) -> Floats:
    """Each row's error: 1 for a wrong class, or the squared distance."""
    actual = data.target[rows]
    return np.asarray((actual - predicted) ** 2 if data.classes is None else actual != predicted, dtype=float)


def loss(tree: Tree, data: Dataset) -> float:
    return float(errors(data, tree.predict(data.columns)).mean())


def baseline_loss(tree: Tree, data: Dataset) -> float:
    """The loss of always answering with the training rows' majority class or mean."""
    return float(errors(data, tree.nodes[0].prediction).mean())


def r_squared(data: Dataset, mean_squared_error: Floats | float) -> Floats:
    """1 − MSE / variance. NaN where the targets do not vary, since there is then nothing to explain."""
    variance = data.target.var() if np.ptp(data.target) else np.nan
    return np.asarray(1 - np.asarray(mean_squared_error) / variance, dtype=float)


def confusion(tree: Tree, data: Dataset) -> Ints:
    """Counts by (actual class, predicted class). `data` may have more classes, after the tree's own."""
    width = len(data.classes or ())
    pairs = data.target * width + tree.predict(data.columns)
    return np.bincount(pairs, minlength=width * width).reshape(width, width)


class NodeErrors:
    """What some rows cost at each node, were it a leaf. One walk down the tree serves all its prunings."""

    def __init__(self, tree: Tree, data: Dataset) -> None:
        size = tree.nodes[-1].id + 1
        self.rows, self.as_leaf, self.ending = np.zeros(size, dtype=int), np.zeros(size), np.zeros(size)
        if data is tree.data and data.weights is None:
            ids = [node.id for node in tree.nodes]
            self.rows[ids] = [node.samples for node in tree.nodes]
            self.as_leaf[ids] = [_own_error(node) for node in tree.nodes]
            leaves = [node.id for node in tree.nodes if not node.split]
            self.ending[leaves] = self.as_leaf[leaves]
            return
        for node, rows in tree.walk(data.columns):
            wrong = errors(data, node.prediction, rows)
            self.rows[node.id], self.as_leaf[node.id] = len(rows), wrong.sum()
            # Rows end at a leaf, or at a split that never saw their category.
            if node.split is None:
                self.ending[node.id] = self.as_leaf[node.id]
            elif node.split.groups:
                unseen = node.split.route(data.features[node.split.feature].values[rows]) == UNSEEN
                self.ending[node.id] = wrong[unseen].sum()

    def of_split(self, node: int, children: Sequence[int]) -> float:
        """How much the error rises if a node whose children are leaves becomes a leaf itself."""
        return float(self.as_leaf[node] - self.ending[node] - sum(self.as_leaf[child] for child in children))


def _own_error(node: Node) -> float:
    return float(
        node.samples - max(node.value) if isinstance(node.value, tuple) else node.impurity * node.samples
    )


def path_losses(tree: Tree, path: Sequence[PruningStep], data: Dataset) -> Floats:
    """The loss on some rows at every step of a tree's pruning path."""
    found = NodeErrors(tree, data)
    cut_at = {node: position for position, step in enumerate(path) for node in step.cut}
    gone: dict[int | None, int] = {None: len(path)}
    rises = np.zeros(len(path))
    for node in tree.nodes:
        if node.children:
            gone[node.id] = min(gone[node.parent], cut_at.get(node.id, len(path)))
            rises[gone[node.id]] += found.of_split(node.id, node.children)
    return np.asarray(np.maximum(found.ending.sum() + rises.cumsum(), 0) / len(data), dtype=float)


def training_right(tree: Tree) -> int:
    """How many of its own rows a tree classifies correctly."""
    return sum(max(node.value) for node in tree.nodes if not node.split and isinstance(node.value, tuple))


def training_error(tree: Tree) -> float:
    """Σ R(leaf), for regression."""
    return sum(node.impurity * node.samples for node in tree.nodes if not node.split)


def worst_rows(tree: Tree, data: Dataset) -> Ints:
    """The rows that a tree gets wrong, the largest error first."""
    missed = errors(data, tree.predict(data.columns))
    return np.argsort(-missed, kind="stable")[: np.count_nonzero(missed > 1e-20 * data.target.var())]


def beats(tree: Tree, other: Tree) -> bool:
    """Whether a tree fits its rows better than another, with no more leaves."""
    return tree.leaves <= other.leaves and loss(tree, tree.data) < loss(other, tree.data) * (1 - 1e-9)
