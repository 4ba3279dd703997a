"""A question about one feature, and which child each row goes to."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from dtviz.engine.criteria import TIE
from dtviz.engine.data import Floats, Ints

Groups = tuple[tuple[int | None, ...], ...]

# What `Split.route` gives for a category that the node never saw.
UNSEEN = -1
# How many equally good splits of one feature a node records.
MOST_TIES = 10


@dataclass(frozen=True)
class Split:
    """Two splits are equal when they ask the same question, whatever they scored.

    - `threshold`: x ≤ threshold goes to child 0, the rest to child 1, and missing cells to child `missing`.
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

    @property
    def width(self) -> int:
        """The number of children."""
        return len(self.groups) or 2

    def route(self, values: Floats) -> Ints:
        """The child that each value goes to. Growing and predicting both use this."""
        if self.kind == "missing":
            return np.isnan(values).astype(np.intp)
        if self.threshold is not None:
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
    # For some thresholds, the rows, the impurity and the value of both children, each by (candidate, child).
    sides: Callable[[Ints], tuple[Ints, Floats, NDArray[Any]]] | None = None

    def split(self, position: int) -> Split:
        return replace(
            self.question(position), gain=self.gain.item(position), score=self.score.item(position)
        )


def heavier_side(values: Floats, weights: NDArray[Any], threshold: float) -> int:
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
        # Powers of ten are exact only up to 1e22.
        scale = 10.0 ** np.minimum(places, 22)
        rounded = np.rint(middle * scale) / scale
        fits = (low < rounded) & (rounded < high) & (places >= 0) & (places <= 28)
        return np.where(fits, rounded, np.where(middle < high, middle, low)) + 0.0
