"""How mixed a set of rows is, and how much a split gains. Many nodes are measured in one call.

    Gini            G(S) = 1 − Σ p_k²
    entropy         H(S) = −Σ p_k log₂ p_k
    squared error   R(S) / |S|, where R(S) = Σ (y − ŷ)²
    gain            Δi = i(S) − Σ_c |S_c|/|S| · i(S_c), over the children c

Each row carries a few whole-number *tallies*, and a child's impurity follows from the sums of its rows'
tallies. So one cumulative sum along a sorted column scores every threshold, and since whole numbers add
exactly, two splits that make the same children get the same gain to the last bit.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtviz.engine.criteria import Criterion
from dtviz.engine.data import Dataset, Floats, Ints


@dataclass(frozen=True)
class Summary:
    """A set of rows: how many, their class counts or their mean, and their impurity."""

    samples: int
    value: tuple[int, ...] | float
    impurity: float

    @property
    def prediction(self) -> float:
        """argmax p_k, as a position among the classes (the first, on a tie), or the mean ŷ."""
        return self.value.index(max(self.value)) if isinstance(self.value, tuple) else self.value

    @property
    def tied(self) -> bool:
        return isinstance(self.value, tuple) and self.value.count(max(self.value)) > 1


class Batch:
    """Several nodes side by side: `rows` holds the first node's rows, then the second's, and so on."""

    def __init__(self, data: Dataset, criterion: Criterion, rows: Ints, sizes: Ints) -> None:
        self.data, self.criterion, self.rows, self.sizes = data, criterion, rows, sizes
        self.starts = sizes.cumsum() - sizes
        self.node_of = np.repeat(np.arange(len(sizes)), sizes)
        self.target = data.target[rows]
        if data.classes is not None:
            width = len(data.classes)
            counts = np.bincount(self.node_of * width + self.target, minlength=len(sizes) * width)
            self.value: NDArray[Any] = counts.reshape(-1, width)
            self.impurity = criterion.impurity(self.value)
        else:
            # Measured from the node's first row, so that targets near 1e9 keep their last digits and
            # identical targets have an impurity of exactly 0.
            first = self.target[self.starts]
            offsets = self.target - first[self.node_of]
            shift = self.total(offsets) / sizes
            self.value = first + shift
            self.errors = offsets - shift[self.node_of]
            self.impurity = self.total(self.errors**2) / sizes

    def total(self, per_row: NDArray[Any]) -> NDArray[Any]:
        """The sum over each node's rows."""
        sums: NDArray[Any] = np.add.reduceat(per_row, self.starts, axis=-1)
        return sums

    @cached_property
    def ranks(self) -> Ints:
        """1, 2, 3 … within each node: the size of the left child, if the cut comes after that row."""
        ranks: Ints = np.arange(1, len(self.rows) + 1) - self.starts[self.node_of]
        return ranks

    def near_ends(self, min_leaf: int) -> Ints:
        """The places where a cut would leave a child with fewer than `min_leaf` rows."""
        if min_leaf == 1:
            return np.cumsum(self.sizes, dtype=np.intp) - 1
        return np.flatnonzero((self.ranks < min_leaf) | (self.sizes[self.node_of] - self.ranks < min_leaf))

    def summaries(self) -> list[Summary]:
        values = self.value.tolist() if self.data.classes is None else map(tuple, self.value.tolist())
        return list(map(Summary, self.sizes.tolist(), values, self.impurity.tolist()))

    @cached_property
    def scorer(self) -> "Squares | Entropy":
        return Entropy(self) if self.criterion.symbol == "H" else Squares(self)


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
        """The gain of two-way splits whose left child has these tally sums and this many rows."""
        gain = self._squared(left)
        gain *= self.unit[node] ** 2 / np.maximum(rows * (self.sizes[node] - rows), 1)
        return gain

    def multiway(self, sums: NDArray[Any], rows: Ints, node: Ints) -> Floats:
        """Each node's gain, from the tally sums and row counts of its children."""
        return np.bincount(node, self._squared(sums) / rows) * self.unit**2 / self.sizes

    def _squared(self, sums: NDArray[Any]) -> Floats:
        distances = sums.astype(np.float64)
        squared: Floats = np.square(distances.sum(axis=0) if len(sums) > 1 else distances[0])
        if self.classes:
            for distance in distances:
                squared += np.square(distance, out=distance)
        return squared


class Entropy:
    """A row's tallies are 1 for its class and 0 for the others, so their sums are class counts n_k.

    |S| · H(S) = |S| log₂ |S| − Σ n_k log₂ n_k, and n log₂ n comes from a table.
    """

    def __init__(self, batch: Batch) -> None:
        self.sizes, self.impurity = batch.sizes, batch.impurity
        present = np.flatnonzero(batch.value.any(axis=0))
        self.tallies = (batch.target == present[:, None]).astype(np.int64)
        self.totals = batch.value.T[present]
        counts = np.arange(batch.sizes.max() + 1)
        self.table = counts * np.log2(np.maximum(counts, 1))

    def binary(self, left: NDArray[Any], rows: NDArray[Any], node: Ints) -> Floats:
        """The gain of two-way splits whose left child has these class counts and this many rows."""
        sizes = self.sizes[node]
        bits = self._look_up(rows) + self._look_up(sizes - rows)
        for counts, totals in zip(left, self.totals, strict=True):
            bits = bits - (self._look_up(counts) + self._look_up(totals[node] - counts))
        return np.maximum(self.impurity[node] - bits / sizes, 0)

    def multiway(self, sums: NDArray[Any], rows: Ints, node: Ints) -> Floats:
        """Each node's gain, from the class counts and row counts of its children."""
        bits = np.bincount(node, self.table[rows] - self.table[sums].sum(axis=0))
        return np.maximum(self.impurity - bits / self.sizes, 0)

    def _look_up(self, counts: NDArray[Any]) -> Floats:
        # Places that are no candidate can hold impossible counts; their gains are thrown away.
        return self.table.take(counts, mode="clip")
