"""Splits that the caller fixes, in place of the greedy ones."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from dtviz.engine.data import Dataset, Ints
from dtviz.engine.options import Options
from dtviz.engine.split import UNSEEN, Split, heavier_side

# A node is named by the child positions that lead to it, since ids shift. None makes it a leaf.
Path = tuple[int, ...]
Choices = Mapping[Path, Split | None]


class ChoiceError(ValueError):
    """A choice that cannot be made. `reason` is `no_node`, `wrong_kind`, `bad_groups` or `empty_child`."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(path, reason)
        self.path, self.reason = path, reason


def check_all_made(choices: Choices, made: Iterable[Path]) -> None:
    if left := choices.keys() - set(made):
        raise ChoiceError(min(left), "no_node")


def checked(data: Dataset, options: Options, rows: Ints, path: Path, split: Split) -> Split:
    """A chosen split, once it is sure to give every row a child and every child a row."""
    if not 0 <= split.feature < len(data.features):
        raise ChoiceError(path, "wrong_kind")
    feature = data.features[split.feature]
    values = feature.values[rows]
    if (split.kind == "groups") != (feature.categories is not None):
        raise ChoiceError(path, "wrong_kind")
    if options.algorithm.scores_known_rows:
        # These algorithms have their own way with missing cells, and ask only about the others.
        if split.kind == "missing":
            raise ChoiceError(path, "wrong_kind")
        groups = filter(None, (tuple(c for c in group if c is not None) for group in split.groups))
        side = UNSEEN if split.kind == "threshold" else None
        split = replace(split, groups=tuple(groups), missing=side, strict=options.algorithm.strict)
        rows, values = rows[~np.isnan(values)], values[~np.isnan(values)]
    if split.kind == "threshold":
        if split.threshold is None or not math.isfinite(split.threshold):
            raise ChoiceError(path, "wrong_kind")
        if split.missing is None:
            split = replace(split, missing=heavier_side(values, data.weights_of(rows), split.threshold))
    if split.kind == "groups":
        named = [category for group in split.groups for category in group]
        known = {None, *range(len(feature.categories or ()))}
        if len(split.groups) < 2 or len(set(named)) < len(named) or not known.issuperset(named):
            raise ChoiceError(path, "bad_groups")
    child = split.route(values)
    if (child == UNSEEN).any():
        raise ChoiceError(path, "bad_groups")
    filled = np.count_nonzero(np.bincount(child))
    if filled < (2 if options.empty_branches and split.groups else split.width):
        raise ChoiceError(path, "empty_child")
    return split
