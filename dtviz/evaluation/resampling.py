"""How much a tree hangs on the very rows that it was given."""

import numpy as np

from dtviz import progress
from dtviz.engine import Tree, grow
from dtviz.evaluation.holdout import draw, units

RESAMPLES = 10


def resampled(tree: Tree, seed: int) -> list[Tree]:
    """Trees grown on bootstrap samples: as many rows, drawn with replacement."""
    data, rows, random = tree.data, units(tree.data), np.random.default_rng(seed)
    samples = (np.sort(random.integers(len(rows), size=len(rows))) for _ in progress.each(range(RESAMPLES)))
    return [grow(draw(data, rows[sample]), tree.options) for sample in samples]


def disagreement(tree: Tree, other: Tree) -> float:
    """On the first tree's rows: the share of classes that differ, or the mean distance between the numbers."""
    moved = other.predict(tree.data.columns) - tree.predict(tree.data.columns)
    distances = np.abs(moved) if tree.data.classes is None else moved != 0
    return float(np.average(distances, weights=tree.data.weights))
