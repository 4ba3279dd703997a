"""How Quinlan's C4.5 grows a tree, as Weka's J48 does it. Read textbook.py first; pessimistic.py prunes the tree."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dtviz.engine import missing_values
from dtviz.engine.criteria import Entropy, first_best
from dtviz.engine.data import Dataset, Floats, Ints
from dtviz.engine.missing_values import Categories, KnownRowSearch, Sweep, known_weights, why_not
from dtviz.engine.rows import Rows
from dtviz.engine.split import UNSEEN, Split
from dtviz.engine.stopping import reason_not_to_search
from dtviz.engine.subtrees import Subtree

# Sums that differ by no more than this are equal.
SMALL = 1e-6
# Numbers that are no farther apart than this are not cut.
GAP = 1e-5
# A gain may be this far under the average.
LEEWAY = 1e-3
# A feature with this many categories for each of the table's rows does not count towards the average.
MANY_VALUES = 0.3


def grow(S: Rows) -> Subtree:
    """Split by the best gain ratio among the good gains, and share out the rows that cannot answer."""
    reason = reason_not_to_search(S)
    if reason:
        return Subtree(S, stop=reason)
    rivals = SEARCH.best_splits(S, S.features)
    rivals = bar_gains_below(average_gain(S, rivals), rivals)
    split = choose(S, rivals)
    reason = why_not(S, rivals, split)
    if reason or split is None:
        return Subtree(S, rivals, stop=reason)
    split = with_shares(S, split)
    children = [grow(S_c) for S_c in S.divide(split)]
    return Subtree(S, rivals, split, children)


def average_gain(S: Rows, rivals: Sequence[Split]) -> float:
    """The rivals' mean gain, without features of very many categories, whose gain is large by luck."""
    many = out_of_average(S.data, S.features)
    gains = [s.gain - s.penalty for s in rivals if s.barred != "penalty" and s.feature not in many]
    return sum(gains) / len(gains) if gains else math.inf


def out_of_average(data: Dataset, features: Sequence[int]) -> list[int]:
    """The features with too many categories to count in the average. If all have, they all count."""
    many = [j for j in features if len(data.features[j].categories or ()) >= MANY_VALUES * data.size - SMALL]
    return many if len(many) < len(features) else []


def bar_gains_below(average: float, rivals: Sequence[Split]) -> list[Split]:
    """The rivals, with gains under the average barred. A tiny gain can have a fine ratio by hardly dividing."""
    low = [not split.barred and split.gain - split.penalty < average - LEEWAY for split in rivals]
    return [replace(s, barred="below_average") if bar else s for s, bar in zip(rivals, low, strict=True)]


def choose(S: Rows, rivals: Sequence[Split]) -> Split | None:
    """The first best ratio, if it is above 0. A split chosen by hand comes first."""
    if by_hand := S.choice():
        return scored(S, by_hand)
    best = None
    for split in rivals:
        if not split.barred and split.score > (best.score if best else 0) + SMALL:
            best = split
    return best


def with_shares(S: Rows, split: Split) -> Split:
    """The split, set to send a row with a missing value down every branch, in the known rows' shares."""
    weights = known_weights(S, split)
    return replace(split, shares=tuple((weights / weights.sum()).tolist()))


def scored(S: Rows, split: Split) -> Split:
    """Any split, with its gain and score. A threshold pays for all the cuts that its feature allows."""
    if split.threshold is not None:
        (sweep,) = missing_values.sweeps(S, [split.feature])
        tried = int((_gains(sweep)[0] >= 0).sum())
        split = replace(split, missing=UNSEEN, cuts=tried, penalty=_penalty(S, tried))
    return missing_values.scored(S, split)


def min_side(S: Rows, known_rows: Floats | float) -> Floats:
    """The fewest rows on a side of a threshold: a tenth of the known rows per class, up to 25."""
    share, min_rows = 0.1 * known_rows / len(S.data.classes or ()), S.options.min_samples_leaf
    return np.where(share <= min_rows + SMALL, min_rows, np.minimum(share, 25))


def _gains(sweep: Sweep) -> tuple[Floats, Ints]:
    gains = sweep.gains(min_side(sweep.S, sweep.size[:, -1:]), GAP)
    if not gains.size:
        return gains, np.zeros(len(gains), np.intp)
    return gains, first_best(gains, SMALL)


def _penalty(S: Rows, tried: int) -> float:
    """The bits that it takes to say which cut was picked, for each row."""
    return math.log2(max(tried, 1)) / S.size if isinstance(S.options.criterion, Entropy) else 0.0


def _thresholds(sweep: Sweep, gains: Floats, features: Ints, places: Ints) -> list[Split]:
    tried, cuts = (gains >= 0).sum(axis=1).tolist(), zip(features.tolist(), places.tolist(), strict=True)
    return [_threshold(sweep, at, place, gains.item(at, place), tried[at]) for at, place in cuts]


def _threshold(sweep: Sweep, at: int, place: int, gain: float, tried: int) -> Split:
    """The threshold is the largest value in the whole table that is not above the midpoint."""
    S, j = sweep.S, sweep.features[at]
    low, high = sweep.values.item(at, place), sweep.values.item(at, place + 1)
    values, penalty = S.data.features[j].distinct_values, _penalty(S, tried)
    middle = low / 2 + high / 2 + SMALL
    threshold = values.item(values.searchsorted(middle, side="right") - 1) if middle < high else low
    split = Split(j, "threshold", threshold, UNSEEN, gain=gain, cuts=tried, penalty=penalty)
    score = missing_values.score(S, gain - penalty, sweep.sides(at, place))
    return replace(split, score=score, barred="" if gain - penalty > SMALL else "penalty")


def _allows_multiway(categories: Categories) -> bool:
    """At least two branches must have `min_samples_leaf` rows."""
    return bool(np.count_nonzero(categories.sizes >= categories.S.options.min_samples_leaf - SMALL) > 1)


SEARCH = KnownRowSearch(_gains, _thresholds, _allows_multiway)
