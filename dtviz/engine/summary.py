"""What is known of a set of rows, and what it costs to make them a leaf."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from dtviz.engine.criteria import TIE, Criterion
from dtviz.engine.frozen import frozen

# The weight of each class, or the mean target.
Value = tuple[Any, ...] | float


@frozen
class Summary:
    """A set of rows: how many, their weight |S|, the weight of each class or their mean, and their impurity."""

    samples: int
    # Without weights, this and the classes' weights are counts, as ints.
    weight: float
    value: Value
    impurity: float

    @property
    def prediction(self) -> float:
        """argmax p_k, as a position among the classes (the first, on a tie), or the mean ŷ."""
        return _majority(self.votes)[0] if isinstance(self.value, tuple) else self.value

    @property
    def votes(self) -> tuple[float, ...]:
        """The weight of each class that the prediction rests on."""
        assert isinstance(self.value, tuple)
        return self.value

    @property
    def tied(self) -> bool:
        return isinstance(self.value, tuple) and len(_majority(self.votes)) > 1

    @property
    def errors(self) -> float:
        """The weight that a leaf misclassifies, |S| − max n_k, or its sum of squared errors R(S)."""
        if not isinstance(self.value, tuple):
            return self.weight * self.impurity
        errors: float = self.weight - max(self.value)
        # In a pure leaf, the two sums of weights can differ in their last bits.
        return errors if errors > 1e-12 * self.weight else 0


@lru_cache(maxsize=4096)
def counted(criterion: Criterion, samples: int, *counts: int) -> Summary:
    """The summary of `samples` lines whose classes have these whole weights."""
    weight = sum(counts)
    return Summary(samples, weight, counts, float(criterion.impurity(np.array(counts))) if weight else 0.0)


def _majority(classes: tuple[float, ...]) -> list[int]:
    # Sums of weights that are equal on paper can differ in their last bits.
    enough = max(classes) * (1 - TIE)
    return [k for k, weight in enumerate(classes) if weight >= enough]


@dataclass(frozen=True)
class Cost:
    """What cost-complexity pruning charges a leaf, for each unit of its weight."""

    of: Callable[[Summary], float]
    # Whether a split lowers it by just the split's gain, which the search has measured already, to more digits.
    falls_by_gain: bool = False


IMPURITY = Cost(lambda leaf: leaf.impurity, falls_by_gain=True)
ERROR_RATE = Cost(lambda leaf: leaf.errors / leaf.weight)
