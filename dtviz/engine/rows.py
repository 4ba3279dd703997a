"""S: the rows that reach a node, with what there is to know about them."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from dtviz.engine.choices import Choices, Path, checked
from dtviz.engine.criteria import TIE
from dtviz.engine.data import Dataset, Floats, Ints
from dtviz.engine.options import Options
from dtviz.engine.split import Split

# A node's position among its siblings, then the way to its parent. Whole paths would fill a deep tree's memory.
Way = tuple[int, "Way"] | None


class Rows(NamedTuple):
    # As in a `Summary`.
    samples: int
    weight: float
    value: tuple[Any, ...] | float
    impurity: float
    # Positions in `data`.
    rows: Ints
    depth: int
    way: Way
    data: Dataset
    options: Options
    choices: Choices

    @classmethod
    def of(
        cls, data: Dataset, options: Options, rows: Ints, choices: Choices, depth: int = 0, way: Way = None
    ) -> Rows:
        """Count the classes, by weight w. For numbers, ŷ = Σ w·y / |S| and i(S) = Σ w·(y − ŷ)² / |S|."""
        y, w = data.target[rows], data.weights_of(rows)
        weight = w.sum().item()
        if data.classes is not None:
            counts = np.bincount(y, w, len(data.classes)).astype(w.dtype)
            value, impurity = tuple(counts.tolist()), options.criterion.impurity(counts)
        else:
            # Measured from the first row, so that targets near 1e9 keep their last digits and identical
            # targets have an impurity of exactly 0.
            shift = (w * (y - y[0])).sum() / weight
            value, impurity = (y[0] + shift).item(), (w * (y - y[0] - shift) ** 2).sum() / weight
        return cls(len(rows), weight, value, float(impurity), rows, depth, way, data, options, choices)

    @property
    def path(self) -> Path:
        positions, way = [], self.way
        while way:
            position, way = way
            positions.append(position)
        return tuple(reversed(positions))

    @property
    def features(self) -> range:
        return range(len(self.data.features))

    def column(self, j: int) -> Floats:
        return self.data.features[j].values[self.rows]

    def divide(self, split: Split) -> list[Rows]:
        """S_L and S_R, or a child for each group of categories."""
        child = split.route(self.column(split.feature))
        return [
            Rows.of(
                self.data, self.options, self.rows[child == c], self.choices, self.depth + 1, (c, self.way)
            )
            for c in np.flatnonzero(np.bincount(child)).tolist()
        ]

    def equal(self, one: float, other: float) -> bool:
        """Whether two gains or scores differ by no more than rounding can explain."""
        return abs(one - other) <= TIE * self.impurity

    @property
    def chosen(self) -> bool:
        """Whether the caller decides this node."""
        return bool(self.choices) and self.path in self.choices

    def choice(self) -> Split | None:
        """The split that the caller fixed here, if any."""
        split = self.choices.get(self.path)
        return split and checked(self.data, self.rows, self.path, split)
