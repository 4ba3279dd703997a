"""Categorical features: a branch for each category, or the best two groups of categories."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from dtviz.engine.criteria import TIE, information
from dtviz.engine.data import Array, Flags, Floats, Ints
from dtviz.engine.fast.batch import runs
from dtviz.engine.fast.scorers import Scorer, SquaredErrorScorer
from dtviz.engine.fast.thresholds import NO_CANDIDATE
from dtviz.engine.questions import MAX_TO_TRY_ALL, by_rank, cuts, right_groups
from dtviz.engine.split import Groups

# Cells are found by counting, unless there could be this many times more of them than there are rows.
SPARSE = 8
# Up to this many rows, the products of a node's tallies are whole numbers that a float holds exactly.
EXACT_PRODUCTS = 6000


class Cells:
    """Some features in the nodes of a batch. A *pair* is a feature in a node, and a *cell* one of its categories.

    Pairs go feature by feature, and a pair's cells are sorted with missing (−1) last. Each has its rows' tallies.
    """

    def __init__(self, scorer: Scorer, features: Ints) -> None:
        self.scorer, self.batch = scorer, (batch := scorer.batch)
        columns, nodes = [batch.data.features[feature] for feature in features], len(batch.sizes)
        blank = max(len(column.categories or ()) for column in columns)
        # By pair.
        self.feature, self.node = features.repeat(nodes), np.tile(np.arange(nodes), len(features))
        self.ordered = np.array([bool(column.ranks) for column in columns]).repeat(nodes)
        keys = np.fmin([column.values.take(batch.rows) for column in columns], blank).astype(np.intp)
        keys += batch.node_of * (blank + 1)
        keys += np.arange(len(features))[:, None] * nodes * (blank + 1)
        found, rows, self.cell_of = _counted(keys, len(self.node) * (blank + 1))
        # By cell.
        self.pair, self.category = np.divmod(found, blank + 1)
        self.category[self.category == blank] = -1
        self.lines = self.weights = self.rows = rows
        if batch.w is not None:
            self.weights = scorer.weight(self.sums, rows, self.node[self.pair])
            self.rows = scorer.count(self.sums, rows)
        # Where each pair's cells start, and how many it has.
        self.starts, self.widths = runs(self.pair)

    @cached_property
    def sums(self) -> Array:
        return self.scorer.sums(self.cell_of, self.lines, self.node[self.pair])

    @cached_property
    def _class_counts(self) -> tuple[Floats, Ints]:
        """Counts by (cell, class), with a node's own classes first; and how many of those each node has."""
        batch, places = self.batch, (self.batch.value > 0).cumsum(axis=1)
        counts = np.zeros((len(self.pair), most := places.max()))
        keys = self.cell_of * most + (places[batch.node_of, batch.target] - 1)
        np.add.at(counts.reshape(-1), keys.ravel(), 1.0)
        return counts, places[:, -1]

    def multiway(self, min_leaf: int) -> tuple[Floats, Floats]:
        """Each pair's gain and split information, with a branch for each category."""
        batch, node = self.batch, self.node[self.pair]
        gain = self.scorer.multiway(self.sums, self.rows, node, self.starts)
        allowed = (self.widths > 1) & (np.minimum.reduceat(self.rows, self.starts) >= min_leaf)
        spread = np.ones(len(gain))
        if batch.criterion.by_ratio:
            spread = np.add.reduceat(information(self.weights, batch.weights[node]), self.starts)
        return np.where(allowed, gain, NO_CANDIDATE), spread

    @cached_property
    def tries_all(self) -> Flags:
        """For each pair, whether every grouping is tried."""
        return np.asarray(self.widths <= np.where(self.ordered, 2, MAX_TO_TRY_ALL))

    def all_groupings(self, pairs: Ints, width: int, min_leaf: int) -> Floats:
        """The gain of each of `right_groups(width)`, for pairs of that width."""
        cells, node = self.starts[pairs, None] + np.arange(width), self.node[pairs, None]
        goes_left, rows, sizes = (
            _left_flags(width),
            self.rows[cells].astype(np.float64),
            self.batch.sizes[node],
        )
        if type(self.scorer) is SquaredErrorScorer and self.scorer.classes and sizes.max() <= EXACT_PRODUCTS:
            counts, classes = self._class_counts
            gain = _gini_gains(counts[cells, : classes[node].max()], rows, sizes.astype(np.float64))
        else:
            gain = self.scorer.grouped(
                self.sums.T[cells].transpose(2, 0, 1), goes_left, rows @ goes_left, node
            )
        return gain if min_leaf == 1 else self._if_allowed(gain, rows @ goes_left, node, min_leaf)

    def left_weights(self, pairs: Ints, goes_right: Flags) -> Array:
        """The left child's weight, for one grouping of each pair."""
        cells = self.starts[pairs, None] + np.arange(goes_right.shape[1])
        return np.asarray((self.weights[cells] * ~goes_right).sum(axis=1))

    def groupings(self, pair: int, min_leaf: int) -> "Groupings":
        """The two-group splits that are tried for one pair."""
        width, node, alone = int(self.widths[pair]), self.node[[pair]], np.array([pair])
        if self.tries_all[pair]:
            gain, flags = self.all_groupings(alone, width, min_leaf)[0], right_groups(width)
            return Groupings(gain, self.left_weights(alone, flags), flags.__getitem__, exact=True)
        cells = slice(self.starts[pair], self.starts[pair] + width)
        if ranks := self.batch.data.features[self.feature[pair]].ranks:
            lefts = cuts(by_rank(ranks, [None if c < 0 else c for c in self.category[cells].tolist()]))
            left = np.array([np.isin(np.arange(width), group) for group in lefts])
            rows = self.rows[cells] @ left.T
            gain = self._gain(self.sums[:, cells] @ left.T, rows, node, min_leaf)
            return Groupings(gain, self.weights[cells] @ left.T, (~left).__getitem__, exact=True)
        orders = self._shares(pair, cells).argsort(axis=1, kind="stable")
        rows = self.rows[cells][orders].cumsum(axis=1)[:, :-1].ravel()
        sums = self.sums[:, cells][:, orders].cumsum(axis=2)[:, :, :-1].reshape(len(self.sums), -1)
        gain = self._gain(sums, rows, node, min_leaf)

        def goes_right(candidate: int) -> Flags:
            order, last = divmod(candidate, width - 1)
            flags = np.zeros(width, dtype=bool)
            flags[orders[order, : last + 1]] = True
            return ~flags if flags[0] else flags

        # One order is sure to hold the best grouping, unless min_samples_leaf forbids that one.
        enough = self._gain(sums, rows, node, 1).max() - TIE * self.batch.impurity[node.item()]
        weights = self.weights[cells][orders].cumsum(axis=1)[:, :-1].ravel()
        return Groupings(gain, weights, goes_right, exact=len(orders) == 1 and bool(gain.max() >= enough))

    def _shares(self, pair: int, cells: slice) -> Floats:
        """What to order the categories by: the mean target, or each class's share (one, if there are two)."""
        batch, rows = self.batch, self.weights[cells]
        if batch.data.classes is None:
            return np.asarray(self.sums[None, 0 if batch.w is None else 1, cells] / rows)
        line, node = divmod(pair, len(batch.sizes))
        own, present = (
            slice(batch.starts[node], batch.starts[node] + batch.sizes[node]),
            batch.value[node] > 0,
        )
        places = batch.target[own] * len(rows) + self.cell_of[line, own] - cells.start
        sums = np.bincount(places, None if batch.w is None else batch.w[own], len(present) * len(rows))
        return np.asarray(sums.reshape(-1, len(rows))[present][: 1 if present.sum() == 2 else None] / rows)

    def _gain(self, sums: Array, rows: Ints, node: Ints, min_leaf: int) -> Floats:
        return self._if_allowed(self.scorer.binary(sums, rows, node), rows, node, min_leaf)

    def _if_allowed(self, gain: Floats, rows: Array, node: Ints, min_leaf: int) -> Floats:
        if min_leaf == 1:
            return gain
        return np.where(self.batch.allows(rows, node, min_leaf), gain, NO_CANDIDATE)


def _gini_gains(counts: Floats, rows: Floats, size: Floats) -> Floats:
    """By (pair, grouping), from counts by (pair, category, class), and the rows of each category and node.

    In `SquaredErrorScorer`'s terms, a group's D² is −Σ D_a · D_b over categories a inside and b outside it, however
    many classes there are. A category's D is |S| times its class counts, less its rows times the node's counts.
    """
    a, b, parted = _pairs(rows.shape[1])
    products = counts @ counts.transpose(0, 2, 1)
    with_node = products @ np.ones(rows.shape[1])
    with_distance = size * with_node - rows * with_node.sum(axis=1, keepdims=True)
    between = (
        size * (size * products[:, a, b] - with_node[:, a] * rows[:, b]) - rows[:, a] * with_distance[:, b]
    )
    gain: Floats = between @ parted
    left = (size * rows) @ _left_flags(rows.shape[1])
    scale = size**2 - left
    scale *= left
    gain /= scale
    return gain


@cache
def _pairs(width: int) -> tuple[Ints, Ints, Floats]:
    """The pairs of categories a < b, and −1 for each grouping that parts them."""
    (a, b), sides = np.triu_indices(width, 1), right_groups(width).T
    return a, b, np.where(sides[a] != sides[b], -1.0, 0.0)


def _counted(keys: Ints, limit: int) -> tuple[Ints, Ints, Ints]:
    """The distinct keys in order, how often each comes, and each key's place among them. All are below `limit`."""
    if limit > SPARSE * keys.size:
        found, places, counts = np.unique(keys, return_inverse=True, return_counts=True)
        return found, counts, places.reshape(keys.shape)
    counts = np.bincount(keys.ravel(), minlength=limit)
    found, places = counts.nonzero()[0], np.empty(limit, dtype=np.intp)
    places[found] = np.arange(len(found))
    return found, counts[found], places.take(keys)


@cache
def _left_flags(width: int) -> Floats:
    """1 where a category goes left, by (category, grouping)."""
    return np.ascontiguousarray(~right_groups(width).T, dtype=np.float64)


@dataclass(frozen=True)
class Groupings:
    """Two-group splits of one node. The first category is always in the left group."""

    gain: Floats
    left: Array
    goes_right: Callable[[int], Flags]
    exact: bool

    def best(self, impurity: float) -> list[int]:
        """The groupings that tie for the highest gain, by their left group in sorted order."""
        tied = np.flatnonzero(self.gain >= max(0, self.gain.max() - TIE * impurity))[:2048].tolist()
        # Packed, a left group sorts as bytes do. Two orders can reach the same grouping.
        by_group = {np.flatnonzero(~self.goes_right(i)).astype(">u4").tobytes(): i for i in tied}
        return [by_group[group] for group in sorted(by_group)]


def as_groups(pairs: Array) -> Groups:
    """Categories gathered by the child they go to, from (category, child) pairs."""
    groups: dict[int, list[int | None]] = {}
    for category, child in pairs.tolist():
        groups.setdefault(child, []).append(None if category < 0 else category)
    return tuple(map(tuple, groups.values()))
