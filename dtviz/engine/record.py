"""The record of a grown tree: each node's rows, its outcome, and the rivals that its split beat."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from dtviz import progress
from dtviz.engine.criteria import TIE, first_best
from dtviz.engine.data import Dataset, Floats, Ints, is_constant
from dtviz.engine.frozen import frozen
from dtviz.engine.options import Options
from dtviz.engine.rows import Rows
from dtviz.engine.split import Split
from dtviz.engine.summary import Summary


@frozen
class Node(Summary):
    """A split or a leaf. Ids run in preorder."""

    id: int
    parent: int | None
    depth: int
    children: tuple[int, ...]
    split: Split | None
    stop: str | None
    # Whether the caller, not the search, decided this node.
    chosen: bool
    rows: Ints = field(repr=False)
    data: Dataset = field(repr=False)
    # Feature by feature, the best split and then those that equal it. None if the node was not searched.
    found: Iterable[Split] | None = field(repr=False)
    # How much of each of its rows is here, where C4.5 has shared some out. None if all are whole.
    parts: Floats | None = field(default=None, repr=False)
    # An empty leaf answers as its parent would.
    inherited: tuple[float, ...] = ()
    # The algorithm's own margin for ties, if it has one.
    tolerance: float = 0.0

    __eq__ = object.__eq__
    __hash__ = object.__hash__

    @property
    def votes(self) -> tuple[float, ...]:
        return self.inherited or super().votes

    @property
    def size(self) -> float:
        """How many rows it has, with counts written out and shared rows in part. Other weights do not change this."""
        if self.data.in_rows:
            return self.weight
        sizes = self.data.counts_of(self.rows)
        total: float = (sizes if self.parts is None else sizes * self.parts).sum().item()
        return total

    @property
    def margin(self) -> float:
        """Scores that differ by no more than this tie."""
        return self.tolerance or TIE * self.impurity

    @cached_property
    def _ranks(self) -> list[list[Split]]:
        """Each feature's best split, best first. Those that tie share a list, in column order."""
        best, ranks = dict[int, Split](), list[list[Split]]()
        for split in self.found or ():
            best.setdefault(split.feature, split)
        for split in sorted(best.values(), key=lambda split: (bool(split.barred), -split.score)):
            first = ranks[-1][0] if ranks else None
            if not first or split.score < first.score - self.margin or split.barred != first.barred:
                ranks.append([])
            ranks[-1].append(split)
        return [sorted(rank, key=lambda split: split.feature) for rank in ranks]

    @cached_property
    def rivals(self) -> tuple[Split, ...]:
        """Each feature's best split, best first. The first is the greedy choice."""
        return tuple(split for rank in self._ranks for split in rank)

    @cached_property
    def ties(self) -> tuple[Split, ...]:
        """The splits that are as good as the best, up to ten a feature, but for the one that was taken."""
        tied = {split.feature for rank in self._ranks[:1] for split in rank}
        return tuple(split for split in self.found or () if split.feature in tied and not self.takes(split))

    def takes(self, split: Split) -> bool:
        """Whether this is the node's split, or greedy's at a leaf. A chosen threshold need not be the midpoint."""
        taken = self.split or self.rivals[0]
        if not self.chosen or split.feature != taken.feature:
            return split == taken
        values = self.data.features[split.feature].values[self.rows]
        return np.array_equal(split.route(values), taken.route(values))

    @cached_property
    def ruled_out(self) -> dict[int, str]:
        """The searched features that offer no split: `constant`, or forbidden by `min_samples_leaf`."""
        offered = {rival.feature for rival in self.rivals}
        searched = enumerate(() if self.found is None else self.data.columns)
        rest = {feature: values[self.rows] for feature, values in searched if feature not in offered}
        return {j: "constant" if is_constant(values) else "min_samples_leaf" for j, values in rest.items()}


@dataclass(frozen=True, eq=False)
class Tree:
    data: Dataset
    options: Options
    # In preorder. After pruning, a node's id is no longer its position here.
    nodes: tuple[Node, ...]
    # Who made the choices: `hand`, `optimal`, a replayed model (`sklearn`, `xgboost`), or a limit on `weight`.
    chooser: str = "hand"
    # The tree as it grew, if its algorithm has pruned it since.
    unpruned: "Tree | None" = None

    @cached_property
    def _by_id(self) -> dict[int, Node]:
        return {node.id: node for node in self.nodes}

    def node(self, node_id: int) -> Node:
        return self._by_id[node_id]

    @property
    def used_features(self) -> frozenset[int]:
        """The features that some split asks about."""
        return frozenset(node.split.feature for node in self.nodes if node.split)

    @property
    def splits(self) -> list[Node]:
        """The nodes that are not leaves, in preorder."""
        return [node for node in self.nodes if node.split]

    def reaching(self, node_id: int) -> Rows:
        """A node's rows as the search had them."""
        node = self.node(node_id)
        summary = node.samples, node.weight, node.value, node.impurity
        return Rows(*summary, node.rows, node.depth, None, self.data, self.options, {}, node.parts)

    def scored(self, node_id: int, split: Split) -> Split:
        """Any split of a node's rows, with its gain and score."""
        return self.options.algorithm.scored(self.reaching(node_id), split)

    @cached_property
    def leaves(self) -> int:
        return sum(node.split is None for node in self.nodes)

    @cached_property
    def depth(self) -> int:
        return max(node.depth for node in self.nodes)

    def path(self, node_id: int) -> tuple[int, ...]:
        """The child positions that lead from the root to a node."""
        node, positions = self.node(node_id), []
        while node.parent is not None:
            positions.append(self.node(node.parent).children.index(node.id))
            node = self.node(node.parent)
        return tuple(reversed(positions))

    def down_to(self, node_id: int) -> list[Node]:
        """The nodes from the root to a node, with both."""
        nodes = [self.node(node_id)]
        while (parent := nodes[-1].parent) is not None:
            nodes.append(self.node(parent))
        return nodes[::-1]

    def at(self, path: Sequence[int]) -> Node | None:
        node = self.nodes[0]
        for position in path:
            if not 0 <= position < len(node.children):
                return None
            node = self.node(node.children[position])
        return node

    @cached_property
    def steps(self) -> tuple[int, ...]:
        """Node ids in the order of the replay: depth first, level by level, or the best split first."""
        if self.options.order == "depth":
            return tuple(node.id for node in self.nodes)
        if self.options.order == "breadth":
            return tuple(node.id for node in sorted(self.nodes, key=lambda node: node.depth))
        steps, waiting = list[int](), [(0.0, self.nodes[0].id)]
        while waiting:
            steps.append(heapq.heappop(waiting)[1])
            for child in map(self.node, self.node(steps[-1]).children):
                # A leaf is plain as soon as it appears.
                heapq.heappush(waiting, (priority(child.weight, child.split), child.id))
        return tuple(steps)

    def walk(self, columns: Sequence[Floats]) -> Iterator[tuple[Node, Ints]]:
        """Send rows down the tree: each node that some reach, parents first, with those rows."""
        waiting = [(self.nodes[0], np.arange(len(columns[0])))]
        while waiting:
            node, rows = waiting.pop()
            progress.report()
            yield node, rows
            if node.split is not None:
                child = node.split.send(columns, rows)
                reached = range(2) if node.split.width == 2 else np.unique(child[child >= 0]).tolist()
                parts = ((node.children[position], rows[child == position]) for position in reached)
                waiting += [(self.node(child_id), part) for child_id, part in parts if len(part)]

    def apply(self, columns: Sequence[Floats]) -> Ints:
        """The node where each row ends: a leaf, or a node that cannot send it down one branch."""
        ends = np.empty(len(columns[0]), dtype=np.intp)
        for node, rows in self.walk(columns):
            ends[rows] = node.id
        return ends

    def spread(self, columns: Sequence[Floats]) -> Iterator[tuple[Node, Ints, Floats]]:
        """Each node that answers for some rows, with those rows and the part of each that it answers for."""
        waiting = [(self.nodes[0], np.arange(len(columns[0])), np.ones(len(columns[0])))]
        while waiting:
            node, rows, parts = waiting.pop()
            progress.report()
            if (split := node.split) is None:
                yield node, rows, parts
                continue
            child = split.send(columns, rows)
            blank = np.isnan(columns[split.feature][rows]) & bool(split.shares)
            if (stays := (child < 0) & ~blank).any():
                yield node, rows[stays], parts[stays]
            for position in reversed(range(split.width)):
                going = np.where(blank, split.shares[position] if split.shares else 0, child == position)
                if (taken := np.flatnonzero(going)).size:
                    waiting.append((self.node(node.children[position]), rows[taken], (parts * going)[taken]))

    def class_shares(self, columns: Sequence[Floats]) -> Floats:
        """By (row, class): the shares where the row ends, added up over its parts."""
        shares = np.zeros((len(columns[0]), len(self.data.classes or ())))
        for node, rows, parts in self.spread(columns):
            shares[rows] += parts[:, None] * np.divide(node.votes, sum(node.votes))
        return shares

    def predict(self, columns: Sequence[Floats]) -> Floats | Ints:
        """Each row's class, as a position among the classes, or its number."""
        if self.options.algorithm.missing_values == "fractional":
            return first_best(self.class_shares(columns), TIE)
        answers = np.zeros(self.nodes[-1].id + 1, dtype=self.data.target.dtype)
        answers[[node.id for node in self.nodes]] = [node.prediction for node in self.nodes]
        return answers[self.apply(columns)]


def priority(weight: float, split: Split | None) -> float:
    """Lowest first, for best-first growth: the split that takes most from the whole tree's impurity.

    It is rounded, so that splits which are equally good go in preorder whatever their last bits are.
    """
    return -np.inf if split is None else -float(f"{weight * split.gain:.11e}")
