"""What a tree is grown from: columns of numbers."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Label = str | int | float | bool
Floats = NDArray[np.float64]
Ints = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Feature:
    """A column. NaN is a missing cell; a category is stored as its position in the sorted `categories`."""

    name: str
    values: Floats
    categories: tuple[Label, ...] | None = None
    # Each category's rank, if they have an order that two-way splits must keep.
    ranks: tuple[int, ...] | None = None

    def __post_init__(self) -> None:
        self.values.flags.writeable = False


@dataclass(frozen=True, eq=False)
class Dataset:
    """Rows with a target: positions in the sorted `classes`, or numbers when `classes` is None."""

    features: tuple[Feature, ...]
    target: NDArray[Any]
    target_name: str
    classes: tuple[Label, ...] | None
    # Where each row stands in the table it came from, counting from 0.
    row_numbers: Ints
    # How many rows of that table had no target.
    dropped: int = 0
    # How much each row counts, above 0. None if each counts once.
    weights: Floats | None = None
    # How that table's cells were read, kept for whoever reads new rows. The engine never looks inside.
    reading: object = None

    def __post_init__(self) -> None:
        self.target.flags.writeable = False
        if self.weights is not None:
            # A child whose rows all weighed 0 would have no class shares and no mean.
            if (
                self.weights.shape != self.target.shape
                or not (np.isfinite(self.weights) & (self.weights > 0)).all()
            ):
                raise ValueError("weights")
            self.weights.flags.writeable = False

    def __len__(self) -> int:
        return len(self.target)

    @property
    def task(self) -> str:
        return "regression" if self.classes is None else "classification"

    @property
    def columns(self) -> list[Floats]:
        return [feature.values for feature in self.features]

    @cached_property
    def weight(self) -> float:
        return len(self) if self.weights is None else float(self.weights.sum())

    def weights_of(self, rows: Ints) -> NDArray[Any]:
        """Whole ones if there are no weights, so that their sums are whole too."""
        return np.ones(len(rows), dtype=np.intp) if self.weights is None else self.weights[rows]

    @cached_property
    def target_range(self) -> tuple[float, float]:
        return float(self.target.min()), float(self.target.max())

    @cached_property
    def with_blanks(self) -> set[int]:
        """The features that have missing cells."""
        return {feature for feature, values in enumerate(self.columns) if np.isnan(values).any()}

    def take(self, rows: Ints) -> "Dataset":
        """Some of the rows. Classes and categories keep their positions."""
        features = tuple(replace(feature, values=feature.values[rows]) for feature in self.features)
        target, numbers = self.target[rows], self.row_numbers[rows]
        weights = None if self.weights is None else self.weights[rows]
        return replace(self, features=features, target=target, row_numbers=numbers, weights=weights)


def is_constant(values: Floats) -> bool:
    """Whether all cells are the same, or all missing."""
    return bool((values == values[0]).all() or np.isnan(values).all())
