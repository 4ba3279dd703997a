"""The gain Δi of many splits in one call.

Each row carries a few whole-number *tallies*, and a child's impurity follows from the sums of its rows'
tallies. So one cumulative sum along a sorted column scores every threshold, and since whole numbers add
exactly, two splits that make the same children get the same gain to the last bit.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from dtviz.engine.criteria import Entropy, Gini, SquaredError, information
from dtviz.engine.data import Floats, Ints

if TYPE_CHECKING:
    from dtviz.engine.fast.batch import Batch


class Counts:
    """Any classification criterion. A row's tallies are 1 for its class, so their sums are class counts n_k."""

    def __init__(self, batch: Batch) -> None:
        self.sizes, self.impurity, self.criterion = batch.sizes, batch.impurity, batch.criterion
        self.totals = batch.value.T
        self.tallies = (batch.target == np.arange(len(self.totals))[:, None]).astype(np.int64)

    def binary(self, left: NDArray[Any], rows: NDArray[Any], node: Ints) -> Floats:
        """The gain of two-way splits whose left child has these tally sums and this many rows."""
        counts, sizes = np.moveaxis(left, 0, -1), self.sizes[node]
        # Places that are no candidate can hold impossible counts; their gains are thrown away.
        with np.errstate(all="ignore"):
            after = rows * self.criterion.impurity(counts)
            after += (sizes - rows) * self.criterion.impurity(self.totals.T[node] - counts)
            return np.asarray(np.maximum(self.impurity[node] - after / sizes, 0))

    def multiway(self, sums: NDArray[Any], rows: Ints, node: Ints) -> Floats:
        """Each node's gain, from the tally sums and row counts of its children."""
        after = np.bincount(node, rows * self.criterion.impurity(sums.T))
        return np.maximum(self.impurity - after / self.sizes, 0)


class Squares:
    """Gini and squared error. Gini is the squared error of the 0-or-1 indicators of the classes.

    A row's tallies are its distances from the node's mean: y − ŷ, or [y = k] − p_k for each class k.
    With D_c their sum over child c, the gain is Σ_c D_c² / (|S_c| · |S|). Nothing is subtracted, so nothing
    cancels. Each node's tallies add up to zero.
    """

    def __init__(self, batch: Batch) -> None:
        self.sizes, node_of = batch.sizes, batch.node_of
        self.classes = batch.data.classes is not None
        if self.classes:
            # Times |S|, to be whole. The last class is left out: its tally is minus the sum of the others.
            present = np.flatnonzero(batch.value.any(axis=0))
            present = present[: max(1, len(present) - 1)]
            self.unit = 1 / batch.sizes
            is_class = batch.target == present[:, None]
            self.tallies = is_class * batch.sizes[node_of] - batch.value.T[present].take(node_of, axis=1)
        else:
            # In steps so fine that the node's distances add up to nearly the largest 64-bit integer.
            spread = batch.total(np.abs(batch.errors))
            self.unit = np.where(spread > 1e-280, spread, 1) / 2.0**62
            steps = np.rint(batch.errors / self.unit[node_of]).astype(np.int64)
            each, rest = np.divmod(batch.total(steps), batch.sizes)
            steps -= each[node_of]
            steps[batch.starts] -= rest
            self.tallies = steps[None]
        self.totals = np.zeros((len(self.tallies), len(batch.sizes)), dtype=np.int64)

    def binary(self, left: NDArray[Any], rows: NDArray[Any], node: Ints) -> Floats:
        gain = self._squared(left)
        gain *= self.unit[node] ** 2 / np.maximum(rows * (self.sizes[node] - rows), 1)
        return gain

    def multiway(self, sums: NDArray[Any], rows: Ints, node: Ints) -> Floats:
        return np.bincount(node, self._squared(sums) / rows) * self.unit**2 / self.sizes

    def _squared(self, sums: NDArray[Any]) -> Floats:
        distances = sums.astype(np.float64)
        squared: Floats = np.square(distances.sum(axis=0) if len(sums) > 1 else distances[0])
        if self.classes:
            for distance in distances:
                squared += np.square(distance, out=distance)
        return squared


class Bits:
    """Entropy, from class counts: |S| · H(S) = |S| log₂ |S| − Σ n_k log₂ n_k, with n log₂ n from a table."""

    def __init__(self, batch: Batch) -> None:
        self.sizes, self.impurity = batch.sizes, batch.impurity
        present = np.flatnonzero(batch.value.any(axis=0))
        self.tallies = (batch.target == present[:, None]).astype(np.int64)
        self.totals = batch.value.T[present]
        counts = np.arange(batch.sizes.max() + 1)
        self.table = counts * np.log2(np.maximum(counts, 1))

    def binary(self, left: NDArray[Any], rows: NDArray[Any], node: Ints) -> Floats:
        sizes = self.sizes[node]
        bits = self._look_up(rows) + self._look_up(sizes - rows)
        for counts, totals in zip(left, self.totals, strict=True):
            bits = bits - (self._look_up(counts) + self._look_up(totals[node] - counts))
        return np.maximum(self.impurity[node] - bits / sizes, 0)

    def multiway(self, sums: NDArray[Any], rows: Ints, node: Ints) -> Floats:
        bits = np.bincount(node, self.table[rows] - self.table[sums].sum(axis=0))
        return np.maximum(self.impurity - bits / self.sizes, 0)

    def _look_up(self, counts: NDArray[Any]) -> Floats:
        # Places that are no candidate can hold impossible counts; their gains are thrown away.
        return self.table.take(counts, mode="clip")


Scorer = Counts | Squares | Bits

# By the formula that each one stands in for, so a criterion with a formula of its own gets `Counts`.
SHORTCUTS: dict[object, type[Scorer]] = {Gini.impurity: Squares, Entropy.impurity: Bits}


def scorer_for(batch: Batch) -> Scorer:
    if isinstance(batch.criterion, SquaredError):
        return Squares(batch)
    return SHORTCUTS.get(type(batch.criterion).impurity, Counts)(batch)


def two_way_information(left: Ints, rows: Ints) -> Floats:
    """The split information of two-way splits with `left` of their `rows` on one side."""
    return information(left, rows) + information(rows - left, rows)
