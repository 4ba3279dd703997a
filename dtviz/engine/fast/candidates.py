"""All of a feature's candidates in one node, by the search's own arithmetic."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dtviz.engine.criteria import TIE
from dtviz.engine.data import Floats, Ints
from dtviz.engine.fast.batch import Batch
from dtviz.engine.fast.groups import Cells, as_groups
from dtviz.engine.fast.scorers import scorer_for, two_way_information
from dtviz.engine.fast.thresholds import missing_side, scan
from dtviz.engine.questions import with_empty_branches
from dtviz.engine.rows import Rows
from dtviz.engine.split import Candidates, Curves, Sides, Split, midpoints


def candidates_among(S: Rows, feature: int) -> Candidates:
    found = (_thresholds if S.data.features[feature].categories is None else _groups)(S, feature)
    return replace(found, question=lambda position: with_empty_branches(S, found.question(position)))


def curves(S: Rows, features: Sequence[int]) -> Curves:
    """The candidates of some numeric features, from one scan."""
    batch = _batch(S)
    order, values = S.in_order(features)
    gains, lefts = scan(scorer_for(batch), order, values, S.options.min_samples_leaf)
    which, row, side = np.nonzero(gains >= 0)
    gain, left = gains[which, row, side], lefts[which % len(lefts), row, side]
    low, high = values[which, row], values[which, row + 1]
    threshold = np.where(np.isnan(high), np.nan, midpoints(low, high))
    missing = missing_side(side, left, batch.weights, np.isnan(values[:, -1])[which])

    def sides(positions: Ints) -> Sides:
        return S.sides(values, order, which[positions], row[positions], side[positions] == 1)

    spread = two_way_information(left, batch.weights) if batch.criterion.by_ratio else gain
    return Curves(which, threshold, missing, *_scores(batch, gain, spread), sides)


def _batch(S: Rows) -> Batch:
    return Batch(S.data, S.options.criterion, S.rows, np.array([S.samples]))


def _thresholds(S: Rows, feature: int) -> Candidates:
    _, threshold, missing, impurity, gain, score, sides = curves(S, [feature])

    def question(position: int) -> Split:
        if np.isnan(threshold[position]):
            return Split(feature, "missing")
        return Split(feature, "threshold", threshold.item(position), missing.item(position))

    best = np.flatnonzero(gain >= gain.max(initial=0) - TIE * S.impurity).tolist()
    return Candidates(threshold, missing, impurity, gain, score, best, question, sides)


def _groups(S: Rows, feature: int) -> Candidates:
    batch = _batch(S)
    cells = Cells(scorer_for(batch), np.array([feature]))
    tried = None
    if S.options.categorical == "binary" and len(cells.pair) > 1:
        tried = cells.groupings(0, S.options.min_samples_leaf)
        gains = tried.gain
        spread = two_way_information(tried.left, batch.weights)
        tied = tried.best(batch.impurity[0])
    else:
        (gains, spread), tied = cells.multiway(S.options.min_samples_leaf), [0]
    allowed = np.flatnonzero(gains >= 0)

    def question(position: int) -> Split:
        children = tried.goes_right(allowed[position]) if tried else np.arange(len(cells.pair))
        groups = as_groups(np.column_stack([cells.category, children]))
        return Split(feature, "groups", groups=groups, exact=tried is None or tried.exact)

    best = allowed.searchsorted(tied).tolist() if len(allowed) else []
    scores = _scores(batch, gains[allowed], spread[allowed])
    return Candidates(np.full(len(allowed), np.nan), np.full(len(allowed), -1), *scores, best, question)


def _scores(batch: Batch, gain: Floats, split_information: Floats) -> tuple[Floats, Floats, Floats]:
    gain = np.where(gain > TIE * batch.impurity, gain, 0)
    score = batch.criterion.score(gain, split_information)
    return np.maximum(batch.impurity - gain, 0), gain, score
