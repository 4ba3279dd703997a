"""A question about one feature, and which child each row goes to."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np

from dtviz.engine.criteria import TIE
from dtviz.engine.data import Array, Floats, Ints
from dtviz.engine.frozen import frozen

# The weight, the impurity and the value of both children of some thresholds, each by (threshold, child).
Sides = tuple[Array, Floats, Array]
Groups = tuple[tuple[int | None, ...], ...]

# What `Split.route` gives for a category that the node never saw, or a missing cell that has no side.
UNSEEN = -1
# How many equally good splits of one feature a node records.
MAX_TIES = 10
# Powers of ten are exact only up to 1e22.
POWERS = np.array([float(10**power) for power in range(23)])


@frozen
class Split:
    """Two splits are equal when they ask the same question, whatever they scored.

    - `threshold`: x ≤ threshold goes to child 0, the rest to child 1, and missing cells to child `missing`.
      If it is `strict`, only x < threshold goes to child 0.
    - `groups`: the categories of each child, where None stands for missing.
    - `missing`: filled cells go to child 0 and missing ones to child 1.
    """

    feature: int
    kind: Literal["threshold", "groups", "missing"]
    threshold: float | None = None
    missing: int | None = None
    groups: Groups = ()
    gain: float = field(default=0.0, compare=False)
    # What ranks it: the gain, or the gain ratio.
    score: float = field(default=0.0, compare=False)
    # False when only some groupings were tried, and a better one may exist.
    exact: bool = field(default=True, compare=False)
    strict: bool = field(default=False, compare=False)
    # C4.5: how many cuts were tried, and what that takes off the gain.
    cuts: int = field(default=0, compare=False)
    penalty: float = field(default=0.0, compare=False)
    # Why this cannot win, if it cannot: by a rule of C4.5, or since a forest did not draw its feature.
    barred: Literal["", "below_average", "penalty", "not_drawn"] = field(default="", compare=False)
    # C4.5: the part of a row with a missing cell that goes to each child.
    shares: tuple[float, ...] = field(default=(), compare=False)
    # rpart: the questions that such a row is asked in its place, and the child that it goes to failing those.
    surrogates: Iterable["Surrogate"] = field(default=(), compare=False)
    larger: int = field(default=UNSEEN, compare=False)

    @property
    def width(self) -> int:
        """The number of children."""
        return len(self.groups) or 2

    def route(self, values: Floats) -> Ints:
        """The child that each value goes to. Growing and predicting both use this."""
        if self.kind == "missing":
            return np.isnan(values).astype(np.intp)
        if self.threshold is not None:
            if self.strict or self.missing == UNSEEN:
                right = values >= self.threshold if self.strict else values > self.threshold
                return np.where(np.isnan(values), self.missing or 0, right)
            # Every comparison with NaN is false.
            right = ~(values <= self.threshold) if self.missing else values > self.threshold
            return right.astype(np.intp)
        child_of = {category: child for child, group in enumerate(self.groups) for category in group}
        last = max((category for category in child_of if category is not None), default=0)
        # Two more places: one for any category past the last, and one for missing.
        table = np.full(last + 3, UNSEEN)
        table[[-1 if category is None else category for category in child_of]] = list(child_of.values())
        places: Ints = np.where(np.isnan(values), -1, np.minimum(values, last + 1)).astype(np.intp)
        return table[places]

    def send(self, columns: Sequence[Floats], rows: Ints) -> Ints:
        """`route` for rows of a table, with the surrogates for those that it cannot place."""
        child = self.route(columns[self.feature][rows])
        lost = np.flatnonzero(child == UNSEEN)
        for surrogate in self.surrogates if len(lost) else ():
            child[lost] = surrogate.route(columns[surrogate.split.feature][rows[lost]])
            lost = lost[child[lost] == UNSEEN]
        child[lost] = self.larger
        return child


@dataclass(frozen=True)
class Surrogate:
    """A stand-in for a two-way split. `agrees` is the weight of the rows that both send the same way."""

    split: Split
    # Whether its child 0 stands for the real split's child 1.
    crossed: bool
    agrees: float

    def route(self, values: Floats) -> Ints:
        child = self.split.route(values)
        return np.where(child == UNSEEN, UNSEEN, child ^ self.crossed)


@dataclass(frozen=True)
class Candidates:
    """The splits tried on one feature, by rising threshold. With missing cells, each is there for both sides."""

    # NaN for groups of categories, and for missing against the rest.
    threshold: Floats
    # The child that takes missing cells; −1 for groups.
    missing: Ints
    # The children's impurity, each counting by its weight.
    impurity: Floats
    gain: Floats
    score: Floats
    # The positions of those that tie for the highest gain, the winner first.
    best: list[int]
    question: Callable[[int], Split]
    # For the thresholds at some positions.
    sides: Callable[[Ints], Sides] | None = None

    def split(self, position: int) -> Split:
        gain, score = self.gain.item(position), self.score.item(position)
        return replace(self.question(position), gain=gain, score=score)


class Curves(NamedTuple):
    """The `Candidates` of several numeric features, end to end. `which` is each one's place among the features."""

    which: Ints
    threshold: Floats
    missing: Ints
    impurity: Floats
    gain: Floats
    score: Floats
    # For the thresholds at some positions, in rising order.
    sides: Callable[[Ints], Sides]

    @classmethod
    def joined(cls, parts: Sequence[Candidates]) -> "Curves":
        sizes = np.array([len(part.gain) for part in parts])
        which, starts = np.arange(len(parts)).repeat(sizes), sizes.cumsum() - sizes

        def sides(positions: Ints) -> Sides:
            own = (positions[which[positions] == at] - start for at, start in enumerate(starts))
            found = (part.sides(some) for part, some in zip(parts, own, strict=True) if part.sides)
            weights, impurities, values = map(np.concatenate, zip(*found, strict=True))
            return weights, impurities, values

        columns = ((one.threshold, one.missing, one.impurity, one.gain, one.score) for one in parts)
        threshold, missing, impurity, gain, score = map(np.concatenate, zip(*columns, strict=True))
        return cls(which, threshold, missing, impurity, gain, score, sides)


def heavier_side(values: Floats, weights: Array, threshold: float) -> int:
    """The child for missing cells where a node saw none: the heavier, or the right on a tie."""
    return int(weights[values > threshold].sum() >= weights[values <= threshold].sum() * (1 - TIE))


def midpoints(low: Floats, high: Floats) -> Floats:
    """The threshold between neighbouring values: low ≤ t < high.

    It is rounded to 15 digits, so that the threshold between 2.4 and 2.5 is the very float that a person gets
    by typing 2.45, and such a row goes left as the printed tree says.
    """
    with np.errstate(all="ignore"):
        middle = low / 2 + high / 2
        places = 14 - np.floor(np.log10(np.maximum(np.abs(low), np.abs(high))))
        scale = POWERS.take(places.astype(np.intp), mode="clip")
        rounded = np.rint(middle * scale) / scale
        fits = (low < rounded) & (rounded < high) & (places >= 0) & (places <= 28)
        return np.where(fits, rounded, np.where(middle < high, middle, low)) + 0.0
