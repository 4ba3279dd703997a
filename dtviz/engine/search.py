"""The greedy search: each feature's best split, and the best of those, for every node of a frontier."""

import numpy as np

from dtviz.engine.criteria import TIE, information
from dtviz.engine.data import Floats, Ints
from dtviz.engine.frontier import Frontier
from dtviz.engine.groups import MOST_TO_TRY_ALL, Cells, as_groups, right_groups
from dtviz.engine.impurity import Batch
from dtviz.engine.options import Options
from dtviz.engine.split import Split, midpoints
from dtviz.engine.thresholds import NO_CANDIDATE, missing_side, scan

NODES_AT_ONCE = 128


class Search:
    """What the search found, as arrays by (feature, node). A `Split` is made from them when it is asked for."""

    def __init__(self, frontier: Frontier, options: Options) -> None:
        batch = frontier.batch
        self.data, self.options = batch.data, options
        self.tolerance = TIE * batch.impurity
        shape = (len(batch.data.features), len(batch.sizes))
        self.gain = np.full(shape, NO_CANDIDATE)
        # Whether the feature may have other splits as good as its best.
        self.several = np.zeros(shape, dtype=bool)
        self.inexact = np.zeros(shape, dtype=bool)
        self.threshold = np.zeros(shape)
        self.missing = np.zeros(shape, dtype=np.int8)
        # For a categorical feature: where each node's cells end, their categories, and the child of each.
        self.cells: dict[int, tuple[Ints, Ints, Ints]] = {}
        split_information = np.ones(shape)
        for block in frontier.blocks():
            split_information[frontier.numeric[block]] = self._thresholds(frontier, block)
        for feature, column in enumerate(batch.data.features):
            if column.categories is not None:
                split_information[feature] = self._groups(batch, feature)
        self.gain[(self.gain > 0) & (self.gain <= self.tolerance)] = 0
        self.score = options.criterion.score(self.gain, split_information)
        # Of the features that tie for the best score, the first column wins.
        contenders = self.score >= np.maximum(self.score.max(axis=0) - self.tolerance, 0)
        self.winners: list[int] = np.where(contenders.any(axis=0), contenders.argmax(axis=0), -1).tolist()

    def best(self, node: int) -> Split | None:
        """The greedy choice, if the node can be split at all."""
        return self.split(self.winners[node], node) if self.winners[node] >= 0 else None

    def ranking(self, node: int) -> list[list[int]]:
        """The features that can split a node, best first. Those that tie share a list, in column order."""
        scores, ranks = self.score[:, node], list[list[int]]()
        for feature in np.argsort(-scores, kind="stable")[: np.count_nonzero(scores >= 0)].tolist():
            if not ranks or scores[feature] < scores[ranks[-1][0]] - self.tolerance[node]:
                ranks.append([])
            ranks[-1].append(feature)
        return [sorted(rank) for rank in ranks]

    def split(self, feature: int, node: int) -> Split:
        """A feature's best split of a node."""
        gain, score = self.gain.item(feature, node), self.score.item(feature, node)
        if feature in self.cells:
            bounds, categories, children = self.cells[feature]
            own = slice(bounds[node], bounds[node + 1])
            groups = as_groups(
                categories[own], children[own], len(self.data.features[feature].categories or ())
            )
            exact = not self.inexact[feature, node]
            return Split(feature, "groups", groups=groups, gain=gain, score=score, exact=exact)
        threshold = self.threshold.item(feature, node)
        if threshold != threshold:
            return Split(feature, "missing", gain=gain, score=score)
        return Split(
            feature, "threshold", threshold, self.missing.item(feature, node), gain=gain, score=score
        )

    def _thresholds(self, frontier: Frontier, block: slice) -> Floats:
        """Keep the lowest of each node's best thresholds. Returns their split information."""
        batch, order, features = frontier.batch, frontier.order[block], frontier.numeric[block]
        values = frontier.values(block, order) if frontier.untidy[block].any() else None
        gains, lefts = scan(batch, order, values, self.options.min_samples_leaf)
        count, width, sides = gains.shape
        gains, starts = gains.reshape(count, -1), batch.starts * sides
        enough = np.maximum(np.maximum.reduceat(gains, starts, axis=1) - self.tolerance, 0)
        good = np.flatnonzero(gains >= np.repeat(enough, batch.sizes * sides, axis=1))
        # The first good place in each node. In a node with none, its first place, which is no candidate.
        origins = np.arange(count)[:, None] * width * sides + starts
        firsts = good.searchsorted(origins)
        found = good.searchsorted(origins + batch.sizes * sides) - firsts
        places = np.where(found > 0, np.append(good, 0)[firsts], origins)
        row, side = np.divmod(places % (width * sides), sides)
        which = np.arange(count)[:, None]
        left = lefts[which % len(lefts), row, side]
        lasts = np.broadcast_to(batch.starts + batch.sizes - 1, row.shape)
        around = order[which, np.hstack([row, np.minimum(row + 1, lasts), lasts])]
        low, high, last = frontier.values(block, around).reshape(count, 3, -1).transpose(1, 0, 2)
        self.gain[features] = gains.take(places)
        self.several[features] = found > 1
        self.threshold[features] = np.where(np.isnan(high), np.nan, midpoints(low, high))
        self.missing[features] = missing_side(side, left, batch.sizes, np.isnan(last))
        return two_way_information(left, batch.sizes)

    def _groups(self, batch: Batch, feature: int) -> Floats:
        """Keep each node's best grouping of a categorical feature. Returns their split information."""
        cells, min_leaf = Cells(batch, feature), self.options.min_samples_leaf
        self.gain[feature], spread = cells.multiway(min_leaf)
        children = np.arange(len(cells.node)) - cells.starts[cells.node]
        self.cells[feature] = (np.append(cells.starts, len(children)), cells.category, children)
        if self.options.categorical == "multiway":
            return spread
        self.several[feature] = cells.widths > 2
        for width in np.unique(cells.widths[cells.widths > 2]).tolist():
            alike = np.flatnonzero(cells.widths == width)
            step = NODES_AT_ONCE if width <= MOST_TO_TRY_ALL else 1
            for nodes in np.split(alike, range(step, len(alike), step)):
                left, goes_right = self._two_groups(cells, feature, nodes, width)
                children[cells.starts[nodes, None] + np.arange(width)] = goes_right
                spread[nodes] = two_way_information(left, batch.sizes[nodes])
        return spread

    def _two_groups(self, cells: Cells, feature: int, nodes: Ints, width: int) -> tuple[Ints, Ints]:
        """For nodes with `width` categories: the best grouping's left size, and the child of each category."""
        min_leaf = self.options.min_samples_leaf
        if width <= MOST_TO_TRY_ALL:
            gains, lefts = cells.all_groupings(nodes, width, min_leaf)
            best = (gains >= (gains.max(axis=1) - self.tolerance[nodes])[:, None]).argmax(axis=1)
            self.gain[feature, nodes] = gains[np.arange(len(nodes)), best]
            return lefts[np.arange(len(nodes)), best], right_groups(width)[best].astype(np.intp)
        tried = cells.groupings(int(nodes[0]), min_leaf)
        first = next(iter(tried.best(cells.batch.impurity[nodes[0]])), 0)
        self.gain[feature, nodes], self.inexact[feature, nodes] = tried.gain[first], not tried.exact
        return tried.rows[[first]], tried.goes_right(first).astype(np.intp)


def two_way_information(left: Ints, rows: Ints) -> Floats:
    """The split information of two-way splits with `left` of their `rows` on one side."""
    return information(left, rows) + information(rows - left, rows)
