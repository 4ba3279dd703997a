"""S: the rows that reach a node, with what there is to know about them."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from dtviz.engine.choices import Choices, Path, checked
from dtviz.engine.criteria import TIE
from dtviz.engine.data import Array, Dataset, Flags, Floats, Ints
from dtviz.engine.options import Options
from dtviz.engine.split import UNSEEN, Sides, Split
from dtviz.engine.summary import Summary, Value

# A node's position among its siblings, then the way to its parent. Whole paths would fill a deep tree's memory.
Way = tuple[int, "Way"] | None


def path_of(way: Way) -> Path:
    positions = []
    while way:
        position, way = way
        positions.append(position)
    return tuple(reversed(positions))


class Rows(NamedTuple):
    # As in a `Summary`.
    samples: int
    weight: float
    value: Value
    impurity: float
    # Positions in `data`.
    rows: Ints
    depth: int
    way: Way
    data: Dataset
    options: Options
    choices: Choices
    # How much of each row is here, where C4.5 has shared some out.
    parts: Floats | None = None

    @classmethod
    def of(
        cls, data: Dataset, options: Options, rows: Ints, choices: Choices, parts: Floats | None = None
    ) -> Rows:
        """Count the classes, by weight w. For numbers, ŷ = Σ w·y / |S| and i(S) = Σ w·(y − ŷ)² / |S|."""
        y, w = data.target[rows], data.weights_of(rows)
        w = w if parts is None else w * parts
        weight = w.sum().item()
        if data.classes is not None:
            counts = np.bincount(y, w, len(data.classes)).astype(w.dtype)
            value, impurity = tuple(counts.tolist()), options.criterion.impurity(counts) if weight else 0.0
        else:
            # Measured from the first row, so that targets near 1e9 keep their last digits and identical
            # targets have an impurity of exactly 0.
            shift = (w * (y - y[0])).sum() / weight
            variance = (w * (y - y[0] - shift) ** 2).sum() / weight
            mean, impurity = options.criterion.leaf(weight, y[0] + shift, variance)
            value = mean.item()
        return cls(len(rows), weight, value, float(impurity), rows, 0, None, data, options, choices, parts)

    @property
    def summary(self) -> Summary:
        return Summary(self.samples, self.weight, self.value, self.impurity)

    @property
    def errors(self) -> float:
        return self.summary.errors

    @property
    def weights(self) -> Array:
        whole = self.data.weights_of(self.rows)
        return whole if self.parts is None else whole * self.parts

    @property
    def sizes(self) -> Array:
        """What each row counts for in the row limits."""
        whole = self.data.counts_of(self.rows)
        return whole if self.parts is None else whole * self.parts

    @property
    def size(self) -> float:
        plain = self.parts is None and self.data.counts is None
        return self.samples if plain else self.weight if self.data.in_rows else self.sizes.sum().item()

    @property
    def path(self) -> Path:
        return path_of(self.way)

    @property
    def features(self) -> range:
        return range(len(self.data.features))

    def holding(self, rows: Ints) -> Rows:
        """The same, with another array in place of its rows. `_replace` takes three times as long."""
        return tuple.__new__(Rows, (*self[:4], rows, *self[5:]))

    def column(self, j: int) -> Floats:
        return self.data.features[j].values[self.rows]

    def divide(self, split: Split) -> list[Rows]:
        """S_L and S_R, or a child for each group of categories."""
        child = split.send(self.data.columns, self.rows)
        blank = np.isnan(self.column(split.feature)) if split.shares else None
        if blank is None or not blank.any():
            return [self.some(child == c, c) for c in range(split.width)]
        return [
            self.some((child == c) | (blank & (share > 0)), c, np.where(child == UNSEEN, share, 1.0))
            for c, share in enumerate(split.shares)
        ]

    def some(self, taken: Flags, position: int = 0, shares: Floats | None = None) -> Rows:
        """A child, with these of the rows, or these shares of them."""
        parts = self.parts if shares is None else shares if self.parts is None else self.parts * shares
        parts = None if parts is None else parts[taken]
        child = Rows.of(self.data, self.options, self.rows[taken], self.choices, parts)
        return child._replace(depth=self.depth + 1, way=(position, self.way))

    def sides(
        self, values: Floats, order: Ints, which: Ints, ends: Ints, missing_left: Flags | None = None
    ) -> Sides:
        """Both children of some thresholds. Each line of `order` sorts the rows by a feature, giving `values`.

        A threshold is on the line `which`, and its left rows stop at `ends`. Rows with a missing value go left or
        right as `missing_left` says, and without it, to neither child.
        """
        y, filled = self.data.target[self.rows], np.count_nonzero(values == values, axis=1)
        if isinstance(self.value, tuple):
            tallies = y[:, None] == np.arange(len(self.value))
        else:
            tallies = (y[:, None] - self.value) ** np.arange(3)
        running = (tallies * self.weights[:, None]).take(order, axis=0).cumsum(axis=1)
        left, whole = running[which, ends], running[which, filled[which] - 1]
        if missing_left is not None:
            every = running[which, -1]
            left, whole = np.where(missing_left[:, None], left + (every - whole), left), every
        sums = np.stack([left, whole - left], axis=1)
        if isinstance(self.value, tuple):
            return sums.sum(axis=2), self.options.criterion.impurity(sums), sums
        weight, shift = sums[..., 0], sums[..., 1] / sums[..., 0]
        variance = np.maximum(sums[..., 2] / weight - shift**2, 0)
        value, impurity = self.options.criterion.leaf(weight, self.value + shift, variance)
        return weight, impurity, value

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
        return split and checked(self.data, self.options, self.rows, self.path, split)
