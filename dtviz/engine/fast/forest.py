"""A forest's trees as plain arrays, with a level of many trees searched at once, on the drawn features alone.

It knows only the splits that won. A member's rivals come from growing it again, which gives the same tree.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from dtviz import progress
from dtviz.engine import textbook
from dtviz.engine.data import Array, Dataset, Feature, Floats, Ints
from dtviz.engine.fast import forest_gini
from dtviz.engine.fast.batch import Batch, ranges
from dtviz.engine.fast.frontier import Frontier
from dtviz.engine.fast.search import RECORD, Search
from dtviz.engine.options import Options
from dtviz.engine.sampling import CHILDREN, Keys, derived, shuffled_features
from dtviz.engine.split import UNSEEN

# Trees are grown together until their rows, times the features that a node draws and the classes, are this many.
CELLS_AT_ONCE = 1_000_000
LEAF = -1
# The search of some nodes of a level, as `GiniSearch.winners` describes it.
Winners = Callable[[Batch, Ints, Ints, Ints], tuple[Ints, Array, Ints]]


def can_grow(data: Dataset, options: Options) -> bool:
    if options.algorithm.pruning or type(options.algorithm).definition is not textbook.grow:
        return False
    plain = not (options.max_leaf_nodes or options.min_impurity_decrease or options.class_weight)
    ordered = any(feature.ranks for feature in data.features)
    return plain and data.weights is None and not ordered and not options.empty_branches


@dataclass(frozen=True, eq=False)
class TreeArrays:
    """Several trees as arrays by node, with the roots first. A split's children are `left` and the nodes after it."""

    splits: Array
    left: Ints
    # The class shares, or the mean.
    outputs: Floats
    weights: Array
    # For splits of categories, sorted: `_route_key` of a node and a category, and the child that it goes to.
    route_keys: Ints
    route_children: Ints

    @property
    def parents(self) -> Ints:
        """Each node's parent, where there is one tree. The root has −1."""
        splits = np.flatnonzero(self.left != LEAF)
        return np.append(-1, splits.repeat(np.diff(self.left[splits], append=len(self.left))))

    def output(self, root: int, columns: Sequence[Floats]) -> Floats:
        ends = np.empty(len(columns[0]), dtype=np.intp)
        for nodes, rows in self._walk(root, columns):
            ends[rows] = nodes
        return self.outputs.take(ends, axis=0)

    def visits(self, columns: Sequence[Floats]) -> tuple[Ints, Ints]:
        """Each node of the first tree that a row comes to, and that row. Parents come first."""
        nodes, rows = map(np.concatenate, zip(*self._walk(0, columns), strict=True))
        return nodes, rows

    def _walk(self, root: int, columns: Sequence[Floats]) -> Iterator[tuple[Ints, Ints]]:
        cells = np.asarray(columns)
        nodes, rows = np.full(cells.shape[1], root), np.arange(cells.shape[1])
        while len(rows):
            yield nodes, rows
            going = np.flatnonzero(self.left.take(nodes) != LEAF)
            nodes, rows = nodes.take(going), rows.take(going)
            child = self.route(nodes, cells, rows)
            nodes = self.left.take(nodes) + child
            if (lost := child == UNSEEN).any():
                nodes, rows = nodes[~lost], rows[~lost]

    def route(self, nodes: Ints, cells: Floats, rows: Ints) -> Ints:
        """`Split.route`, for rows that are each at a node of their own."""
        splits = self.splits
        values = cells.take(splits["feature"][nodes] * np.intp(cells.shape[1]) + rows)
        child = (values > splits["threshold"][nodes]).astype(np.intp)
        blank = np.flatnonzero(np.isnan(values))
        child[blank] = splits["missing"][nodes[blank]] | np.isnan(splits["threshold"][nodes[blank]])
        if len(self.route_keys):
            grouped = np.flatnonzero((splits["start"] < splits["stop"])[nodes])
            keys = _route_key(nodes[grouped], np.nan_to_num(values[grouped], nan=-1).astype(np.intp))
            at = np.minimum(self.route_keys.searchsorted(keys), len(self.route_keys) - 1)
            child[grouped] = np.where(self.route_keys[at] == keys, self.route_children[at], UNSEEN)
        return np.asarray(child)


def _route_key(node: Ints, category: Ints) -> Ints:
    return np.asarray((node << 32) + category + 1)


def grow_trees(
    data: Dataset, options: Options, counts: Ints, keys: Keys, count: int
) -> list[tuple[TreeArrays, int]]:
    """For each tree, the arrays that hold it and its root there. `counts` are the bootstrap counts by (tree, row)."""
    size = len(data) * count * max(3, len(data.classes or ()))
    step, cells, arrays = max(1, CELLS_AT_ONCE // size), np.array(data.columns), []
    usual = forest_gini.suits(data, options) and size <= forest_gini.MAX_CELLS
    search = (
        forest_gini.GiniSearch(data, options).winners if usual else partial(_winners, data, cells, options)
    )
    best = partial(_best, search, len(cells), count)
    for first in progress.each(range(0, len(keys), step)):
        some = slice(first, first + step)
        trees = _grow_together(data, cells, options, counts[some], keys[some], best)
        arrays += [(trees, root) for root in range(len(keys[some]))]
    return arrays


def _grow_together(
    data: Dataset,
    cells: Floats,
    options: Options,
    counts: Ints,
    keys: Keys,
    best: Callable[..., tuple[Array, Ints]],
) -> TreeArrays:
    tree, rows = np.nonzero(counts)
    weights, sizes, made = counts[tree, rows], np.bincount(tree), 0
    levels: list[TreeArrays] = []
    while len(sizes):
        batch = _batch(data, options, rows, weights, sizes, ())
        splits, routes = best(batch, rows, np.flatnonzero(batch.may_split(options, len(levels))), keys)
        widths = np.where(splits["feature"] == LEAF, 0, 2)
        np.maximum.at(widths, routes[0] >> 32, routes[1] + 1)
        firsts = widths.cumsum() - widths
        left = np.where(widths > 0, made + len(sizes) + firsts, LEAF)
        outputs = batch.value / batch.weights[:, None] if data.classes else batch.value
        level = TreeArrays(splits, left, outputs, batch.weights, *routes[:, routes[0].argsort()])
        levels.append(replace(level, route_keys=level.route_keys + (made << 32)))
        made += len(sizes)

        going = np.flatnonzero(left[batch.node_of] != LEAF)
        node = batch.node_of[going]
        child = firsts[node] + level.route(node, cells, rows[going])
        going = going[child.astype(np.min_scalar_type(widths.sum())).argsort(kind="stable")]
        rows, weights, sizes = rows[going], weights[going], np.bincount(child)
        positions = np.arange(len(sizes)) - np.repeat(firsts, widths)
        keys = derived(np.repeat(keys, widths), CHILDREN + positions)
        progress.report()
    return TreeArrays(*map(np.concatenate, zip(*(vars(level).values() for level in levels), strict=True)))


def _best(
    search: Winners, features: int, count: int, level: Batch, rows: Ints, waiting: Ints, keys: Keys
) -> tuple[Array, Ints]:
    """Each waiting node's split, and two rows for the splits of categories: route keys, and their children."""
    splits, order = np.zeros(len(keys), RECORD), shuffled_features(keys[waiting], features)
    splits["feature"], routes = LEAF, [np.empty((2, 0), np.intp)]
    for start, stop in zip((0, *range(count, features)), range(count, features + 1), strict=True):
        if not len(waiting):
            break
        nodes, won, named = search(level, rows, waiting, np.sort(order[:, start:stop], axis=1))
        splits[waiting[nodes]], owners = won, np.repeat(waiting[nodes], won["stop"] - won["start"])
        routes.append(np.array([_route_key(owners, named[:, 0]), named[:, 1]]))
        waiting, order = np.delete(waiting, nodes), np.delete(order, nodes, axis=0)
    return splits, np.concatenate(routes, axis=1)


def _winners(
    data: Dataset, cells: Floats, options: Options, level: Batch, rows: Ints, waiting: Ints, drawn: Ints
) -> tuple[Ints, Array, Ints]:
    """The nodes are searched as one table, whose column c is each node's c-th drawn feature."""
    own = ranges(level.starts[waiting], sizes := level.sizes[waiting])
    columns = cells.take(np.repeat(drawn.T * cells.shape[1], sizes, axis=1) + rows[own])
    slots, features = zip(*_by_kind(data, drawn, sizes, columns), strict=True)
    batch = _batch(level.data, options, own, level.data.weights_of(own), sizes, features)
    search = Search(Frontier.of(batch), options)
    nodes, won = search.winners()
    won["feature"] = drawn[nodes, np.array(slots)[won["feature"]]]
    return nodes, won, np.concatenate(search.cells)[ranges(won["start"], won["stop"] - won["start"])]


def _by_kind(data: Dataset, drawn: Ints, sizes: Ints, columns: Floats) -> Iterator[tuple[int, Feature]]:
    """Each column, with its position. One that mixes kinds becomes two, each constant where the other has values."""
    has_categories = np.array([feature.categories is not None for feature in data.features])
    longest = max((feature.categories or () for feature in data.features), key=len)
    for slot, (values, kinds) in enumerate(zip(columns, has_categories[drawn].T, strict=True)):
        if kinds.all() or not kinds.any():
            yield slot, Feature("", values, longest if kinds[0] else None)
        else:
            is_category = np.repeat(kinds, sizes)
            yield slot, Feature("", np.where(is_category, 0, values))
            yield slot, Feature("", np.where(is_category, values, 0), longest)


def _batch(
    data: Dataset, options: Options, rows: Ints, weights: Ints, sizes: Ints, features: tuple[Feature, ...]
) -> Batch:
    counts = weights if weights.max() > 1 else None
    table = replace(data, features=features, target=data.target[rows], weights=counts)
    return Batch(table, options.criterion, np.arange(len(rows)), sizes)
