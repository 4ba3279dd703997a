"""The search that C4.5 and rpart share: a feature is judged by the rows whose cell is filled, the *known* rows K.

    Δi = |K|/|S| · (i(K) − Σ_c |K_c|/|K| · i(K_c))

so a feature with many missing cells gains less. One running sum along a sorted column scores all its cuts.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np

from dtviz import progress
from dtviz.engine.criteria import TIE, Entropy, Gini, information
from dtviz.engine.data import Array, Flags, Floats, Ints
from dtviz.engine.questions import MAX_TO_TRY_ALL, cuts, left_groups
from dtviz.engine.rows import Rows
from dtviz.engine.split import UNSEEN, Candidates, Split
from dtviz.engine.stopping import reason_not_to_split

# Features are swept together, about this many sums at a time.
BLOCK = 60_000
NOT_ALLOWED = -1.0


def scored(S: Rows, split: Split) -> Split:
    """Any split, with its gain. The split information counts the other rows as one more branch."""
    K, children = known_rows(S, split)
    gain = (K.weight * K.impurity - sum(K_c.weight * K_c.impurity for K_c in children)) / S.weight
    gain = gain if gain > TIE * S.impurity else 0.0
    return replace(split, gain=gain, score=score(S, gain - split.penalty, [K_c.weight for K_c in children]))


def known_rows(S: Rows, split: Split) -> tuple[Rows, list[Rows]]:
    """K, the rows that have a value for the split's feature, and its part in each child."""
    child = split.route(S.column(split.feature))
    return S.some(child != UNSEEN), [S.some(child == c, c) for c in range(split.width)]


def known_weights(S: Rows, split: Split) -> Floats:
    """|K_c|, for each child."""
    return np.bincount(split.route(S.column(split.feature)) + 1, S.weights, split.width + 1)[1:].astype(float)


def why_not(S: Rows, rivals: Sequence[Split], split: Split | None) -> str | None:
    """The reason to stop after a search, for an algorithm that wants a split to gain something."""
    return "no_gain" if rivals and split is None else reason_not_to_split(S, split)


def score(S: Rows, gain: float, branches: Sequence[float]) -> float:
    if gain <= 0 or not S.options.criterion.by_ratio:
        return max(gain, 0.0)
    parts = np.array([*branches, max(S.weight - sum(branches), 0)])
    return gain / float(information(parts, S.weight).sum())


def tallies(S: Rows) -> Floats:
    """By (tally, row): the row's weight under its class; or its weight, and that times y − ŷ."""
    y, w = S.data.target[S.rows], S.weights.astype(float)
    if not isinstance(S.value, tuple):
        return np.array([w, w * (y - S.value)])
    return np.asarray((y == np.flatnonzero(S.value)[:, None]) * w)


def weight_of(S: Rows, sums: Floats) -> Floats:
    return np.asarray(sums[0] if S.data.classes is None else sums.sum(axis=0))


def mass(S: Rows, sums: Floats, weight: Floats | None = None) -> Floats:
    """|K| · i(K) from sums of tallies along the first axis, up to a part that no split changes."""
    weight, formula = weight_of(S, sums) if weight is None else weight, type(S.options.criterion).impurity
    some = np.maximum(weight, 1e-300)
    if S.data.classes is None:
        return np.asarray(np.where(weight > TIE * S.weight, -(sums[1] ** 2), 0) / some)
    if formula is Gini.impurity:
        return np.asarray(weight - np.einsum("k...,k...->...", sums, sums) / some)
    if formula is Entropy.impurity:
        return np.asarray(weight * np.log2(some) - (sums * np.log2(np.maximum(sums, 1e-300))).sum(axis=0))
    with np.errstate(all="ignore"):
        return np.nan_to_num(weight * S.options.criterion.impurity(np.moveaxis(sums, 0, -1)))


class Sweep:
    """Some numeric features of a node, each sorted with its missing cells last. Arrays are by (feature, place)."""

    def __init__(self, S: Rows, features: Sequence[int], per_row: Floats) -> None:
        self.S, self.features = S, features
        self.order, self.values = S.in_order(features)
        self.known = np.count_nonzero(self.values == self.values, axis=1)
        self.left = self.running(per_row)

    @cached_property
    def weight(self) -> Floats:
        return weight_of(self.S, self.left)

    @cached_property
    def size(self) -> Floats:
        return self.weight if self.S.data.in_rows else self.running(self.S.sizes)

    def running(self, per_row: Array) -> Floats:
        """Sums over the known rows up to each place."""
        taken = per_row.take(self.order, axis=-1, mode="clip")
        for at, known in enumerate(self.known.tolist()):
            taken[..., at, known:] = 0
        return np.asarray(taken.cumsum(axis=-1, out=taken), dtype=float)

    def gains(self, min_rows: Floats | float, gap: float = 0.0) -> Floats:
        """The gain of the cut after each place, if it leaves `min_rows` a side and lies in a gap wider than `gap`."""
        S, left, weight = self.S, self.left, self.weight
        below = mass(S, left, weight)
        above = mass(S, left[..., -1:] - left, weight[:, -1:] - weight)
        gain = np.maximum(below[:, -1:] - below - above, 0)[:, :-1] / S.weight
        smaller = np.minimum(self.size[:, :-1], self.size[:, -1:] - self.size[:, :-1])
        allowed = (self.values[:, :-1] + gap < self.values[:, 1:]) & (smaller >= min_rows - 1e-6)
        return np.where(allowed, gain, NOT_ALLOWED)

    def sides(self, at: int, place: int) -> tuple[float, float]:
        left = self.weight.item(at, place)
        return left, self.weight.item(at, -1) - left


def sweeps(S: Rows, features: Sequence[int], per_row: Floats | None = None) -> Iterator[Sweep]:
    """Sweeps of the numeric features, a block at a time. They add up `per_row`, or else the rows' tallies."""
    numeric = [j for j in features if S.data.features[j].categories is None]
    per_row = tallies(S) if per_row is None else per_row
    # Integers give the same sums, several times sooner.
    if isinstance(S.weight, int) and S.data.classes is not None:
        per_row = per_row.astype(np.intp)
    step = max(1, BLOCK // per_row.size)
    for first in range(0, len(numeric), step):
        progress.report()
        yield Sweep(S, numeric[first : first + step], per_row)


def listed(S: Rows, splits: list[Split], best: int) -> Candidates:
    gain = np.array([split.gain for split in splits])
    thresholds = np.array([split.threshold for split in splits], dtype=float)
    scores = np.maximum(S.impurity - gain, 0), gain, np.array([split.score for split in splits])
    winners = [best] if splits else []
    return Candidates(thresholds, np.full(len(splits), UNSEEN), *scores, winners, splits.__getitem__)


class Categories:
    """One categorical feature in a node: the sums of each category that it has."""

    def __init__(self, S: Rows, j: int) -> None:
        self.S, self.j = S, j
        self.width = len(S.data.features[j].categories or ())
        cells = S.column(j)
        self.codes = np.where(cells == cells, cells, self.width).astype(np.intp)
        sizes = np.bincount(self.codes, S.sizes, self.width + 1)[:-1]
        self.present = np.flatnonzero(sizes)
        self.sizes, self.sums = sizes[self.present], self.totals(tallies(S))

    def totals(self, per_row: Array) -> Floats:
        """The sums of per-row tallies, by (tally, category that is present)."""
        return np.array([np.bincount(self.codes, one, self.width + 1)[self.present] for one in per_row])

    def apart(self) -> Split:
        """The multiway split, with a branch for each category."""
        S, sums = self.S, self.sums
        gain = float(mass(S, sums.sum(axis=1)) - mass(S, sums).sum()) / S.weight
        named = range(self.width) if S.options.empty_branches else self.present.tolist()
        return self._split(tuple((c,) for c in named), gain, weight_of(S, sums).tolist())

    def in_two(self, *, every: bool) -> tuple[list[Split], int]:
        """Every allowed split into two groups that is tried, or only the best; and the best one's position."""
        S, (goes_left, exact) = self.S, self._groupings()
        left = self.sums @ goes_left.T
        whole = self.sums.sum(axis=1, keepdims=True)
        size = goes_left @ self.sizes
        gain = (mass(S, whole) - mass(S, left) - mass(S, whole - left)) / S.weight
        smaller = np.minimum(size, self.sizes.sum() - size)
        allowed = np.flatnonzero(smaller >= S.options.min_samples_leaf - 1e-6)
        if not len(allowed):
            return [], 0
        best = int((gain[allowed] >= gain[allowed].max() - TIE * S.impurity).argmax())
        splits, weights = [], weight_of(S, np.stack([left, whole - left], axis=2))
        for at in (allowed if every else allowed[best : best + 1]).tolist():
            groups = sorted(tuple(self.present[side].tolist()) for side in (goes_left[at], ~goes_left[at]))
            split = self._split(tuple(groups), gain.item(at), weights[at].tolist())
            splits.append(replace(split, exact=exact))
        return splits, best if every else 0

    def _groupings(self) -> tuple[Flags, bool]:
        """Which categories go left in each grouping to try, and whether the best is sure to be among them.

        Numbers and two classes put the categories in order. More classes try every grouping, while those are few.
        """
        S, count, ranks = self.S, len(self.present), self.S.data.features[self.j].ranks
        shares = self.sums / weight_of(S, self.sums)
        if ranks:
            keys = np.array(ranks, dtype=float)[None, self.present]
        elif S.data.classes is None or len(S.data.classes) == 2:
            keys = shares[1:] if S.data.classes is None else shares[:1]
        else:
            few = count <= MAX_TO_TRY_ALL
            groups = left_groups(count) if few else cuts(shares.argsort(axis=1, kind="stable").tolist())
            flags = np.zeros((len(groups), count), dtype=bool)
            rows = [at for at, group in enumerate(groups) for _ in group]
            flags[rows, list(chain(*groups))] = True
            return flags, few
        places = keys[0].argsort(kind="stable").argsort()
        return places < np.arange(1, count)[:, None], True

    def _split(self, groups: tuple[tuple[int, ...], ...], gain: float, branches: list[float]) -> Split:
        gain = gain if gain > TIE * self.S.impurity else 0.0
        return Split(self.j, "groups", groups=groups, gain=gain, score=score(self.S, gain, branches))


@dataclass(frozen=True)
class KnownRowSearch:
    """The search of a node, given an algorithm's three rules."""

    # The gain of every cut of a sweep, and the place of each feature's best.
    gains: Callable[[Sweep], tuple[Floats, Ints]]
    # From those gains, the splits at some pairs of a feature's position in the sweep and a place.
    thresholds: Callable[[Sweep, Floats, Ints, Ints], list[Split]]
    # Whether these categories may have a branch each.
    allows_multiway: Callable[[Categories], bool]

    def best_splits(self, S: Rows, features: Sequence[int]) -> list[Split]:
        """Each feature's first best split, in the table's order."""
        found = []
        # A choice by hand can have even a single row searched.
        for sweep in sweeps(S, features) if len(S.rows) > 1 else ():
            gains, best = self.gains(sweep)
            allowed = np.flatnonzero((gains >= 0).any(axis=1))
            found += self.thresholds(sweep, gains, allowed, best[allowed])
        for j in features:
            if S.data.features[j].categories is not None:
                found += self._groups(S, j, every=False)[0]
        return sorted(found, key=lambda split: split.feature)

    def candidates(self, S: Rows, j: int) -> Candidates:
        if S.data.features[j].categories is not None:
            return listed(S, *self._groups(S, j, every=True))
        (sweep,) = sweeps(S, [j])
        gains, (best,) = self.gains(sweep)
        feature, places = np.nonzero(gains >= 0)
        found = listed(S, self.thresholds(sweep, gains, feature, places), int(places.searchsorted(best)))
        return replace(found, sides=lambda at: S.sides(sweep.values, sweep.order, feature[at], places[at]))

    def _groups(self, S: Rows, j: int, *, every: bool) -> tuple[list[Split], int]:
        categories = Categories(S, j)
        if len(categories.present) < 2:
            return [], 0
        if S.options.categorical == "binary":
            return categories.in_two(every=every)
        return [categories.apart()] if self.allows_multiway(categories) else [], 0
