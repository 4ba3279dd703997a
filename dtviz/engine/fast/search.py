"""The greedy search: each feature's best splits, and the best of those, for every node of a frontier."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from dtviz import progress
from dtviz.engine.criteria import TIE
from dtviz.engine.data import Array, Flags, Floats, Ints
from dtviz.engine.fast.batch import blocks, runs
from dtviz.engine.fast.frontier import Frontier
from dtviz.engine.fast.groups import Cells, as_groups
from dtviz.engine.fast.scorers import scorer_for, two_way_information
from dtviz.engine.fast.thresholds import missing_side, scan
from dtviz.engine.options import Options
from dtviz.engine.questions import right_groups
from dtviz.engine.split import MAX_TIES, Split, midpoints

GROUPINGS_AT_ONCE = 2**18
# Categorical features are searched together until they have about this many tallies between them. Groupings
# take a pass for each number of categories, so they gain from larger runs.
TALLIES_AT_ONCE = {"multiway": 2**21, "binary": 2**22}
# The fields of a `Split`. The threshold is NaN for missing against the rest. A split of categories has
# its own in `cells[start:stop]`.
RECORD = np.dtype(
    {
        "names": ["feature", "threshold", "missing", "gain", "score", "exact", "start", "stop"],
        "formats": [np.int32, float, np.int8, float, float, bool, np.int32, np.int32],
    }
)


@dataclass(slots=True, eq=False)
class PackedSplits:
    """Splits kept as arrays. A large tree has a rival for every feature of every node, and few are ever read."""

    records: Array
    # Pairs of a category (−1 for missing) and its child.
    cells: Array

    def __iter__(self) -> Iterator[Split]:
        for feature, threshold, missing, gain, score, exact, start, stop in self.records.tolist():
            if start < stop:
                groups = as_groups(self.cells[start:stop])
                yield Split(feature, "groups", groups=groups, gain=gain, score=score, exact=exact)
            elif threshold != threshold:
                yield Split(feature, "missing", gain=gain, score=score)
            else:
                yield Split(feature, "threshold", threshold, missing, (), gain, score)


class Search:
    def __init__(self, frontier: Frontier, options: Options) -> None:
        self.batch, self.scorer, self.options = frontier.batch, scorer_for(frontier.batch), options
        self.tolerance = TIE * self.batch.impurity
        # The splits kept so far, in parts, with the node of each; and the categories that they name.
        self.records, self.nodes = list[Array](), list[Ints]()
        self.cells, self.cell_count = list[Array]([np.empty((0, 2), np.int32)]), 0
        for block in frontier.blocks():
            self._thresholds(frontier, block)
            progress.report()
        step = max(
            1, TALLIES_AT_ONCE[options.categorical] // (self.scorer.tallies.size + 8 * len(self.batch.rows))
        )
        for first in range(0, len(frontier.categorical), step):
            self._groups(Cells(self.scorer, frontier.categorical[first : first + step]))
            progress.report()

    def results(self) -> list[tuple[PackedSplits, Split | None]]:
        """For each node: every feature's best splits, and the greedy choice if it can be split at all."""
        records, bounds, _, won = self._ranked
        cells = np.concatenate(self.cells, dtype=np.int32)
        records.flags.writeable = cells.flags.writeable = False
        winners = iter(PackedSplits(won, cells))
        return [
            (PackedSplits(records[start:stop], cells), next(winners) if start < stop else None)
            for start, stop in pairwise(bounds.tolist())
        ]

    def winners(self) -> tuple[Ints, Array]:
        """The nodes that can be split, and the record of each one's greedy choice."""
        return self._ranked[2:]

    @cached_property
    def _ranked(self) -> tuple[Array, Ints, Ints, Array]:
        """The records by node and feature, where each node's start, and then the `winners`."""
        node, records = np.empty(0, np.intp), np.empty(0, RECORD)
        if len(self.records) == 1:
            node, records = self.nodes[0], self.records[0]
        elif self.records:
            # Joined as bytes, since NumPy joins records one field at a time.
            node, records = (
                np.concatenate(self.nodes),
                np.frombuffer(b"".join(part.data for part in self.records), RECORD),
            )
        order = (node * len(self.batch.data.features) + records["feature"]).argsort(kind="stable")
        records, counts = records.take(order), np.bincount(node, minlength=len(self.tolerance))
        bounds, able, score = np.concatenate(([0], counts.cumsum())), counts.nonzero()[0], records["score"]
        enough = np.maximum.reduceat(score, starts := bounds[able]) - self.tolerance[able]
        # Of the features that tie for the best score, the first column wins.
        good = (score >= enough.repeat(counts[able])).nonzero()[0]
        return records, bounds, able, records.take(good[good.searchsorted(starts)])

    def _keep(self, feature: Ints, node: Ints, gain: Floats, spread: Floats | None) -> tuple[Ints, Array]:
        """Of the splits with the highest gain, by feature and node, record the first and a few of equal score.

        Returns their positions, and their records, for the caller to add the questions to.
        """
        tolerance, (starts, counts) = self.tolerance[node], runs(feature * len(self.tolerance) + node)
        gain, first = np.where(gain > tolerance, gain, 0), starts.repeat(counts)
        score = gain if spread is None else self.options.criterion.score(gain, spread)
        equal = np.abs(score - score[first]) <= tolerance
        count = equal.cumsum()
        kept = (equal & (count - count[first] < MAX_TIES)).nonzero()[0]
        records = np.zeros(len(kept), RECORD)
        records["feature"], records["gain"], records["score"] = feature[kept], gain[kept], score[kept]
        self.records.append(records)
        self.nodes.append(node[kept])
        return kept, records

    def _spread(self, left: Ints, node: Ints) -> Floats | None:
        """The split information, whose logarithms are worth their time only if it is used."""
        by_ratio = self.options.criterion.by_ratio
        return two_way_information(left, self.batch.weights[node]) if by_ratio else None

    def _thresholds(self, frontier: Frontier, block: slice) -> None:
        batch, order, features = self.batch, frontier.order[block], frontier.numeric[block]
        lines = np.arange(len(frontier.numeric))[block]
        values = frontier.values(lines[:, None], order) if frontier.has_ties[block].any() else None
        gains, lefts = scan(self.scorer, order, values, self.options.min_samples_leaf)
        count, _, sides = gains.shape
        flat = gains.reshape(count, -1)
        enough = np.maximum(np.maximum.reduceat(flat, batch.starts * sides, axis=1) - self.tolerance, 0)
        good = (flat >= enough.repeat(batch.sizes * sides, axis=1)).ravel().nonzero()[0]
        which, row, side = np.unravel_index(good, gains.shape)
        node, left = batch.node_of[row], lefts[which if len(lefts) > 1 else 0, row, side]
        kept, records = self._keep(features[which], node, gains.take(good), self._spread(left, node))
        which, row, side, node, left = which[kept], row[kept], side[kept], node[kept], left[kept]

        cuts = row + which * order.shape[1]
        low, high = frontier.values(lines[which], order.take(np.array([cuts, cuts + 1])))
        records["threshold"] = midpoints(low, high)
        has_blanks: Array | bool = False
        if values is not None and sides > 1:
            records["threshold"][np.isnan(high)] = np.nan
            # A node's last value is missing if any is.
            has_blanks = np.isnan(values[which, (batch.starts + batch.sizes - 1)[node]])
        records["missing"] = missing_side(side, left, batch.weights[node], has_blanks)

    def _groups(self, cells: Cells) -> None:
        if self.options.categorical == "multiway":
            gain, spread = cells.multiway(self.options.min_samples_leaf)
            pairs = np.flatnonzero(gain >= 0)
            _, records = self._keep(cells.feature[pairs], cells.node[pairs], gain[pairs], spread[pairs])
            named = np.array([cells.category, np.arange(len(cells.pair)) - cells.starts[cells.pair]]).T
            self._name(records, named, cells.starts[pairs], cells.widths[pairs], exact=True)
            return
        for width in sorted(set(cells.widths[cells.tries_all].tolist()) - {1}):
            self._all_groupings(cells, np.flatnonzero((cells.widths == width) & cells.tries_all), width)
        for pair in np.flatnonzero(~cells.tries_all).tolist():
            tried = cells.groupings(pair, self.options.min_samples_leaf)
            if best := tried.best(self.batch.impurity[cells.node[pair]]):
                goes_right = np.array([*map(tried.goes_right, best)])
                self._two_groups(cells, np.full(len(best), pair), tried.gain[best], goes_right, tried.exact)

    def _all_groupings(self, cells: Cells, pairs: Ints, width: int) -> None:
        """Record the best of all splits into two groups, for pairs that have `width` categories."""
        step, found = GROUPINGS_AT_ONCE >> (width - 1), []
        for some in (pairs[block] for block in blocks(len(pairs), step)):
            gains = cells.all_groupings(some, width, self.options.min_samples_leaf)
            enough = np.maximum(gains.max(axis=1) - self.tolerance[cells.node[some]], 0)
            good = np.flatnonzero(gains >= enough[:, None])
            found.append((some[good // gains.shape[1]], gains.take(good), good % gains.shape[1]))
            progress.report()
        pairs, gain, best = map(np.concatenate, zip(*found, strict=True))
        if not self.options.criterion.by_ratio:
            # Small nodes have hundreds of ties, and only the first few are kept.
            starts, counts = runs(pairs)
            early = np.flatnonzero(np.arange(len(pairs)) - starts.repeat(counts) < MAX_TIES)
            pairs, gain, best = pairs[early], gain[early], best[early]
        self._two_groups(cells, pairs, gain, right_groups(width)[best], exact=True)

    def _two_groups(self, cells: Cells, pairs: Ints, gain: Floats, goes_right: Flags, exact: bool) -> None:
        node, width, by_ratio = cells.node[pairs], goes_right.shape[1], self.options.criterion.by_ratio
        spread = self._spread(cells.left_weights(pairs, goes_right) if by_ratio else node, node)
        kept, records = self._keep(cells.feature[pairs], node, gain, spread)
        named = np.empty((len(kept), width, 2), dtype=np.int32)
        named[..., 0] = cells.category.take(cells.starts[pairs[kept], None] + np.arange(width))
        named[..., 1] = goes_right[kept]
        self._name(records, named.reshape(-1, 2), width * np.arange(len(kept)), width, exact)

    def _name(self, records: Array, pairs: Array, starts: Ints, widths: Ints | int, exact: bool) -> None:
        """Give splits of categories their groups: each has a run of these (category, child) pairs."""
        starts = starts + self.cell_count
        records["start"], records["stop"], records["exact"] = starts, starts + widths, exact
        self.cells.append(pairs)
        self.cell_count += len(pairs)
