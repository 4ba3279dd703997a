"""How R's rpart grows a tree. Read textbook.py first; complexity.py prunes the tree."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from dtviz.engine import known
from dtviz.engine.criteria import TIE
from dtviz.engine.data import Floats, Ints
from dtviz.engine.drafts import Draft
from dtviz.engine.later import Later
from dtviz.engine.rows import Rows
from dtviz.engine.split import UNSEEN, Candidates, Split, Surrogate, midpoints
from dtviz.engine.stopping import reason_not_to_search, reason_not_to_split

MAX_SURROGATES = 5


def grow(S: Rows, to_save: float = math.inf) -> Draft:
    """Split in two by the best question, with stand-ins for the rows that cannot answer it."""
    to_save = min(to_save, errors(S)) - price(S)
    reason = reason_not_to_search(S) or out_of_reach(S, to_save)
    if reason:
        return Draft(S, stop=reason)
    rivals = best_splits(S, S.features)
    split = choose(S, rivals)
    reason = why_not(S, rivals, split)
    if reason or split is None:
        return Draft(S, rivals, stop=reason)
    split = with_surrogates(S, split)
    children = [grow(S_c, to_save) for S_c in S.divide(split)]
    return Draft(S, rivals, for_new_rows(split, children), children)


def errors(S: Rows) -> float:
    """The weight that a leaf would get wrong, or R."""
    return S.weight - max(S.value) if isinstance(S.value, tuple) else S.weight * S.impurity


def price(S: Rows) -> float:
    """What each split must save: cp × the root's errors."""
    return 0.0 if S.options.unpruned else S.options.cp * S.data.errors


def out_of_reach(S: Rows, to_save: float) -> str | None:
    """Pruning is sure to cut a split here if, with those above it, it costs more than all the errors there are."""
    return "cp" if to_save < 0 and not S.choices else None


def best_splits(S: Rows, features: Sequence[int]) -> list[Split]:
    """Each feature's first best split, in the table's order."""
    found = []
    for sweep in known.sweeps(S, features):
        gains, best = _cuts(sweep)
        thresholds = _between(sweep, np.arange(len(best)), np.array(best)).tolist()
        for at, place in enumerate(best):
            if gains.item(at, place) >= 0:
                found.append(_cut(sweep, at, place, thresholds[at], gains.item(at, place)))
    for j in features:
        if S.data.features[j].categories is not None:
            found += _groups(S, j, every=False)[0]
    return sorted(found, key=lambda split: split.feature)


def choose(S: Rows, rivals: Sequence[Split]) -> Split | None:
    """The first best, if it gains anything. A split chosen by hand comes first."""
    if by_hand := S.choice():
        return scored(S, by_hand)
    highest = max((split.score for split in rivals), default=0)
    return next((split for split in rivals if split.gain and S.equal(split.score, highest)), None)


def why_not(S: Rows, rivals: Sequence[Split], split: Split | None) -> str | None:
    return "no_gain" if rivals and split is None else reason_not_to_split(S, split)


def with_surrogates(S: Rows, split: Split) -> Split:
    weights = np.bincount(split.route(S.column(split.feature)) + 1, S.weights, split.width + 1)[1:]
    return replace(
        split, surrogates=Later(partial(surrogates, S, split)), larger=larger_side(weights.tolist())
    )


def surrogates(S: Rows, split: Split) -> list[Surrogate]:
    """A surrogate must agree with the split on more rows than "take the larger side" does."""
    child = split.route(S.column(split.feature))
    sides = np.array([(child == c) * S.weights for c in range(split.width)], dtype=float)
    others = [j for j in S.features if j != split.feature and split.width == 2]
    found = [*_numeric_surrogates(S, others, sides), *_grouped_surrogates(S, others, sides)]
    useful = [one for one in found if one.agrees > sides.sum(axis=1).max() * (1 + TIE)]
    return sorted(useful, key=lambda one: (-float(f"{one.agrees:.11e}"), one.split.feature))[:MAX_SURROGATES]


def for_new_rows(split: Split, children: Sequence[Draft]) -> Split:
    """A new row that no surrogate can place goes to the child that ended up larger."""
    return replace(split, larger=larger_side([child.S.weight for child in children]))


def larger_side(weights: Sequence[float]) -> int:
    """On a tie there is none, and the row stays in the node."""
    heaviest = [side for side, weight in enumerate(weights) if weight >= max(weights) * (1 - TIE)]
    return heaviest[0] if len(heaviest) == 1 else UNSEEN


def scored(S: Rows, split: Split) -> Split:
    return known.scored(
        S, replace(split, missing=UNSEEN, strict=True) if split.kind == "threshold" else split
    )


def candidates(S: Rows, j: int) -> Candidates:
    if S.data.features[j].categories is not None:
        return known.listed(S, *_groups(S, j, every=True))
    (sweep,) = known.sweeps(S, [j])
    (gains,), (best,) = _cuts(sweep)
    places = np.flatnonzero(gains >= 0)
    cuts = zip(places.tolist(), _between(sweep, 0 * places, places).tolist(), strict=True)
    return sweep.listed(gains, best, [_cut(sweep, 0, at, t, gains.item(at)) for at, t in cuts])


def _cuts(sweep: known.Sweep) -> tuple[Floats, list[int]]:
    S = sweep.S
    gains = sweep.gains(S.options.min_samples_leaf)
    return gains, (gains >= gains.max(axis=1, keepdims=True) - TIE * S.impurity).argmax(axis=1).tolist()


def _between(sweep: known.Sweep, at: Ints, places: Ints) -> Floats:
    """Midpoints t with low < t ≤ high."""
    low, high = sweep.values[at, places], sweep.values[at, places + 1]
    middle = midpoints(low, high)
    return np.where(middle > low, middle, high)


def _cut(sweep: known.Sweep, at: int, place: int, threshold: float, gain: float) -> Split:
    gain = gain if gain > TIE * sweep.S.impurity else 0.0
    score = known.score(sweep.S, gain, sweep.sides(at, place))
    return Split(sweep.features[at], "threshold", threshold, UNSEEN, gain=gain, score=score, strict=True)


def _groups(S: Rows, j: int, *, every: bool) -> tuple[list[Split], int]:
    categories = known.Categories(S, j)
    if len(categories.present) < 2:
        return [], 0
    if S.options.categorical == "binary":
        return categories.in_two(every=every)
    return [categories.apart()] * bool(categories.sizes.min() >= S.options.min_samples_leaf), 0


def _numeric_surrogates(S: Rows, features: Sequence[int], sides: Floats) -> Iterator[Surrogate]:
    """Either way round, with two rows on each side."""
    for sweep in known.sweeps(S, features, sides):
        (left, right), size = sweep.left, sweep.running(S.sizes * sides.any(axis=0))
        straight = left[:, :-1] + right[:, -1:] - right[:, :-1]
        crossed = left[:, -1:] + right[:, -1:] - straight
        allowed = (sweep.values[:, :-1] < sweep.values[:, 1:]) & (size[:, :-1] >= 2)
        agrees = np.where(allowed & (size[:, -1:] - size[:, :-1] >= 2), np.maximum(straight, crossed), 0)
        best = (agrees >= agrees.max(axis=1, keepdims=True) * (1 - TIE)).argmax(axis=1)
        thresholds = _between(sweep, np.arange(len(best)), best).tolist()
        for at, (j, place) in enumerate(zip(sweep.features, best.tolist(), strict=True)):
            split = Split(j, "threshold", thresholds[at], UNSEEN, strict=True)
            yield Surrogate(split, crossed.item(at, place) > straight.item(at, place), agrees.item(at, place))


def _grouped_surrogates(S: Rows, features: Sequence[int], sides: Floats) -> Iterator[Surrogate]:
    """Each category goes where most of its rows went, or to the larger side. Like rpart, it must get two rows wrong."""
    for j in features:
        if S.data.features[j].categories is not None:
            categories = known.Categories(S, j)
            left, right = categories.totals(sides)
            goes_right = np.where(np.isclose(left, right), right.sum() >= left.sum(), right > left)
            seen = left + right > 0
            groups = tuple(tuple(categories.present[seen & (goes_right == side)].tolist()) for side in (0, 1))
            agrees = float(np.maximum(left, right).sum())
            rows = categories.totals((sides > 0) * S.sizes)
            if np.where(goes_right, rows[0], rows[1]).sum() > 1:
                yield Surrogate(Split(j, "groups", groups=groups), False, agrees)
