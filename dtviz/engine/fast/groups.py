"""Categorical features: a branch for each category, or the best two groups of categories."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from dtviz.engine.criteria import TIE, information
from dtviz.engine.data import Array, Flags, Floats, Ints
from dtviz.engine.fast.batch import runs
from dtviz.engine.fast.scorers import Scorer
from dtviz.engine.fast.thresholds import NO_CANDIDATE
from dtviz.engine.questions import MAX_TO_TRY_ALL, by_rank, cuts, left_groups
from dtviz.engine.split import Groups


class Cells:
    """The categories in each node of a batch, sorted with missing (−1) last, and the tallies of their rows."""

    def __init__(self, scorer: Scorer, feature: int) -> None:
        self.scorer, batch = scorer, scorer.batch
        column = batch.data.features[feature]
        assert column.categories is not None
        self.batch, self.ranks, blank = batch, column.ranks, len(column.categories)
        values = column.values[batch.rows]
        keys = batch.node_of * (blank + 1) + np.where(np.isnan(values), blank, values).astype(np.intp)
        self.order = keys.argsort()
        self.firsts, self.rows = runs(keys[self.order])
        self.node, self.category = np.divmod(keys[self.order[self.firsts]], blank + 1)
        self.category[self.category == blank] = -1
        self.sums = np.add.reduceat(scorer.tallies.take(self.order, axis=1), self.firsts, axis=1)
        self.weights = scorer.weight(self.sums, self.rows, self.node)
        self.rows = scorer.count(self.sums, self.rows)
        # How many categories each node has, and where its cells start.
        self.widths = np.bincount(self.node)
        self.starts = self.widths.cumsum() - self.widths

    def multiway(self, min_leaf: int) -> tuple[Floats, Floats]:
        """Each node's gain and split information, with a branch for each category."""
        batch = self.batch
        gain = self.scorer.multiway(self.sums, self.rows, self.node)
        allowed = (self.widths > 1) & (np.minimum.reduceat(self.rows, self.starts) >= min_leaf)
        spread = np.bincount(self.node, information(self.weights, batch.weights[self.node]))
        return np.where(allowed, gain, NO_CANDIDATE), spread.astype(np.float64)

    def tries_all(self, width: int) -> bool:
        return width <= MAX_TO_TRY_ALL and not self.ranks

    def all_groupings(self, nodes: Ints, width: int, min_leaf: int) -> tuple[Floats, Ints]:
        """The gain and the left child's weight for each of `right_groups(width)`, in nodes of that width."""
        cells, goes_left = self.starts[nodes, None] + np.arange(width), ~right_groups(width).T
        rows = (self.rows[cells].astype(np.float64) @ goes_left).astype(np.intp)
        gain = self.scorer.grouped(self.sums[:, cells], goes_left, rows, nodes[:, None])
        left = rows if self.weights is self.rows else self.weights[cells] @ goes_left
        return self._if_allowed(gain, rows, nodes[:, None], min_leaf), left

    def groupings(self, node: int, min_leaf: int) -> "Groupings":
        """The two-group splits that are tried in one node."""
        width = int(self.widths[node])
        if self.tries_all(width):
            gain, rows = self.all_groupings(np.array([node]), width, min_leaf)
            return Groupings(gain[0], rows[0], right_groups(width).__getitem__, exact=True)
        cells = slice(self.starts[node], self.starts[node] + width)
        if self.ranks:
            lefts = cuts(by_rank(self.ranks, [None if c < 0 else c for c in self.category[cells].tolist()]))
            left = np.array([np.isin(np.arange(width), group) for group in lefts])
            rows = self.rows[cells] @ left.T
            gain = self._gain(self.sums[:, cells] @ left.T, rows, np.array([node]), min_leaf)
            return Groupings(gain, self.weights[cells] @ left.T, (~left).__getitem__, exact=True)
        orders = self._shares(node, cells).argsort(axis=1, kind="stable")
        rows = self.rows[cells][orders].cumsum(axis=1)[:, :-1].ravel()
        sums = self.sums[:, cells][:, orders].cumsum(axis=2)[:, :, :-1].reshape(len(self.sums), -1)
        gain = self._gain(sums, rows, np.array([node]), min_leaf)

        def goes_right(candidate: int) -> Flags:
            order, last = divmod(candidate, width - 1)
            flags = np.zeros(width, dtype=bool)
            flags[orders[order, : last + 1]] = True
            return ~flags if flags[0] else flags

        # One order is sure to hold the best grouping, unless min_samples_leaf forbids that one.
        enough = self._gain(sums, rows, np.array([node]), 1).max() - TIE * self.batch.impurity[node]
        weights = self.weights[cells][orders].cumsum(axis=1)[:, :-1].ravel()
        return Groupings(gain, weights, goes_right, exact=len(orders) == 1 and bool(gain.max() >= enough))

    def _shares(self, node: int, cells: slice) -> Floats:
        """What to order the categories by: the mean target, or each class's share (one, if there are two)."""
        batch, rows = self.batch, self.weights[cells]
        if batch.data.classes is None:
            return np.asarray(self.sums[None, 0 if batch.w is None else 1, cells] / rows)
        start = batch.starts[node]
        members = self.order[start : start + batch.sizes[node]]
        target, w = batch.target[members], 1 if batch.w is None else batch.w[members]
        present = np.flatnonzero(batch.value[node])
        is_class = target == present[: 1 if len(present) == 2 else None, None]
        return np.asarray(np.add.reduceat(is_class * w, self.firsts[cells] - start, axis=1) / rows)

    def _gain(self, sums: Array, rows: Ints, node: Ints, min_leaf: int) -> Floats:
        return self._if_allowed(self.scorer.binary(sums, rows, node), rows, node, min_leaf)

    def _if_allowed(self, gain: Floats, rows: Ints, node: Ints, min_leaf: int) -> Floats:
        if min_leaf == 1:
            return gain
        return np.where(self.batch.allows(rows, node, min_leaf), gain, NO_CANDIDATE)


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


@cache
def right_groups(width: int) -> Flags:
    """For each of `left_groups(width)`, which categories go right."""
    return np.array([[c not in left for c in range(width)] for left in left_groups(width)], dtype=bool)


def as_groups(pairs: Array) -> Groups:
    """Categories gathered by the child they go to, from (category, child) pairs."""
    groups: dict[int, list[int | None]] = {}
    for category, child in pairs.tolist():
        groups.setdefault(child, []).append(None if category < 0 else category)
    return tuple(map(tuple, groups.values()))
