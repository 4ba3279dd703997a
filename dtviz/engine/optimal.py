"""The best possible tree: the least error within a depth, and then the fewest leaves. The search is exact.

    cost(S, d) = min( a leaf's error + ε,  min over splits of Σ_c cost(S_c, d − 1) )

ε, the price of a leaf, is too small to outweigh any error. Costs are remembered, and most splits are never tried:
more rows cannot lower a cost, and fewer rows lower it by no more than their own harm. So each split that is tried gives
lower bounds for the others of its chain.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dtviz import progress
from dtviz.engine.choices import Path
from dtviz.engine.data import Dataset, Floats, Ints
from dtviz.engine.growth import grow_whole
from dtviz.engine.optimal_splits import Points
from dtviz.engine.options import Options
from dtviz.engine.questions import with_empty_branches
from dtviz.engine.record import Tree
from dtviz.engine.rows import Rows
from dtviz.engine.split import Split, midpoints

# Work is counted in array cells, not in seconds, so that every machine refuses the same searches.
MAX_WORK, NODE_WORK = 350_000_000, 12_000
# Python allows only so many calls.
MAX_LEVELS = 200


class TooLargeError(Exception):
    """A search that would take too long. One to `depth` would not."""

    def __init__(self, depth: int) -> None:
        super().__init__(depth)
        self.depth = depth


class Found(NamedTuple):
    """A cost and the bin of its split, which is None for a leaf. Unless it is `exact`, it is only a lower bound."""

    cost: float
    split: int | None
    exact: bool


def optimal_tree(data: Dataset, options: Options) -> Tree:
    """Where several trees are best, it keeps to the greedy choices for as long as it can.

    Raises `TooLargeError` or `TooManySplitsError`.
    """
    data = data.by_class(options.class_weight)
    search = Search(Points(data, options), options)
    depth = search.deepen(math.inf if options.max_depth is None else options.max_depth)
    choices = dict(search.choices(Rows.of(data, options, np.arange(len(data)), {}), depth))
    return replace(grow_whole(data, options, choices), chooser="optimal")


class Search:
    def __init__(self, points: Points, options: Options) -> None:
        self.points, self.options, self.work, self.levels, self.reached = points, options, 0.0, 0, 0
        self.known: dict[tuple[bytes, float, bool], Found] = {}
        price = 2.0 ** (math.frexp(points.scale or 1)[1] - 36)
        self.price = min(price, 2.0**-12) if points.data.classes and points.data.in_rows else price
        # Limits on rows break the bounds, which then come from the same search without those limits.
        self.limited = options.min_samples_leaf > 1 or options.min_samples_split > 2
        multiway = [points.data.features[j] for j in points.features[points.chains :]]
        self.declared = np.array([len(one.categories or ()) for one in multiway]) * options.empty_branches
        self.blank = np.array([np.isnan(one.values).any() for one in multiway], dtype=bool)
        # A point with a new category needs a new leaf.
        self.harm = points.harm + (self.price if multiway else 0)

    def deepen(self, depth: float) -> float:
        """Solve the whole table, a level deeper each time, to foresee a search that is too large."""
        every, cost, spent = np.arange(len(self.points.first)), math.inf, [0.0]
        while self.reached < depth:
            fits = cost < self.price * 2 * len(every)
            growth = spent[-1] ** 2 / max(spent[-2], NODE_WORK) if len(spent) > 2 else 0
            if growth > 2 * MAX_WORK and not fits:
                raise TooLargeError(self.reached)
            leap = fits or self.work > MAX_WORK / 8 or self.reached >= len(every)
            level, before = depth if leap else self.reached + 1, self.work
            cost = self.solve(every, level, cost + self.price, self.limited).cost
            if leap:
                break
            self.reached += 1
            spent.append(self.work - before)
        self.work = -math.inf
        return depth

    def solve(self, points: Ints, depth: float, bound: float, limited: bool) -> Found:
        """The least cost of some points, if that is under `bound`. Errors that no tree avoids are left out."""
        key = (points.astype(np.int32).tobytes(), depth, limited)
        found = self.known.get(key)
        self.work += NODE_WORK / 16
        if found is None or not (found.exact or found.cost > bound - self.price / 2):
            self.levels += 1
            found = self._search(points, depth, bound, limited)
            self.levels -= 1
            if depth > 1 or len(points) < 1000:
                self.known[key] = found
        return found

    def _search(self, points: Ints, depth: float, bound: float, limited: bool) -> Found:
        table, price = self.points, self.price
        sums, most = table.sums[:, points].sum(axis=1), table.own_merit[points].sum()
        best = Found(float(most - table.merit(sums)) + price, None, True)
        if depth < 1 or best.cost < 2.5 * price or (limited and sums[-1] < self.options.min_samples_split):
            return best
        self.work += NODE_WORK + len(sums) * (len(table.bins) * len(points) + 2 * len(table.line_of))
        if self.work > MAX_WORK or self.levels > MAX_LEVELS:
            raise TooLargeError(self.reached)
        progress.report(max(0.0, self.work / MAX_WORK))
        bins, costs = self._stumps(points, sums, self.options.min_samples_leaf if limited else 1)
        if not len(bins):
            return best
        if (cost := most + costs.min()) < best.cost - price / 2:
            best = Found(float(cost), int(bins[costs.argmin()]), True)
        # Any deeper tree has three leaves or more.
        if depth < 2 or best.cost < 3.5 * price:
            return best
        if bound < 3.5 * price:
            return Found(3 * price, None, False)
        best = best if best.cost < bound - price / 2 else Found(bound, None, False)
        lines = table.line_of[bins]
        for line in dict.fromkeys(lines[costs.argsort(kind="stable")].tolist()):
            own = lines == line
            if line < table.chains:
                best = self._along_chain(points, depth, bins[own], int(costs[own].argmin()), best, limited)
            else:
                best = self._tried(points, depth, int(bins[own][0]), best, limited)
        return best

    def _stumps(self, points: Ints, sums: Floats, min_rows: int) -> tuple[Ints, Floats]:
        """The splits that some points allow, as bins, each with the price of its leaves less their merit."""
        table, found = self.points, self.points.histogram(points)
        bins = np.flatnonzero(found[-1, : table.chain_bins])
        left = found[:, bins].cumsum(axis=1) - sums[:, None] * table.line_of[bins]
        right = sums[:, None] - left
        allowed = np.minimum(left[-1], right[-1]) >= min_rows
        bins, costs = bins[allowed], (2 * self.price - table.merit(left) - table.merit(right))[allowed]
        if table.chains == len(table.bins):
            return bins, costs
        found, starts = found[:, table.chain_bins :], table.starts[table.chains :] - table.chain_bins
        filled = np.add.reduceat(found[-1] > 0, starts)
        allowed = (filled > 1) & ~np.logical_or.reduceat((found[-1] > 0) & (found[-1] < min_rows), starts)
        blank = self.blank & (found[-1, starts + table.widths[table.chains :] - 1] > 0)
        leaves = np.maximum(filled, self.declared + blank)
        more = self.price * leaves - np.add.reduceat(table.merit(found), starts)
        return np.append(bins, starts[allowed] + table.chain_bins), np.append(costs, more[allowed])

    def _along_chain(
        self, points: Ints, depth: float, bins: Ints, at: int, best: Found, limited: bool
    ) -> Found:
        """Try the split `at`, and then the middle one of those that may still win, until none is left."""
        if len(bins) == 1:
            return self._tried(points, depth, int(bins[0]), best, limited)
        ranks, price = self.points.bins[self.points.line_of[bins[0]], points], self.price
        harm = np.bincount(bins.searchsorted(ranks), self.harm[points])[: len(bins)].cumsum()
        left, right = np.full((2, len(bins)), price)
        waiting = np.ones(len(bins), dtype=bool)
        while True:
            self.work += NODE_WORK / 4 + len(points)
            sides, costs = (points[ranks <= bins[at]], points[ranks > bins[at]]), [left[at], right[at]]
            for side in (0, 1) if len(sides[0]) <= len(sides[1]) else (1, 0):
                # Near the leaves, a looser bound costs little, and rules out more of the neighbours.
                room = best.cost - (costs[1 - side] if depth > 3 else price)
                if costs[side] < room - price / 2:
                    costs[side] = max(costs[side], self.solve(sides[side], depth - 1, room, False).cost)
            low, high = costs
            if low + high < best.cost - price / 2:
                best = self._tried(points, depth, int(bins[at]), best, limited, (low, high))
            np.maximum(left, low - np.maximum(harm[at] - harm, 0), out=left)
            np.maximum(right, high - np.maximum(harm - harm[at], 0), out=right)
            waiting[at] = False
            waiting &= left + right < best.cost - price / 2
            if not len(rest := np.flatnonzero(waiting)):
                return best
            at = int(rest[len(rest) // 2])

    def _tried(
        self, points: Ints, depth: float, split: int, best: Found, limited: bool, lows: Sequence[float] = ()
    ) -> Found:
        """This split if it beats the best so far, or else that. `lows` are the children's costs with no row limits."""
        table, price = self.points, self.price
        if lows and not limited:
            return Found(sum(lows), split, True)
        ranks = table.bins[line := table.line_of[split], points]
        if line < table.chains:
            children, cost = [points[ranks <= split], points[ranks > split]], 2 * price
        else:
            children = [points[ranks == rank] for rank in sorted({*ranks.tolist()})]
            at = line - table.chains
            blank = self.blank[at] and ranks.max() == split + table.widths[line] - 1
            cost = price * max(len(children), self.declared[at] + blank)
        for child in children:
            if cost > best.cost - price / 2:
                return best
            cost += self.solve(child, depth - 1, best.cost - cost + price, limited).cost - price
        return Found(cost, split, True) if cost < best.cost - price / 2 else best

    def choices(
        self, S: Rows, depth: float, path: Path = (), bound: float = math.inf
    ) -> Iterator[tuple[Path, Split | None]]:
        """The best tree's decision at each node."""
        best = self._of_rows(S, depth, bound)
        if best.split is None:
            yield path, None
            return
        stump = S.options.algorithm.grow(S._replace(options=S.options.having("max_depth", S.depth + 1)))
        split, bound = stump.nodes[0].split, best.cost + self.price
        parts = S.divide(split) if split else []
        cost = sum(self._of_rows(part, depth - 1, best.cost).cost for part in parts)
        if split is None or cost > best.cost + self.price / 2:
            split = self._question(S, best.split)
        yield path, split
        for at, part in enumerate(S.divide(split)):
            if part.samples:
                yield from self.choices(part, depth - 1, (*path, at), bound)

    def _of_rows(self, S: Rows, depth: float, bound: float) -> Found:
        return self.solve(np.unique(self.points.of_row[S.rows]), depth, bound, self.limited)

    def _question(self, S: Rows, split: int) -> Split:
        table = self.points
        line = int(table.line_of[split])
        j, goes_left = table.features[line], table.bins[line, table.of_row[S.rows]] <= split
        sides = [np.unique(S.column(j)[side]) for side in (goes_left, ~goes_left)]
        if S.data.features[j].categories is not None:
            members = sides if line < table.chains else np.unique(S.column(j))[:, None]
            members = sorted(members, key=lambda group: np.nan_to_num(group[0], nan=np.inf))
            groups = tuple(tuple(None if np.isnan(c) else int(c) for c in group) for group in members)
            return with_empty_branches(S, Split(j, "groups", groups=groups))
        low, high = (side[~np.isnan(side)] for side in sides)
        if not (len(low) and len(high)):
            return Split(j, "missing")
        missing = next((at for at, side in enumerate(sides) if np.isnan(side[-1])), None)
        return Split(j, "threshold", midpoints(low[-1:], high[:1]).item(), missing)
