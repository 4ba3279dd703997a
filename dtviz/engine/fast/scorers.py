"""The gain Δi of many splits in one call.

Each row carries a few whole-number *tallies*, and a child's impurity follows from the sums of its rows'
tallies. So one cumulative sum along a sorted column scores every threshold, and since whole numbers add
exactly, two splits that make the same children get the same gain to the last bit.
"""

from abc import ABC, abstractmethod
from functools import cache

import numpy as np
from numpy.typing import NDArray

from dtviz.engine.criteria import Entropy, Gini, SquaredError, information
from dtviz.engine.data import Array, Floats, Ints
from dtviz.engine.fast.batch import Batch, blocks
from dtviz.engine.questions import right_groups

# Up to this many rows, the products of a node's tallies are whole numbers that a float holds exactly.
EXACT_PRODUCTS = 6000
# Below this many counted rows, the square of their number fits a tally.
MAX_COUNTED = 2**31


class Scorer(ABC):
    # By (tally, row), and their sums by (tally, node).
    tallies: NDArray[np.int64]
    totals: Array
    # Whether those sums are all 0.
    centred = False

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.sizes, self.impurity, self.node_of = batch.sizes, batch.impurity, batch.node_of

    @abstractmethod
    def binary(self, left: Array, rows: Array, node: Ints) -> Floats:
        """The gain of two-way splits whose left child has these tally sums and this many rows."""

    @abstractmethod
    def multiway(self, sums: Array, rows: Ints, node: Ints, starts: Ints) -> Floats:
        """The gain of splits whose children have these tally sums and rows. Each split's begin at one of `starts`."""

    def sums(self, part_of: Ints, rows: Ints, node: Ints) -> Array:
        """The tally sums of parts that have this many rows. Each line of `part_of` puts every row in one part."""
        sums = np.zeros((len(self.tallies), len(rows)), dtype=np.int64)
        for total, tally in zip(sums, self.tallies, strict=True):
            np.add.at(total, part_of.ravel(), np.tile(tally, len(part_of)))
        return sums

    def weight(self, sums: Array, rows: Array, node: Ints) -> Array:
        """The weight of parts that have these tally sums and this many rows."""
        return rows

    def count(self, sums: Array, rows: Array) -> Array:
        """The size of such parts, as the row limits count it."""
        return rows

    def along(self, left: Array, ranks: Ints, part: slice) -> Floats:
        """`binary`, for the cuts after a run of the batch's rows."""
        return self.binary(left, ranks[part], self.node_of[part])

    def grouped(self, sums: Array, goes_left: Floats, rows: Floats, node: Ints) -> Floats:
        """`binary`, for sums by (tally, node, category), and groupings by (category, grouping)."""
        cuts = blocks(len(node), max(1, 2**18 // (len(sums) * goes_left.shape[1])))
        flags, sizes = goes_left.astype(np.int64), rows.astype(np.intp)
        return np.concatenate([self.binary(sums[:, cut] @ flags, sizes[cut], node[cut]) for cut in cuts])

    def _class_counts(self, part_of: Ints, parts: int, classes: Ints) -> Array:
        """By (part, class), for these classes and then the rest. One count serves all, however many they are."""
        batch, places = self.batch, np.full(self.batch.value.shape[1], len(classes))
        places[classes] = np.arange(len(classes))
        cells = (part_of * (len(classes) + 1) + places[batch.target]).ravel()
        return np.bincount(cells, minlength=(len(classes) + 1) * parts).reshape(parts, -1)


class ClassCountScorer(Scorer):
    """Any classification criterion. A row's tallies are 1 for its class, so their sums are class counts n_k."""

    def __init__(self, batch: Batch) -> None:
        super().__init__(batch)
        self.criterion, self.totals = batch.criterion, batch.value.T
        self.tallies = (batch.target == np.arange(len(self.totals))[:, None]).astype(np.int64)

    def binary(self, left: Array, rows: Array, node: Ints) -> Floats:
        counts, sizes = np.moveaxis(left, 0, -1), self.sizes[node]
        # Places that are no candidate can hold impossible counts; their gains are thrown away.
        with np.errstate(all="ignore"):
            after = rows * self.criterion.impurity(counts)
            after += (sizes - rows) * self.criterion.impurity(self.totals.T[node] - counts)
            return np.asarray(np.maximum(self.impurity[node] - after / sizes, 0))

    def multiway(self, sums: Array, rows: Ints, node: Ints, starts: Ints) -> Floats:
        after = np.add.reduceat(rows * self.criterion.impurity(sums.T), starts)
        return np.asarray(np.maximum(self.impurity[node[starts]] - after / self.sizes[node[starts]], 0))


class SquaredErrorScorer(Scorer):
    """Gini and squared error. Gini is the squared error of the 0-or-1 indicators of the classes.

    A row's tallies are its distances from the node's mean: y − ŷ, or [y = k] − p_k for each class k.
    With D_c their sum over child c, the gain is Σ_c D_c² / (|S_c| · |S|). Nothing is subtracted, so nothing
    cancels. Each node's tallies add up to zero.
    """

    centred = True

    def __init__(self, batch: Batch) -> None:
        super().__init__(batch)
        self.classes, node_of = batch.data.classes is not None, batch.node_of
        if self.classes:
            # Times |S|, to be whole. The last class is left out: its tally is minus the sum of the others.
            present = np.flatnonzero(batch.value.any(axis=0))
            self.present = present[: max(1, len(present) - 1)]
            self.unit, self.counts = 1 / batch.weights, batch.value.T[self.present]
            is_class = batch.target == self.present[:, None]
            self.tallies = is_class * batch.weights.repeat(batch.sizes) - self.counts.repeat(
                batch.sizes, axis=1
            )
        else:
            # In steps so fine that the node's distances add up to nearly the largest 64-bit integer.
            spread = batch.total(np.abs(batch.errors))
            self.unit = np.where(spread > 1e-280, spread, 1) / 2.0**62
            steps = np.rint(batch.errors / self.unit[node_of]).astype(np.int64)
            each, rest = np.divmod(batch.total(steps), batch.sizes)
            steps -= each[node_of]
            steps[batch.starts] -= rest
            self.tallies = steps[None]
        self.totals = np.zeros((len(self.tallies), len(batch.sizes)), dtype=np.int64)
        self._scales: Floats | None = None

    def binary(self, left: Array, rows: Array, node: Ints) -> Floats:
        return self._squared(left) * self._scale(rows, node)

    def along(self, left: Array, ranks: Ints, part: slice) -> Floats:
        # The scale is the same for every feature.
        if self._scales is None:
            self._scales = self._scale(ranks, self.node_of)
        gain = self._squared(left)
        gain *= self._scales[part]
        return gain

    def grouped(self, sums: Array, goes_left: Floats, rows: Floats, node: Ints) -> Floats:
        """A group's D² is −Σ D_a · D_b over categories a inside and b outside it, however many classes there are."""
        if not self.classes or self.sizes[node].max() > EXACT_PRODUCTS:
            return super().grouped(sums, goes_left, rows, node)
        distances = np.empty((*sums.shape[1:], len(sums) + 1))
        distances[..., :-1] = sums.transpose(1, 2, 0)
        distances[..., -1] = distances[..., :-1] @ np.ones(len(sums))
        pairs, parted = _pairs(len(goes_left))
        products = (distances @ distances.transpose(0, 2, 1)).reshape(len(node), -1).take(pairs, axis=1)
        sizes = self.batch.weights[node].astype(np.float64)
        gain: Floats = products @ parted
        scale = sizes - rows
        scale *= rows
        scale *= sizes**2
        gain /= scale
        return gain

    def sums(self, part_of: Ints, rows: Ints, node: Ints) -> Array:
        if not self.classes:
            return super().sums(part_of, rows, node)
        sums, counts = (
            self._class_counts(part_of, len(rows), self.present),
            np.pad(self.counts.T, ((0, 0), (0, 1))),
        )
        for some in blocks(len(rows), max(1, 2**14 // sums.shape[1])):
            sums[some] *= self.batch.weights[node[some], None]
            sums[some] -= counts.take(node[some], axis=0) * rows[some, None]
        return sums.T[:-1]

    def _scale(self, rows: Array, node: Ints) -> Floats:
        return np.asarray((self.unit**2).take(node) / np.maximum(rows * (self.sizes.take(node) - rows), 1))

    def multiway(self, sums: Array, rows: Ints, node: Ints, starts: Ints) -> Floats:
        scale = (self.unit**2 / self.batch.weights)[node[starts]]
        return np.asarray(np.add.reduceat(self._squared(sums) / rows, starts) * scale)

    def _squared(self, sums: Array) -> Floats:
        distances = sums.astype(np.float64)
        if not self.classes:
            return np.square(distances, out=distances).reshape(sums.shape[1:])
        squared: Floats = np.square(distances[0] + distances[1] if len(sums) == 2 else distances.sum(axis=0))
        for distance in np.square(distances, out=distances):
            squared += distance
        return squared


@cache
def _pairs(width: int) -> tuple[Ints, Floats]:
    """The pairs of categories a < b, as places in their square, and −1 for each grouping that parts them."""
    (a, b), sides = np.triu_indices(width, 1), right_groups(width).T
    return a * width + b, np.where(sides[a] != sides[b], -1.0, 0.0)


class CountedGiniScorer(SquaredErrorScorer):
    """Gini where rows have counts, as a bootstrap gives them. The tallies are times the count, which comes last."""

    centred = False

    def __init__(self, batch: Batch, w: Ints) -> None:
        super().__init__(batch)
        self.tallies *= w
        self.tallies = np.concatenate([self.tallies, w[None]])
        self.totals = np.concatenate([self.totals, batch.weights[None]])
        self.whole = batch.weights.astype(np.float64)

    def weight(self, sums: Array, rows: Array, node: Ints) -> Array:
        return self.count(sums, rows)

    def count(self, sums: Array, rows: Array) -> Array:
        return np.asarray(sums[-1])

    def binary(self, left: Array, rows: Array, node: Ints) -> Floats:
        whole, size = self.whole.take(node), left[-1].astype(np.float64)
        # Places that are no candidate can have an empty side; their gains are thrown away.
        size *= np.maximum(whole - size, 1)
        size *= whole**2
        return np.asarray(np.divide(self._squared(left[:-1]), size, out=size))

    along, grouped, sums = Scorer.along, Scorer.grouped, Scorer.sums

    def multiway(self, sums: Array, rows: Ints, node: Ints, starts: Ints) -> Floats:
        return super().multiway(sums[:-1], rows, node, starts)


class EntropyScorer(Scorer):
    """Entropy, from class counts: |S| · H(S) = |S| log₂ |S| − Σ n_k log₂ n_k, with n log₂ n from a table."""

    def __init__(self, batch: Batch) -> None:
        super().__init__(batch)
        self.present = present = np.flatnonzero(batch.value.any(axis=0))
        self.tallies = (batch.target == present[:, None]).astype(np.int64)
        self.totals = batch.value.T[present]
        counts = np.arange(batch.sizes.max() + 1)
        self.table = counts * np.log2(np.maximum(counts, 1))

    def binary(self, left: Array, rows: Array, node: Ints) -> Floats:
        sizes = self.sizes[node]
        bits = self._look_up(rows) + self._look_up(sizes - rows)
        for counts, totals in zip(left, self.totals, strict=True):
            bits = bits - (self._look_up(counts) + self._look_up(totals[node] - counts))
        return np.maximum(self.impurity[node] - bits / sizes, 0)

    def multiway(self, sums: Array, rows: Ints, node: Ints, starts: Ints) -> Floats:
        bits = np.add.reduceat(self.table[rows] - self.table[sums].sum(axis=0), starts)
        return np.asarray(np.maximum(self.impurity[node[starts]] - bits / self.sizes[node[starts]], 0))

    def sums(self, part_of: Ints, rows: Ints, node: Ints) -> Array:
        return self._class_counts(part_of, len(rows), self.present).T[:-1]

    def _look_up(self, counts: Array) -> Floats:
        # Places that are no candidate can hold impossible counts; their gains are thrown away.
        return self.table.take(counts, mode="clip")


class WeightedScorer(Scorer):
    """Rows with weights, under any criterion. A weight is counted in steps far finer than a float can tell.

    The tallies are the weight under each class; or the weight, and that times y − ŷ. Counts come last, if any.
    """

    def __init__(self, batch: Batch, w: Array) -> None:
        super().__init__(batch)
        self.criterion, self.classes, self.weights = batch.criterion, batch.data.classes, batch.weights
        self.unit = _step(batch.weights)
        steps = np.maximum(np.rint(w / self.unit[batch.node_of]), 1).astype(np.int64)
        if self.classes is None:
            self.fine = _step(batch.total(np.abs(w * batch.errors)))
            tallies = [steps, np.rint(w * batch.errors / self.fine[batch.node_of]).astype(np.int64)]
        else:
            tallies = [steps * (batch.target == k) for k in np.flatnonzero(batch.value.any(axis=0))]
        self.own, counts = len(tallies), batch.data.counts
        self.tallies = np.array(tallies if counts is None else [*tallies, counts[batch.rows]])
        self.totals = batch.total(self.tallies)

    def weight(self, sums: Array, rows: Array, node: Ints) -> Array:
        steps = sums[0] if self.classes is None else sums[: self.own].sum(axis=0)
        return np.asarray(steps * self.unit[node])

    def count(self, sums: Array, rows: Array) -> Array:
        return sums[-1] if len(sums) > self.own else rows

    def binary(self, left: Array, rows: Array, node: Ints) -> Floats:
        right = np.array([total[node] - one for total, one in zip(self.totals, left, strict=True)])
        return self._gain(self._after(left, node) + self._after(right, node), node)

    def multiway(self, sums: Array, rows: Ints, node: Ints, starts: Ints) -> Floats:
        return self._gain(np.add.reduceat(self._after(sums, node), starts), node[starts])

    def _after(self, sums: Array, node: Ints) -> Floats:
        """|S_c| · i(S_c); or for numbers, minus what the child's own mean takes off R."""
        weight = self.weight(sums, sums, node)
        # Places that are no candidate can hold impossible sums; their gains are thrown away.
        with np.errstate(all="ignore"):
            if self.classes is None:
                after = -((sums[1] * self.fine[node]) ** 2) / weight
            else:
                after = weight * self.criterion.impurity(np.moveaxis(sums[: self.own], 0, -1))
        return np.asarray(np.nan_to_num(after))

    def _gain(self, after: Array, node: Ints) -> Floats:
        before = 0 if self.classes is None else self.impurity[node]
        return np.asarray(np.maximum(before - after / self.weights[node], 0))


def _step(totals: Array) -> Floats:
    """The unit in which weights are counted: a power of two, so that whole weights stay exact."""
    return np.asarray(2.0 ** (np.ceil(np.log2(np.maximum(totals, 1e-280))) - 60))


# By the formula that each one stands in for, so a criterion with a formula of its own gets `ClassCountScorer`.
SHORTCUTS: dict[object, type[Scorer]] = {Gini.impurity: SquaredErrorScorer, Entropy.impurity: EntropyScorer}


def scorer_for(batch: Batch) -> Scorer:
    if batch.w is not None:
        counted = batch.data.in_rows and type(batch.criterion).impurity is Gini.impurity
        counted &= batch.data.classes is not None and bool(batch.weights.max() < MAX_COUNTED)
        return (CountedGiniScorer if counted else WeightedScorer)(batch, batch.w)
    if isinstance(batch.criterion, SquaredError):
        return SquaredErrorScorer(batch)
    return SHORTCUTS.get(type(batch.criterion).impurity, ClassCountScorer)(batch)


def two_way_information(left: Array, rows: Array) -> Floats:
    """The split information of two-way splits with `left` of their `rows` on one side."""
    return information(left, rows) + information(rows - left, rows)
