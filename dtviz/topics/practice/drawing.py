"""Small tables for exercises: made up with friendly numbers, or a few rows of the student's own."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import pandas as pd

from dtviz.engine import Dataset
from dtviz.evaluation.holdout import units
from dtviz.text import Words

T = TypeVar("T")
STORIES = ("walk", "exam", "plant")
# Rows at each level: sizes whose shares make short fractions.
SIZES = {1: (6, 8), 2: (8, 10), 3: (10, 12)}
SIZES_FOR_VALUES = {1: (4,), 2: (5, 6), 3: (6, 8)}
MOST_CATEGORIES = 4


class Dice:
    """Built on `random()` alone, the one method that Python promises to keep the same in every version."""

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


def made_up(dice: Dice, shape: Shape, level: int, say: Words) -> pd.DataFrame:
    """The target, in the last column, leans on the features, so that there is something to find."""
    story = f"story.{dice.pick(STORIES)}"
    rows = dice.pick((SIZES_FOR_VALUES if shape.regression else SIZES)[level])
    columns: dict[str, Sequence[object]] = {}
    leaning = np.zeros(rows)
    for at in (
        dice.some(shape.categories, 3) if shape.categories != 1 else [dice.below(3) if level == 1 else 0]
    ):
        name, *labels = say(f"{story}.category_{at}").split("|")
        codes = [dice.below(2 if level == 1 else len(labels)) for _ in range(rows)]
        columns[name] = [labels[code] for code in codes]
        leaning += np.array(codes) * dice.below(3)
    for at in range(shape.numbers):
        values = (
            [1 + v for v in dice.some(rows, rows + 4)]
            if level < 3
            else [1 + dice.below(9) for _ in range(rows)]
        )
        values = values if shape == Shape(0, 1, shape.regression) and level == 1 else _shuffled(dice, values)
        columns[say(f"{story}.number_{at}")] = values
        leaning += np.array(values) * (1 + dice.below(2)) / 4
    leaning += [dice.below(4) for _ in range(rows)]
    if shape.regression:
        return pd.DataFrame(columns | {say(f"{story}.amount"): [1 + int(value) for value in leaning]})
    name, *labels = say(f"{story}.target").split("|")
    count = 3 if level == 3 else 2
    ranks = (
        np.argsort(np.argsort(leaning, kind="stable"), kind="stable")
        + dice.below(2 * (rows // 4) + 1)
        - rows // 4
    )
    classes = np.clip(ranks * count // rows, 0, count - 1) * (2 if count == 2 else 1)
    return pd.DataFrame(columns | {name: [labels[position] for position in classes]})


def sampled(dice: Dice, shape: Shape, level: int, data: Dataset) -> pd.DataFrame | None:
    """A few complete rows and columns. Where the table lacks one kind of feature, a mixed shape takes the other."""
    if shape.regression != (data.classes is None):
        return None
    kinds = [[f for f in data.features if (f.categories is None) == numeric] for numeric in (False, True)]
    wanted = [shape.categories, shape.numbers]
    if all(wanted) and not all(kinds):
        wanted = [sum(wanted)] * 2
    features = [
        kind[at] for kind, count in zip(kinds, wanted, strict=True) for at in dice.some(count, len(kind))
    ]
    every = units(data)
    rows = every[dice.some(dice.pick((SIZES_FOR_VALUES if shape.regression else SIZES)[level]), len(every))]
    if not features or any(np.isnan(feature.values[rows]).any() for feature in features):
        return None
    columns: dict[str, object] = {}
    for feature in sorted(features, key=data.features.index):
        values, labels = feature.values[rows], feature.categories
        if labels and len(set(values)) > MOST_CATEGORIES:
            return None
        columns[feature.name] = [labels[int(value)] for value in values] if labels else values
    targets = data.target[rows]
    return pd.DataFrame(
        columns | {data.target_name: [data.classes[t] for t in targets] if data.classes else targets}
    )


def _shuffled(dice: Dice, values: list[int]) -> list[int]:
    return [value for _, value in sorted((dice.below(1000), value) for value in values)]
