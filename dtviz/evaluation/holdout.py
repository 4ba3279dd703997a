"""Rows kept away from the tree: a test set, and folds. A seed picks the same rows as in scikit-learn."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dtviz.engine import Dataset
from dtviz.engine.data import Ints

MOST_SEED = 2**32 - 1


@dataclass(frozen=True)
class Holdout:
    """`reason` says how the request had to give way: a key under `holdout` in the catalogue."""

    train: Dataset
    test: Dataset | None
    reason: str | None = None


@dataclass(frozen=True)
class Folds:
    """Each fold's training and validation rows. `reason` is `too_few_rows`, `fewer_folds` or `rare_class`."""

    parts: tuple[tuple[Ints, Ints], ...]
    reason: str | None = None


def hold_out_is_possible(rows: int, share: float) -> bool:
    return rows - math.ceil(share * rows) >= 2


def hold_out(data: Dataset, share: float, seed: int, stratify: bool = False) -> Holdout:
    """The rows of `train_test_split(test_size=share, random_state=seed)`, in its order."""
    held = math.ceil(share * len(data))
    if not held:
        return Holdout(data, None)
    if not hold_out_is_possible(len(data), share):
        return Holdout(data, None, "too_few_rows")
    from sklearn.model_selection import train_test_split

    reason = None
    if stratify and data.classes is None:
        reason = "no_classes"
    elif stratify:
        counts = np.unique(data.target, return_counts=True)[1]
        reason = "rare_class" if counts.min() < 2 or min(held, len(data) - held) < len(counts) else None
    by = data.target if stratify and reason is None else None
    train, test = train_test_split(np.arange(len(data)), test_size=share, random_state=seed, stratify=by)
    return Holdout(data.take(train), data.take(test), reason)


def make_folds(data: Dataset, count: int, seed: int) -> Folds:
    """The folds of `StratifiedKFold`, or `KFold` for regression or a rare class, shuffled with the seed."""
    if len(data) < 3 or not count:
        return Folds((), "too_few_rows")
    from sklearn.model_selection import KFold, StratifiedKFold

    reason = "fewer_folds" if count > len(data) else None
    count = min(count, len(data))
    stratified = data.classes is not None and np.unique(data.target, return_counts=True)[1].min() >= count
    if data.classes is not None and not stratified:
        reason = reason or "rare_class"
    splitter = (StratifiedKFold if stratified else KFold)(count, shuffle=True, random_state=seed)
    return Folds(tuple(splitter.split(data.target, data.target)), reason)


def hold_out_marked(data: Dataset, marked: NDArray[np.bool_]) -> Holdout:
    """The rows that the table itself marks, as an exam problem marks its validation rows."""
    if marked.all() or not marked.any():
        return Holdout(data, None, "none_marked" if not marked.any() else "all_marked")
    return Holdout(data.take(np.flatnonzero(~marked)), data.take(np.flatnonzero(marked)))
