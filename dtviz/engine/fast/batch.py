"""The rows of many nodes in one array, measured in one call."""

from functools import cached_property

import numpy as np

from dtviz.engine.criteria import Criterion
from dtviz.engine.data import Array, Dataset, Flags, Floats, Ints
from dtviz.engine.options import Options


class Batch:
    """Several nodes side by side: `rows` holds the first node's rows, then the second's, and so on."""

    def __init__(
        self,
        data: Dataset,
        criterion: Criterion,
        rows: Ints,
        sizes: Ints,
        known: tuple[Array, Floats] | None = None,
    ) -> None:
        """`known` are the nodes' class counts and impurities, if those have been measured."""
        self.data, self.criterion, self.rows, self.sizes = data, criterion, rows, sizes
        self.starts = sizes.cumsum() - sizes
        self.node_of = np.arange(len(sizes)).repeat(sizes)
        self.target = data.target[rows]
        # Each row's weight, unless all weigh 1; and each node's weight, and its size in the row limits.
        self.w = data.weights_of(rows) if data.weighted else None
        self.weights: Array = sizes if self.w is None else self.total(self.w)
        self.counts: Ints = sizes if data.counts is None else self.total(data.counts[rows])
        self.value: Array
        if known:
            self.value, self.impurity = known
        elif data.classes is not None:
            width = len(data.classes)
            counts = np.bincount(self.node_of * width + self.target, self.w, len(sizes) * width)
            self.value = counts.astype(self.weights.dtype, copy=False).reshape(-1, width)
            self.impurity = criterion.impurity(self.value)
        else:
            # Measured from each node's first row, for the reason given in `Rows.of`.
            first = self.target[self.starts]
            offsets = self.target - first[self.node_of]
            shift = self.mean(offsets)
            self.value = first + shift
            self.errors = offsets - shift[self.node_of]
            self.impurity = self.mean(self.errors**2)

    def only(self, nodes: Flags, rows: Flags) -> "Batch":
        """Some of the nodes, given a flag for each node and the same for each row."""
        known = None if self.data.classes is None else (self.value[nodes], self.impurity[nodes])
        return Batch(self.data, self.criterion, self.rows[rows], self.sizes[nodes], known)

    def rows_of(self, node: int) -> Ints:
        start = self.starts.item(node)
        return self.rows[start : start + self.sizes.item(node)]

    def may_split(self, options: Options, depth: int) -> Flags:
        """The nodes that `reason_not_to_search` lets through, unless they are chosen."""
        fewest = max(options.min_samples_split, 2 * options.min_samples_leaf)
        shallow = options.max_depth is None or depth < options.max_depth
        return np.asarray((self.impurity > 0) & (self.counts >= fewest) & shallow)

    def mean(self, per_row: Floats) -> Floats:
        return np.asarray(self.total(per_row if self.w is None else per_row * self.w) / self.weights)

    def total(self, per_row: Array) -> Array:
        """The sum over each node's rows."""
        return np.asarray(np.add.reduceat(per_row, self.starts, axis=-1))

    @cached_property
    def ranks(self) -> Ints:
        """1, 2, 3 … within each node: the size of the left child, if the cut comes after that row."""
        return np.asarray(np.arange(1, len(self.rows) + 1) - self.starts.repeat(self.sizes))

    def near_ends(self, min_leaf: int) -> Ints:
        """The places where a cut would leave a child with fewer than `min_leaf` rows."""
        if min_leaf == 1:
            return np.asarray(self.starts + self.sizes - 1)
        return np.flatnonzero((self.ranks < min_leaf) | (self.sizes[self.node_of] - self.ranks < min_leaf))

    def allows(self, left: Array, node: Ints, min_leaf: int) -> Flags:
        """Whether a left child of this size leaves both children enough rows."""
        return np.asarray((left >= min_leaf) & (self.counts[node] - left >= min_leaf))


def runs(keys: Ints) -> tuple[Ints, Ints]:
    """Where each run of equal keys starts, and its length."""
    changes = np.empty(len(keys) + 1, dtype=bool)
    changes[0] = changes[-1] = True
    np.not_equal(keys[1:], keys[:-1], out=changes[1:-1])
    edges = changes.nonzero()[0]
    return edges[:-1], edges[1:] - edges[:-1]


def blocks(count: int, step: int) -> list[slice]:
    return [slice(first, first + step) for first in range(0, count, step)]


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """The positions in each run, one run after another."""
    positions: Ints = np.repeat(starts - (sizes.cumsum() - sizes), sizes)
    positions += np.arange(len(positions))
    return positions
