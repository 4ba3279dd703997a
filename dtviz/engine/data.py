"""What a tree is grown from: columns of numbers."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtviz.engine.sampling import FeatureSampler

Label = str | int | float | bool
Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
Array = NDArray[Any]
# "balanced", or a weight for some classes, each named as `str` writes it.
ClassWeight = str | tuple[tuple[str, float], ...] | None


@dataclass(frozen=True)
class Unit:
    """How a column's numbers are written. The engine never looks inside."""

    # What stands before and after a number, as in `$130K` and `170 cm`.
    before: str = ""
    after: str = ""
    # `date` for seconds since 1970, and `time` for seconds since midnight. All are multiples of `step`, unless it is 0.
    dates: str = ""
    step: int = 0

    @property
    def symbol(self) -> str:
        """The unit without a number, as `$K` or `cm`."""
        return (self.before + self.after).strip()


@dataclass(frozen=True, eq=False)
class Feature:
    """A column. NaN is a missing cell; a category is stored as its position in the sorted `categories`."""

    name: str
    values: Floats
    categories: tuple[Label, ...] | None = None
    # Each category's rank, if they have an order that two-way splits must keep.
    ranks: tuple[int, ...] | None = None
    # For a one-hot column: the column that it was made from, and the category that a 1 means.
    stands_for: tuple[str, str] | None = None
    unit: Unit = Unit()

    def __post_init__(self) -> None:
        self.values.flags.writeable = False

    @cached_property
    def distinct_values(self) -> Floats:
        """Its distinct values, in order."""
        return np.unique(self.values[~np.isnan(self.values)])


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
    # How much each row counts, above 0. None if each counts once. Integers are counts: 3 is three rows.
    weights: NDArray[Any] | None = None
    # The column that they came from.
    weights_name: str | None = None
    # What each class's rows are multiplied by while a tree grows.
    class_weights: Floats | None = None
    # How that table's cells were read, kept for whoever reads new rows. The engine never looks inside.
    reading: object = None
    # For a member of an ensemble: what gave the weights, `bootstrap` or `boosting`, and how nodes draw features.
    weighed_by: str = ""
    feature_sampler: FeatureSampler | None = None
    # Whether the target is boosting's residual, and so has more digits than anyone typed.
    residuals: bool = False
    # The names of that table's rows, if they have any.
    row_names: NDArray[Any] | None = None
    # What is worth saying about how the columns became features.
    notes: tuple[str, ...] = ()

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

    @cached_property
    def columns(self) -> list[Floats]:
        return [feature.values for feature in self.features]

    @cached_property
    def weight(self) -> float:
        total: float = self.weights_of(np.arange(len(self))).sum().item() if self.weighted else len(self)
        return total

    @property
    def weighted(self) -> bool:
        return self.weights is not None or self.class_weights is not None

    @cached_property
    def counts(self) -> Ints | None:
        """How many rows each line stands for, in a table of counts. Otherwise None."""
        return self.weights if self.weights is not None and self.weights.dtype.kind == "i" else None

    @property
    def size(self) -> int:
        """How many rows there would be if the counts were written out."""
        return len(self) if self.counts is None else int(self.counts.sum())

    @property
    def total(self) -> float:
        """What scores are shares of: the sum of the rows' own weights. Class weights steer only the growth."""
        total: float = len(self) if self.weights is None else self.weights.sum().item()
        return total

    @property
    def weighs_rows(self) -> bool:
        """Whether rows have weights of their own that are not counts, so that a score is no share of the rows."""
        return self.weights is not None and self.counts is None

    @property
    def in_rows(self) -> bool:
        """Whether a weight is a number of rows."""
        return self.class_weights is None and not self.weighs_rows

    def weights_of(self, rows: Ints) -> NDArray[Any]:
        """The rows' weights, times their classes'. With no weights they are integer ones, so that sums are integers."""
        own = np.ones(len(rows), dtype=np.intp) if self.weights is None else self.weights[rows]
        return own if self.class_weights is None else own * self.class_weights[self.target[rows]]

    def counts_of(self, rows: Ints) -> Ints:
        return np.ones(len(rows), dtype=np.intp) if self.counts is None else self.counts[rows]

    @cached_property
    def present_classes(self) -> list[int]:
        """The positions of the classes that have rows. A table can declare others."""
        return [] if self.classes is None else np.unique(self.target).tolist()

    @cached_property
    def target_range(self) -> tuple[float, float]:
        return float(self.target.min()), float(self.target.max())

    @cached_property
    def with_blanks(self) -> set[int]:
        """The features that have missing values."""
        return {feature for feature, values in enumerate(self.columns) if np.isnan(values).any()}

    def take(self, rows: Ints) -> "Dataset":
        """A dataset of only these rows. Classes and categories keep their positions."""
        features = tuple(replace(feature, values=feature.values[rows]) for feature in self.features)
        target, numbers = self.target[rows], self.row_numbers[rows]
        weights = None if self.weights is None else self.weights[rows]
        return replace(self, features=features, target=target, row_numbers=numbers, weights=weights)

    def by_class(self, asked: ClassWeight) -> "Dataset":
        """The dataset with `class_weight` applied. A weight of 0 drops a class's rows."""
        if asked is None or self.classes is None:
            return self if self.class_weights is None else replace(self, class_weights=None)
        if isinstance(asked, str):
            sizes = np.bincount(self.target, self.counts, len(self.classes))
            factors = sizes.sum() / np.count_nonzero(sizes) / np.where(sizes, sizes, 1)
        else:
            factors = np.array([dict(asked).get(str(label), 1.0) for label in self.classes], dtype=float)
        kept = np.flatnonzero(factors[self.target])
        return replace(self if len(kept) in (0, len(self)) else self.take(kept), class_weights=factors)


def is_constant(values: Floats) -> bool:
    """Whether all cells are the same, or all missing."""
    return bool((values == values[0]).all() or np.isnan(values).all())


def sorting(values: Floats) -> Ints:
    """The order of each line, with missing cells last. NumPy sorts several times slower if it meets a NaN."""
    return np.fmin(values, np.inf).argsort(axis=1)
