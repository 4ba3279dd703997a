"""The nodes that are still open at one depth, with their rows sorted by every numeric feature.

Each column is sorted once, at the root. A child's rows keep their parent's order.
"""

from dataclasses import dataclass

import numpy as np

from dtviz.engine.data import Array, Flags, Floats, Ints, sorting
from dtviz.engine.fast.batch import Batch, blocks
from dtviz.engine.fast.thresholds import BLOCK_CELLS


@dataclass(frozen=True)
class Frontier:
    batch: Batch
    # The numeric features, and whether each has repeated or missing values.
    numeric: Ints
    has_ties: Flags
    # For each of them, positions in `batch.rows`: node by node, sorted within each node.
    order: Ints
    # The other features.
    categorical: Ints
    # The numeric features' values, by (feature, row of the first frontier), and each present row's place there.
    cells: Floats
    places: Ints

    @classmethod
    def of(cls, batch: Batch) -> "Frontier":
        is_numeric = np.array([feature.categories is None for feature in batch.data.features])
        numeric = np.flatnonzero(is_numeric)
        order = np.empty((len(numeric), len(batch.rows)), dtype=np.intp)
        has_ties, cells, places = (
            np.empty(len(numeric), dtype=bool),
            np.empty(order.shape),
            np.arange(len(batch.rows)),
        )
        frontier = cls(batch, numeric, has_ties, order, np.flatnonzero(~is_numeric), cells, places)
        for feature, values in zip(numeric.tolist(), cells, strict=True):
            batch.data.features[feature].values.take(batch.rows, out=values, mode="clip")
        nodes = batch.node_of.astype(np.min_scalar_type(len(batch.sizes)))
        for block in frontier.blocks():
            values = cells[block]
            rising, origins = sorting(values), len(nodes) * np.arange(len(values))[:, None]
            values = values.take(rising + origins)
            has_ties[block] = ~(values[:, :-1] < values[:, 1:]).all(axis=1)
            if len(batch.sizes) > 1:
                rising = rising.take(nodes.take(rising).argsort(axis=1, kind="stable") + origins)
            order[block] = rising
        return frontier

    def blocks(self) -> list[slice]:
        """Runs of numeric features to work on together."""
        return blocks(len(self.numeric), max(1, BLOCK_CELLS // len(self.places)))

    def values(self, lines: Ints, positions: Ints) -> Floats:
        """The values of numeric features, named by their lines in `order`, at some positions in the batch."""
        return np.asarray(self.cells.take(self.places.take(positions) + lines * self.cells.shape[1]))

    def route(self, nodes: Ints, records: Array) -> Ints:
        """`Split.route` for every row, where these nodes have these splits. Only those of numbers come out right."""
        batch = self.batch
        if not (len(self.numeric) and len(nodes)):
            return np.empty(len(batch.rows), dtype=np.intp)
        if len(nodes) < len(batch.sizes):
            records = records.take(nodes.searchsorted(np.arange(len(batch.sizes))), mode="clip")
        starts = self.numeric.searchsorted(records["feature"]) * self.cells.shape[1]
        values = self.cells.take(starts.repeat(batch.sizes) + self.places, mode="clip")
        right = values > records["threshold"].repeat(batch.sizes)
        if (blank := np.isnan(values)).any():
            right |= blank & ((records["missing"] == 1) | np.isnan(records["threshold"])).repeat(batch.sizes)
        return np.asarray(right, dtype=np.intp)

    def descend(self, batch: Batch, kept: Ints, child: Ints) -> "Frontier":
        """The next frontier: all the first children that stay open, then all the second, and so on.

        For each row of its batch, `kept` is its position in this one, and `child` says which child it went to.
        This frontier's memory is reused, so it is spent.
        """
        # Finished rows are moved past the end.
        moved = np.full(len(self.places), len(kept))
        moved[kept] = np.arange(len(kept))
        order = self.order.reshape(-1)[: len(self.numeric) * len(kept)].reshape(len(self.numeric), len(kept))
        width, edge = child.item(-1) + 1, child.searchsorted(1)
        keys = np.append(child, width).astype(np.min_scalar_type(width)) if width > 2 else None
        for block in self.blocks():
            new = moved.take(self.order[block], mode="clip")
            if keys is None:
                left = new < edge
                order[block, :edge] = new.compress(left.ravel()).reshape(len(new), -1)
                order[block, edge:] = new.compress((left ^ (new < len(kept))).ravel()).reshape(len(new), -1)
            else:
                places = keys.take(new).argsort(axis=1, kind="stable")[:, : len(kept)]
                order[block] = new.take(places + len(moved) * np.arange(len(new))[:, None])
        return Frontier(
            batch, self.numeric, self.has_ties, order, self.categorical, self.cells, self.places.take(kept)
        )
