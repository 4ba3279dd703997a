"""From a table to a `Tree`, by the algorithm of its options."""

from dataclasses import replace

import numpy as np

from dtviz.engine.choices import Choices
from dtviz.engine.data import Dataset
from dtviz.engine.options import Options
from dtviz.engine.record import Tree
from dtviz.engine.rows import Rows


def grow(data: Dataset, options: Options, choices: Choices | None = None) -> Tree:
    """The finished tree: grown, and pruned if its algorithm prunes."""
    return prune_by_algorithm(grow_whole(data, options, choices))


def grow_whole(data: Dataset, options: Options, choices: Choices | None = None) -> Tree:
    """The unpruned tree: every node is split by its best question until a stopping rule holds."""
    data, limit = data.by_class(options.class_weight), options.algorithm.depth_limit
    if limit and (options.max_depth is None or options.max_depth > limit):
        tree = grow_whole(data, options.having("max_depth", limit), choices)
        return tree if tree.depth == limit else replace(tree, options=options)
    grown: Tree = options.algorithm.grow(Rows.of(data, options, np.arange(len(data)), choices or {}))
    return grown


def prune_by_algorithm(whole: Tree) -> Tree:
    """The tree after its algorithm's own pruning, or the same tree if that has none."""
    pruned: Tree = whole.options.algorithm.prune(whole)
    return pruned
