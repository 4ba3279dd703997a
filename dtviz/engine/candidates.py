"""One node again, on request: all of a feature's candidates, and the children of any split.

A tree does not keep these, which would take far more room than the table. The search's own code remakes them.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from dtviz.engine.criteria import TIE, information
from dtviz.engine.data import Dataset, Floats, Ints
from dtviz.engine.groups import Cells, as_groups
from dtviz.engine.impurity import Batch, Summary
from dtviz.engine.options import Options
from dtviz.engine.search import two_way_information
from dtviz.engine.split import Split, midpoints
from dtviz.engine.thresholds import missing_side, scan

if TYPE_CHECKING:
    from dtviz.engine.tree import Tree


@dataclass(frozen=True)
class Candidates:
    """The splits tried on one feature, by rising threshold. With missing cells, each is there for both sides."""

    # NaN for groups of categories, and for missing against the rest.
    threshold: Floats
    # The child that takes missing cells; −1 for groups.
    missing: Ints
    # The children's impurity, weighted by their rows.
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


def candidates(tree: Tree, node_id: int, feature: int) -> Candidates:
    """Every split of a feature that a node allows."""
    return candidates_among(tree.data, tree.options, tree.rows(node_id), feature)


def branches(tree: Tree, node_id: int, split: Split) -> tuple[Summary, ...]:
    """The children that a split would give a node."""
    return tuple(_children(tree.data, tree.options, tree.rows(node_id), split).summaries())


def scored(data: Dataset, options: Options, rows: Ints, split: Split) -> Split:
    """Any split of these rows, with its gain and score."""
    before = _alone(data, options, rows).impurity.item()
    children = _children(data, options, rows, split)
    gain = before - float(children.impurity @ children.sizes) / len(rows)
    gain = gain if gain > TIE * before else 0.0
    spread = information(children.sizes, np.array(len(rows))).sum() if options.criterion.by_ratio else 1
    return replace(split, gain=gain, score=float(gain / spread))


def candidates_among(data: Dataset, options: Options, rows: Ints, feature: int) -> Candidates:
    search = _thresholds if data.features[feature].categories is None else _groups
    return search(_alone(data, options, rows), options, feature)


def _thresholds(batch: Batch, options: Options, feature: int) -> Candidates:
    values = batch.data.features[feature].values[batch.rows]
    order = values.argsort()
    values = values[order]
    gains, lefts = scan(batch, order[None], values[None], options.min_samples_leaf)
    row, side = np.nonzero(gains[0] >= 0)
    gain, left = gains[0, row, side], lefts[0, row, side]
    threshold = np.where(np.isnan(values[row + 1]), np.nan, midpoints(values[row], values[row + 1]))
    missing = missing_side(side, left, len(values), np.isnan(values[-1]))

    def question(position: int) -> Split:
        if np.isnan(threshold[position]):
            return Split(feature, "missing")
        return Split(feature, "threshold", threshold.item(position), missing.item(position))

    def sides(positions: Ints) -> tuple[Ints, Floats, NDArray[Any]]:
        filled = np.count_nonzero(~np.isnan(values))
        return _sides(batch, order, row[positions], side[positions] == 1, left[positions], int(filled))

    best = np.flatnonzero(gain >= gain.max(initial=0) - TIE * batch.impurity).tolist()
    scores = _scores(batch, gain, two_way_information(left, batch.sizes))
    return Candidates(threshold, missing, *scores, best, question, sides)


def _sides(
    batch: Batch, order: Ints, row: Ints, blanks_left: NDArray[np.bool_], left: Ints, filled: int
) -> tuple[Ints, Floats, NDArray[Any]]:
    classes = batch.data.classes
    if classes is None:
        per_row = np.column_stack([batch.errors[order], batch.errors[order] ** 2])
    else:
        per_row = batch.target[order, None] == np.arange(len(classes))
    running = per_row.cumsum(axis=0)
    first = running[row] + blanks_left[:, None] * (running[-1] - running[filled - 1])
    sums = np.stack([first, running[-1] - first], axis=1)
    sizes = np.column_stack([left, len(order) - left])
    if classes is not None:
        return sizes, batch.criterion.impurity(sums), sums
    shift = sums[..., 0] / sizes
    return sizes, np.maximum(sums[..., 1] / sizes - shift**2, 0), batch.value + shift


def _groups(batch: Batch, options: Options, feature: int) -> Candidates:
    cells = Cells(batch, feature)
    tried = None
    if options.categorical == "binary" and len(cells.node) > 2:
        tried = cells.groupings(0, options.min_samples_leaf)
        gains, spread, tied = (
            tried.gain,
            two_way_information(tried.rows, batch.sizes),
            tried.best(batch.impurity[0]),
        )
    else:
        (gains, spread), tied = cells.multiway(options.min_samples_leaf), [0]
    allowed = np.flatnonzero(gains >= 0)

    def question(position: int) -> Split:
        children = tried.goes_right(allowed[position]) if tried else np.arange(len(cells.node))
        groups = as_groups(cells.category, children, cells.blank)
        return Split(feature, "groups", groups=groups, exact=tried is None or bool(tried.exact))

    best = allowed.searchsorted(tied).tolist() if len(allowed) else []
    scores = _scores(batch, gains[allowed], spread[allowed])
    return Candidates(np.full(len(allowed), np.nan), np.full(len(allowed), -1), *scores, best, question)


def _scores(batch: Batch, gain: Floats, split_information: Floats) -> tuple[Floats, Floats, Floats]:
    gain = np.where(gain > TIE * batch.impurity, gain, 0)
    score = batch.criterion.score(gain, split_information)
    return np.maximum(batch.impurity - gain, 0), gain, score


def _alone(data: Dataset, options: Options, rows: Ints) -> Batch:
    return Batch(data, options.criterion, rows, np.array([len(rows)]))


def _children(data: Dataset, options: Options, rows: Ints, split: Split) -> Batch:
    child = split.route(data.features[split.feature].values[rows])
    return Batch(data, options.criterion, rows[child.argsort(kind="stable")], np.bincount(child))
