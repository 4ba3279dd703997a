"""Two trees on the same rows, walked together to find where they part. One of them may be scikit-learn's."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from dtviz.engine import TIE, Dataset, Feature, Node, Options, Split, Tree
from dtviz.evaluation.fitted import may_misfile, replayed
from dtviz.evaluation.float32 import LARGEST_FLOAT32
from dtviz.text import DtvizError

MAX_CELLS = 10_000_000
LIMITS = ("max_depth", "min_samples_split", "min_samples_leaf", "min_impurity_decrease", "max_leaf_nodes")


@dataclass(frozen=True)
class NodePair:
    """A node of each tree, with the same rows. `alike` tells that both stop, or divide them the same way."""

    left: Node
    right: Node
    alike: bool


def node_pairs(left: Tree, right: Tree) -> Iterator[NodePair]:
    """The pairs of nodes that hold the same rows in both trees, level by level."""
    waiting = [(left.nodes[0], right.nodes[0])]
    for one, other in waiting:
        ours, theirs = (
            {np.sort(tree.node(child).rows).tobytes(): tree.node(child) for child in node.children}
            for tree, node in ((left, one), (right, other))
        )
        yield NodePair(one, other, ours.keys() == theirs.keys())
        waiting += [(child, theirs[rows]) for rows, child in ours.items() if rows in theirs]


@dataclass(frozen=True)
class SklearnTree:
    """scikit-learn's tree. `origins` gives the feature of ours that each of its one-hot columns came from."""

    tree: Tree
    origins: tuple[int, ...]


def plain_column(feature: Feature) -> "pd.Series[Any]":
    """A feature as a student's DataFrame holds it: numbers, or text."""
    if feature.categories is None:
        return pd.Series(feature.values, name=feature.name)
    labels = np.array([*map(str, feature.categories), None], dtype=object)
    codes = np.nan_to_num(feature.values, nan=-1).astype(int)
    return pd.Series(labels[codes], name=feature.name, dtype="str")


def has_blank_categories(data: Dataset) -> bool:
    return any(data.features[feature].categories for feature in data.with_blanks)


def model_arguments(options: Options, random_state: int) -> dict[str, Any]:
    """The arguments of scikit-learn's tree for these options. A criterion that it lacks becomes its nearest."""
    limits = {name: value for name, value in options.unusual().items() if name in LIMITS}
    return {"criterion": options.criterion.in_sklearn, **limits, "random_state": random_state}


def fit_sklearn(ours: Tree, everything: Dataset, random_state: int) -> SklearnTree:
    """Fit on our tree's rows, encoded as `pd.get_dummies` encodes the whole table: numbers first."""
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    if len(everything) * sum(len(feature.categories or "x") for feature in everything.features) > MAX_CELLS:
        raise DtvizError("versus.too_wide")
    rows = everything.row_numbers.argsort(kind="stable")
    rows = rows[everything.row_numbers.searchsorted(ours.data.row_numbers, sorter=rows)]
    columns: list[tuple[int, Feature]] = []
    for at, feature in sorted(enumerate(everything.features), key=lambda p: p[1].categories is not None):
        encoded = pd.get_dummies(plain_column(feature).to_frame(), dummy_na=has_blank_categories(everything))
        columns += [(at, Feature(str(name), cells.to_numpy(float)[rows])) for name, cells in encoded.items()]
    data = replace(ours.data, features=tuple(feature for _, feature in columns))
    table = np.column_stack(data.columns)
    if (np.abs(table) > LARGEST_FLOAT32).any():
        raise DtvizError("versus.too_large")
    kind = DecisionTreeRegressor if data.classes is None else DecisionTreeClassifier
    weights = data.weights_of(np.arange(len(data))) if data.weighted else None
    model = kind(**model_arguments(ours.options, random_state)).fit(table, data.target, weights)
    return SklearnTree(replayed(model, data, ours.options.class_weight), tuple(at for at, _ in columns))


def left_to_chance(split: Split, tie: Split) -> bool:
    """Whether random_state decides between two tied splits, which it does only between scikit-learn's columns."""
    return _is_one_column(tie) and (tie.feature != split.feature or bool(tie.groups))


def _is_one_column(split: Split) -> bool:
    """Whether one of scikit-learn's columns can make it. A column of 0 and 1 splits off one category."""
    return not split.groups or (split.width == 2 and min(map(len, split.groups)) == 1)


def cause(ours: Tree, theirs: SklearnTree, pair: NodePair) -> str | None:
    """Why scikit-learn decided otherwise here. `lucky` is a tie that it happened to break our way."""
    mine, other = pair.left.split, pair.right.split
    features = [*([mine.feature] if mine else []), *([theirs.origins[other.feature]] if other else [])]
    encoded = any(ours.data.features[feature].categories for feature in features)
    stood_in = ours.options.criterion.in_sklearn != ours.options.criterion.name
    inexact = "misfiled" if may_misfile(theirs.tree.data) else "float32"
    if mine is None or other is None:
        if mine is other:
            return None
        if pair.left.stop == "pure":
            return "pure"
        if "max_leaf_nodes" in (pair.left.stop, pair.right.stop):
            return "leaf_budget"
        if (
            mine
            and pair.left.depth == pair.right.depth
            and mine.gain <= TIE * pair.left.impurity
            and not encoded
        ):
            return "no_gain"
        if pair.left.depth != pair.right.depth or encoded:
            return "one_hot"
        return "criterion" if stood_in else inexact
    if pair.alike and features[0] == features[1]:
        return "lucky" if any(left_to_chance(mine, tie) for tie in pair.left.ties) else None
    if not _is_one_column(mine):
        return "one_hot"
    if abs(mine.gain - other.gain) <= TIE * pair.left.impurity:
        if features[0] != features[1] or encoded:
            return "tie"
        blanks = np.isnan(ours.data.columns[mine.feature][pair.left.rows]).any()
        return "tie_blanks" if blanks and mine.missing == 0 != other.missing else "tie_rounded"
    return "criterion" if stood_in else "one_hot" if encoded else inexact
