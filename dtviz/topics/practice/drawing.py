"""Small tables for exercises: made up with friendly numbers, or from the study's own rows."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from dtviz.engine import Array, Dataset, Feature, Floats, Label
from dtviz.evaluation.holdout import units
from dtviz.tables.encode import encode
from dtviz.text import Translator
from dtviz.text.dates import DAY, date_text

T = TypeVar("T")
Columns = dict[str, Sequence[Any]]
STORIES = ("walk", "exam", "plant")
# Rows at each level: sizes whose shares make short fractions.
SIZES = {1: (6, 8), 2: (8, 10), 3: (10, 12)}
SIZES_FOR_VALUES = {1: (4,), 2: (5, 6), 3: (6, 8)}
MAX_CATEGORIES = 4
# A table up to this size is used whole. One of counts may have a dozen lines more.
SMALL_ROWS, SMALL_FEATURES = 20, 12
MAX_LINES = 24


class SeededRandom:
    """Random choices built on `random()` alone, the one method that Python keeps the same in every version."""

    def __init__(self, *seed: object) -> None:
        self._random = random.Random(" ".join(map(str, seed))).random

    def below(self, count: int) -> int:
        return int(self._random() * count)

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def some(self, count: int, among: int) -> list[int]:
        """Different numbers below `among`, in rising order."""
        chosen = set[int]()
        while len(chosen) < min(count, among):
            chosen.add(self.below(among))
        return sorted(chosen)


@dataclass(frozen=True)
class Shape:
    """How many features of each kind a table needs, and whether its target is a number."""

    categories: int
    numbers: int
    regression: bool = False


@dataclass(frozen=True)
class Drawn:
    """A table whose last column is the target, but for a column of `weights` after it."""

    # Most made-up tables are thrown away, so they stay plain lists: pandas would cost more than their trees.
    table: pd.DataFrame | Columns
    weights: str | None = None
    # How many rows the study has, if these are only some of them.
    out_of: int = 0
    whole: bool = False
    # How many of the last rows are for validation.
    held: int = 0
    # Whether a column counts the days or minutes since a date.
    dated: bool = False

    @cached_property
    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.table)

    def lines(self) -> list[Sequence[Any]]:
        """The names of its columns, and then its rows. A missing cell is None."""
        if isinstance(self.table, pd.DataFrame):
            cells = self.table.astype(object).itertuples(index=False)
            return [list(self.table), *([None if pd.isna(cell) else cell for cell in row] for row in cells)]
        return [list(self.table), *zip(*self.table.values(), strict=True)]

    def dataset(self, task: str) -> Dataset:
        *features, target = (name for name in self.table if name != self.weights)
        if isinstance(self.table, pd.DataFrame):
            return encode(self.table, target, features, task, weights=self.table.get(self.weights))
        columns = tuple(Feature(str(name), *_coded(self.table[str(name)])) for name in features)
        values, classes = _coded(self.table[str(target)])
        values = values if classes is None else values.astype(np.intp)
        return Dataset(columns, values, str(target), classes, np.arange(len(values)))


def _coded(cells: Sequence[Any]) -> tuple[Floats, tuple[Label, ...] | None]:
    """A made-up column as `encode` would give it: numbers as they are, and words by their place in sorted order."""
    labels = tuple(sorted(set(cells))) if isinstance(cells[0], str) else None
    return np.array([*map(labels.index, cells)] if labels else cells, dtype=float), labels


def size_for(rng: SeededRandom, shape: Shape, level: int) -> int:
    return rng.pick((SIZES_FOR_VALUES if shape.regression else SIZES)[level])


def made_up(
    rng: SeededRandom, shape: Shape, level: int, translate: Translator, more_rows: int = 0
) -> Columns:
    """The target, in the last column, leans on the features, so that there is something to find."""
    story = f"story.{rng.pick(STORIES)}"
    rows = size_for(rng, shape, level) + more_rows
    columns: Columns = {}
    leaning = np.zeros(rows)
    for at in rng.some(shape.categories, 3) if shape.categories != 1 else [rng.below(3) if level == 1 else 0]:
        name, *labels = translate(f"{story}.category_{at}").split("|")
        codes = [rng.below(2 if level == 1 else len(labels)) for _ in range(rows)]
        columns[name] = [labels[code] for code in codes]
        leaning += np.array(codes) * rng.below(3)
    for at in range(shape.numbers):
        drawn = rng.some(rows, rows + 4) if level < 3 else [rng.below(9) for _ in range(rows)]
        values = [1 + value for value in drawn]
        if shape != Shape(0, 1, shape.regression) or level > 1:
            values.sort(key=lambda value: (rng.below(1000), value))
        columns[translate(f"{story}.number_{at}")] = values
        leaning += np.array(values) * (1 + rng.below(2)) / 4
    leaning += [rng.below(4) for _ in range(rows)]
    if shape.regression:
        return columns | {translate(f"{story}.amount"): [1 + int(value) for value in leaning]}
    name, *labels = translate(f"{story}.target").split("|")
    count = 3 if level == 3 else 2
    shift = rng.below(2 * (rows // 4) + 1) - rows // 4
    ranks = (leaning.argsort(kind="stable").argsort() + shift).tolist()
    classes = (min(max(rank * count // rows, 0), count - 1) * (2 if count == 2 else 1) for rank in ranks)
    return columns | {name: [labels[position] for position in classes]}


def is_small(data: Dataset) -> bool:
    max_lines = SMALL_ROWS if data.counts is None else SMALL_ROWS + 12
    return len(data) <= max_lines and len(data.features) <= SMALL_FEATURES


def frame_of(data: Dataset, rows: Sequence[int], features: Sequence[Feature]) -> pd.DataFrame:
    """Some rows and features as a frame of labels and numbers, with the target last."""

    def column(values: Array, labels: Sequence[Label] | None) -> Any:
        cells = values[list(rows)]
        return cells if labels is None else [None if cell != cell else labels[int(cell)] for cell in cells]

    features = [*map(_by_hand, features)]
    columns = {feature.name: column(feature.values, feature.categories) for feature in features}
    frame = pd.DataFrame(columns | {data.target_name: column(data.target, data.classes)})
    numbers = [feature.name for feature in features if feature.categories is None]
    return frame.astype({name: object for name in columns if name not in numbers})


def _by_hand(feature: Feature) -> Feature:
    """Dates become days or minutes since the first day, since answers are typed as numbers. Codes become text.

    A unit moves into the column's name.
    """
    if feature.unit.dates:
        symbol, size = ("d", DAY) if feature.unit.step == DAY else ("min", 60)
        # From midnight, so that an answer such as 9:30 is the same number of minutes as that time of day.
        first = float(feature.distinct_values[:1].sum()) // DAY * DAY
        since = date_text(first, clock=feature.unit.dates == "time", whole_days=True)
        return Feature(f"{feature.name} − {since} ({symbol})", (feature.values - first) // size)
    if symbol := feature.unit.symbol:
        return Feature(
            feature.name if f"({symbol})" in feature.name else f"{feature.name} ({symbol})", feature.values
        )
    return replace(feature, categories=feature.categories and tuple(map(str, feature.categories)))


def _dated(features: Sequence[Feature]) -> bool:
    return any(feature.unit.dates for feature in features)


def whole(rng: SeededRandom, data: Dataset, left_out: int) -> Drawn:
    """A small table as it is, or without a few rows, so that a variant has other answers."""
    rows = rng.some(max(len(data) - left_out, min(len(data), 4)), len(data))
    frame = frame_of(data, rows, data.features)
    if data.weights is not None:
        frame[data.weights_name] = data.weights[rows]
    complete = len(rows) == len(data)
    return Drawn(
        frame, data.weights_name, 0 if complete else data.size, whole=complete, dated=_dated(data.features)
    )


def sampled(rng: SeededRandom, shape: Shape, size: int, data: Dataset) -> Drawn | None:
    """A few complete rows and columns. Where the table lacks one kind of feature, the other stands in."""
    kinds = [[f for f in data.features if (f.categories is None) == numeric] for numeric in (False, True)]
    wanted = [shape.categories, shape.numbers] if all(kinds) else [shape.categories + shape.numbers] * 2
    features = [kind[at] for kind, n in zip(kinds, wanted, strict=True) for at in rng.some(n, len(kind))]
    features.sort(key=data.features.index)
    every = units(data)
    complete = every[~np.any([np.isnan(feature.values[every]) for feature in features], axis=0)]
    rows = complete[rng.some(size, len(complete))].tolist()
    if len(rows) < 2 or any(f.categories and len(set(f.values[rows])) > MAX_CATEGORIES for f in features):
        return None
    frame, weighs = frame_of(data, rows, features), data.weighs_rows
    if weighs and data.weights is not None:
        frame[data.weights_name] = data.weights[rows]
    out_of = data.size if len(rows) < data.size else 0
    return Drawn(frame, data.weights_name if weighs else None, out_of, dated=_dated(features))


def counted(rng: SeededRandom, data: Dataset, name: str, left_out: int) -> Drawn | None:
    """A table's rows counted by two features that have few values, and by their class."""
    few = [f for f in data.features if 2 <= len(f.distinct_values) <= MAX_CATEGORIES]
    features, every = [few[at] for at in rng.some(2, len(few))], units(data)
    if len(features) < 2:
        return None
    rows = np.delete(every, rng.some(min(left_out * max(1, len(every) // 20), len(every) // 2), len(every)))
    lines = frame_of(data, rows.tolist(), features).value_counts(sort=False)
    while name in lines.index.names:
        name += "_"
    kept = int(lines.sum())
    if not 0 < len(lines) <= MAX_LINES:
        return None
    return Drawn(
        lines.reset_index(name=name), name, data.size if kept < data.size else 0, dated=_dated(features)
    )
