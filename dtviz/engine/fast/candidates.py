"""All of one feature's candidates in one node, by the search's own arithmetic."""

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
from dtviz.engine.split import Candidates, Sides, Split, midpoints


def candidates_among(S: Rows, feature: int) -> Candidates:
    search = _thresholds if S.data.features[feature].categories is None else _groups
    found = search(Batch(S.data, S.options.criterion, S.rows, np.array([S.samples])), S, feature)
    return replace(found, question=lambda position: with_empty_branches(S, found.question(position)))


def _thresholds(batch: Batch, S: Rows, feature: int) -> Candidates:
    values = batch.data.features[feature].values[batch.rows]
    order = values.argsort()
    values = values[order]
    gains, lefts = scan(scorer_for(batch), order[None], values[None], S.options.min_samples_leaf)
    row, side = np.nonzero(gains[0] >= 0)
    gain, left = gains[0, row, side], lefts[0, row, side]
    threshold = np.where(np.isnan(values[row + 1]), np.nan, midpoints(values[row], values[row + 1]))
    missing = missing_side(side, left, batch.weights, np.isnan(values[-1]))

    def question(position: int) -> Split:
        if np.isnan(threshold[position]):
            return Split(feature, "missing")
        return Split(feature, "threshold", threshold.item(position), missing.item(position))

    def sides(positions: Ints) -> Sides:
        return S.sides(feature, row[positions], side[positions] == 1)

    best = np.flatnonzero(gain >= gain.max(initial=0) - TIE * batch.impurity).tolist()
    scores = _scores(batch, gain, two_way_information(left, batch.weights))
    return Candidates(threshold, missing, *scores, best, question, sides)


def _groups(batch: Batch, S: Rows, feature: int) -> Candidates:
    cells = Cells(scorer_for(batch), feature)
    tried = None
    if S.options.categorical == "binary" and len(cells.node) > 2:
        tried = cells.groupings(0, S.options.min_samples_leaf)
        gains = tried.gain
        spread = two_way_information(tried.left, batch.weights)
        tied = tried.best(batch.impurity[0])
    else:
        (gains, spread), tied = cells.multiway(S.options.min_samples_leaf), [0]
    allowed = np.flatnonzero(gains >= 0)

    def question(position: int) -> Split:
        children = tried.goes_right(allowed[position]) if tried else np.arange(len(cells.node))
        groups = as_groups(np.column_stack([cells.category, children]))
        return Split(feature, "groups", groups=groups, exact=tried is None or tried.exact)

    best = allowed.searchsorted(tied).tolist() if len(allowed) else []
    scores = _scores(batch, gains[allowed], spread[allowed])
    return Candidates(np.full(len(allowed), np.nan), np.full(len(allowed), -1), *scores, best, question)


def _scores(batch: Batch, gain: Floats, split_information: Floats) -> tuple[Floats, Floats, Floats]:
    gain = np.where(gain > TIE * batch.impurity, gain, 0)
    score = batch.criterion.score(gain, split_information)
    return np.maximum(batch.impurity - gain, 0), gain, score
