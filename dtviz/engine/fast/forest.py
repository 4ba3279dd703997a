"""A forest's trees as plain arrays, with a level of many trees searched at once, on the drawn features alone.

It knows only the splits that won. A member's rivals come from growing it again, which gives the same tree.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from dtviz import progress
from dtviz.engine.data import Array, Dataset, Feature, Flags, Floats, Ints
from dtviz.engine.fast.batch import Batch
from dtviz.engine.fast.frontier import Frontier
from dtviz.engine.fast.search import RECORD, Search
from dtviz.engine.options import Options
from dtviz.engine.sampling import CHILDREN, Keys, derived, shuffled_features

# Trees are grown together until they have about this many rows between them.
ROWS_AT_ONCE = 20_000
LEAF = -1


def can_grow(data: Dataset, options: Options) -> bool:
    plain = not (options.max_leaf_nodes or options.min_impurity_decrease or options.class_weight)
    return plain and data.weights is None and all(feature.categories is None for feature in data.features)


@dataclass(frozen=True, eq=False)
class TreeArrays:
    """Several trees as arrays by node, with the roots first. A split's children are `left` and the node after it."""

    splits: Array
    left: Ints
    # The class shares, or the mean.
    outputs: Floats

    def output(self, root: int, columns: Sequence[Floats]) -> Floats:
        cells = np.asarray(columns)
        node, rows = np.full(cells.shape[1], root), np.arange(cells.shape[1])
        while len(rows := rows[self.left[node[rows]] != LEAF]):
            at = node[rows]
            node[rows] = self.left[at] + _goes_right(self.splits, at, cells, rows)
        return self.outputs.take(node, axis=0)


def _goes_right(splits: Array, nodes: Ints, cells: Floats, rows: Ints) -> Flags:
    """`Split.route`, for rows that are each at a node of their own."""
    values = cells.take(splits["feature"][nodes].astype(np.intp) * cells.shape[1] + rows)
    right: Flags = values > splits["threshold"][nodes]
    blank = np.flatnonzero(np.isnan(values))
    right[blank] = splits["missing"][nodes[blank]] | np.isnan(splits["threshold"][nodes[blank]])
    return right


def grow_trees(
    data: Dataset, options: Options, counts: Ints, keys: Keys, count: int
) -> list[tuple[TreeArrays, int]]:
    """For each tree, the arrays that hold it and its root there. `counts` are the bootstrap counts by (tree, row)."""
    step, cells, arrays = max(1, ROWS_AT_ONCE // len(data)), np.array(data.columns), []
    for first in progress.each(range(0, len(keys), step)):
        some = slice(first, first + step)
        trees = _grow_together(data, cells, options, counts[some], keys[some], count)
        arrays += [(trees, root) for root in range(len(keys[some]))]
    return arrays


def _grow_together(
    data: Dataset, cells: Floats, options: Options, counts: Ints, keys: Keys, count: int
) -> TreeArrays:
    tree, rows = np.nonzero(counts)
    weights, sizes, made = counts[tree, rows], np.bincount(tree), 0
    levels: list[tuple[Array, Ints, Floats]] = []
    while len(sizes):
        batch = _batch(data, options, rows, weights, sizes, cells[:0])
        fewest = max(options.min_samples_split, 2 * options.min_samples_leaf)
        is_open = (batch.impurity > 0) & (batch.counts >= fewest) & (len(levels) != options.max_depth)
        splits = _best(batch, rows, cells, options, np.flatnonzero(is_open), keys, count)
        parents, made = np.flatnonzero(splits["feature"] != LEAF), made + len(sizes)
        left = np.full(len(sizes), LEAF)
        left[parents] = made + 2 * np.arange(len(parents))
        levels.append((splits, left, batch.value / batch.weights[:, None] if data.classes else batch.value))

        going = np.flatnonzero(left[batch.node_of] != LEAF)
        node = batch.node_of[going]
        child = left[node] - made + _goes_right(splits, node, cells, rows[going])
        going = going[child.astype(np.min_scalar_type(2 * len(parents))).argsort(kind="stable")]
        rows, weights, sizes = rows[going], weights[going], np.bincount(child)
        keys = derived(keys[parents, None], CHILDREN + np.arange(2)).ravel()
        progress.report()
    return TreeArrays(*map(np.concatenate, zip(*levels, strict=True)))


def _best(
    level: Batch, rows: Ints, cells: Floats, options: Options, waiting: Ints, keys: Keys, count: int
) -> Array:
    """Each waiting node's split. They are searched as one table, whose column c is each node's c-th drawn feature."""
    splits, order = np.zeros(len(keys), RECORD), shuffled_features(keys[waiting], len(cells))
    splits["feature"], weights = LEAF, level.data.weights_of(level.rows)
    for start, stop in zip((0, *range(count, len(cells))), range(count, len(cells) + 1), strict=True):
        if not len(waiting):
            break
        drawn, sizes = np.sort(order[:, start:stop], axis=1), level.sizes[waiting]
        own = np.repeat(level.starts[waiting] - (sizes.cumsum() - sizes), sizes) + np.arange(sizes.sum())
        columns = cells.take(np.repeat(drawn.T * cells.shape[1], sizes, axis=1) + rows[own])
        batch = _batch(level.data, options, own, weights[own], sizes, columns)
        nodes, won = Search(Frontier.of(batch), options).winners()
        won["feature"] = drawn[nodes, won["feature"]]
        splits[waiting[nodes]] = won
        waiting, order = np.delete(waiting, nodes), np.delete(order, nodes, axis=0)
    return splits


def _batch(data: Dataset, options: Options, rows: Ints, weights: Ints, sizes: Ints, columns: Floats) -> Batch:
    features = tuple(Feature("", values) for values in columns)
    table = replace(data, features=features, target=data.target[rows], weights=weights)
    return Batch(table, options.criterion, np.arange(len(rows)), sizes)
