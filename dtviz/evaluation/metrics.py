"""Scores. A *loss* is lower when better: the share of wrong classes, or the mean squared error.

A row counts by its own weight, and never by its class's.
"""

from collections.abc import Sequence

import numpy as np

from dtviz.engine import (
    UNSEEN,
    Array,
    Dataset,
    Floats,
    Ints,
    Options,
    PruningStep,
    Summary,
    Tree,
    criteria_for,
)
from dtviz.engine.ensembles import BaseEnsemble
from dtviz.engine.rows import Rows

Predictor = Tree | BaseEnsemble


def errors(data: Dataset, predicted: Array | float, rows: Ints | slice = slice(None)) -> Floats:
    """Each row's error, times its weight: 1 for a wrong class, or the squared distance."""
    actual = data.target[rows]
    own = (actual - predicted) ** 2 if data.classes is None else actual != predicted
    return np.asarray(own if data.weights is None else own * data.weights[rows], dtype=float)


def loss(tree: Predictor, data: Dataset) -> float:
    return float(errors(data, tree.predict(data.columns)).sum() / data.total)


def whole_table(model: Predictor) -> Summary:
    """All of a model's training rows as one leaf. Class weights do not count, as they do not in a score."""
    if isinstance(model, Tree) and model.data.class_weights is None:
        return model.nodes[0]
    options = Options(criteria_for(model.data.task)[0])
    return Rows.of(model.data.by_class(None), options, np.arange(len(model.data)), {}).summary


def baseline_loss(tree: Predictor, data: Dataset) -> float:
    """The loss of always answering with the training rows' majority class or mean."""
    return float(errors(data, whole_table(tree).prediction).sum() / data.total)


def r_squared(data: Dataset, mean_squared_error: Floats | float) -> Floats:
    """1 − MSE / variance. NaN where the targets do not vary, since there is then nothing to explain."""
    mean = np.average(data.target, weights=data.weights)
    variance = errors(data, float(mean)).sum() / data.total if np.ptp(data.target) else np.nan
    return np.asarray(1 - np.asarray(mean_squared_error) / variance, dtype=float)


def confusion(tree: Predictor, data: Dataset) -> Array:
    """Counts by (actual class, predicted class). `data` may have more classes, after the tree's own."""
    width = len(data.classes or ())
    pairs = data.target * width + tree.predict(data.columns)
    sums = np.bincount(pairs, data.weights, width * width).reshape(width, width)
    return sums if data.counts is None else sums.astype(np.intp)


class NodeErrors:
    """What some rows cost at each node, were it a leaf. One walk down the tree serves all its prunings."""

    def __init__(self, tree: Tree, data: Dataset) -> None:
        size = tree.nodes[-1].id + 1
        self.rows, self.as_leaf, self.ending = np.zeros(size, dtype=int), np.zeros(size), np.zeros(size)
        if data is tree.data and not (data.weighted or tree.options.algorithm.scores_known_rows):
            ids = [node.id for node in tree.nodes]
            self.rows[ids] = [node.samples for node in tree.nodes]
            self.as_leaf[ids] = [node.errors for node in tree.nodes]
            leaves = [node.id for node in tree.nodes if not node.split]
            self.ending[leaves] = self.as_leaf[leaves]
            return
        for node, rows in tree.walk(data.columns):
            wrong = errors(data, node.prediction, rows)
            self.rows[node.id], self.as_leaf[node.id] = data.counts_of(rows).sum(), wrong.sum()
            # Rows end at a leaf, or at a split that has no branch for them.
            if node.split is None:
                self.ending[node.id] = self.as_leaf[node.id]
            elif node.split.groups or node.split.missing == UNSEEN:
                self.ending[node.id] = wrong[node.split.send(data.columns, rows) == UNSEEN].sum()

    def of_split(self, node: int, children: Sequence[int]) -> float:
        """How much the error rises if a node whose children are leaves becomes a leaf itself."""
        return float(self.as_leaf[node] - self.ending[node] - sum(self.as_leaf[child] for child in children))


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
    return np.asarray(np.maximum(found.ending.sum() + rises.cumsum(), 0) / data.total, dtype=float)


def training_right(tree: Tree) -> float:
    """How many of its own rows a tree classifies correctly, or their weight."""
    data = tree.data
    right = tree.predict(data.columns) == data.target
    found: float = (right if data.weights is None else right * data.weights).sum().item()
    return found


def training_error(tree: Tree) -> float:
    """Σ R(leaf), for regression, with the rows that stay in a split's node."""
    if tree.options.algorithm.scores_known_rows:
        return loss(tree, tree.data) * tree.data.total
    return sum(node.errors for node in tree.nodes if not node.split)


def worst_rows(tree: Tree, data: Dataset) -> Ints:
    """The rows that a tree gets wrong, the largest error first."""
    missed = errors(data, tree.predict(data.columns))
    return np.argsort(-missed, kind="stable")[: np.count_nonzero(missed > 1e-20 * data.target.var())]


def beats(tree: Tree, other: Tree) -> bool:
    """Whether a tree fits its rows better than another, with no more leaves."""
    return tree.leaves <= other.leaves and loss(tree, tree.data) < loss(other, tree.data) * (1 - 1e-9)
