"""The nodes that are still open at one depth, with their rows sorted by every numeric feature.

Each column is sorted once, at the root. A child's rows keep their parent's order.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtviz.engine.data import Dataset, Floats, Ints
from dtviz.engine.impurity import Batch
from dtviz.engine.thresholds import BLOCK_CELLS


@dataclass(frozen=True)
class Frontier:
    batch: Batch
    # The numeric features, and whether each has repeated or missing values.
    numeric: Ints
    untidy: NDArray[np.bool_]
    # For each of them, positions in `batch.rows`: node by node, sorted within each node.
    order: Ints

    @classmethod
    def root(cls, batch: Batch) -> "Frontier":
        data = batch.data
        numeric = np.flatnonzero([feature.categories is None for feature in data.features])
        order = np.empty((len(numeric), len(data)), dtype=np.intp)
        untidy = np.empty(len(numeric), dtype=bool)
        for place, feature in enumerate(numeric):
            order[place] = data.features[feature].values.argsort()
            values = data.features[feature].values[order[place]]
            untidy[place] = not (values[:-1] < values[1:]).all()
        return cls(batch, numeric, untidy, order)

    def blocks(self) -> Iterator[slice]:
        """Runs of numeric features to work on together."""
        step = max(1, BLOCK_CELLS // len(self.batch.rows))
        return (slice(first, first + step) for first in range(0, len(self.numeric), step))

    def values(self, block: slice, positions: Ints) -> Floats:
        """The values of a block of features, at a row of positions for each."""
        return _cells(self.batch.data, self.numeric[block], self.batch.rows.take(positions))

    def descend(self, child: Ints, sizes: Ints) -> "Frontier":
        """The next frontier: all the first children that stay open, then all the second, and so on.

        `child` says which child each row goes to, or −1 if it is finished; `sizes` are the new nodes' sizes.
        This frontier's memory is reused, so it is spent.
        """
        # As small unsigned integers, −1 sorts last and NumPy sorts by counting.
        keys = child.astype(np.min_scalar_type(int(child.max()) + 1))
        kept = keys.argsort(kind="stable")[: sizes.sum()]
        moved = np.empty(len(keys), dtype=np.intp)
        moved[kept] = np.arange(len(kept))
        order = self.order.reshape(-1)[: len(self.numeric) * len(kept)].reshape(len(self.numeric), len(kept))
        for block in self.blocks():
            old = self.order[block]
            places = keys.take(old).argsort(axis=1, kind="stable")[:, : len(kept)]
            order[block] = moved.take(old.take(places + len(keys) * np.arange(len(old))[:, None]))
        batch = Batch(self.batch.data, self.batch.criterion, self.batch.rows[kept], sizes)
        return Frontier(batch, self.numeric, self.untidy, order)


def _cells(data: Dataset, features: Ints, rows: NDArray[Any]) -> Floats:
    return np.array(
        [data.features[feature].values.take(own) for feature, own in zip(features, rows, strict=True)]
    )
