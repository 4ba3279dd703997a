"""The nodes of a tree that grows a level at a time, as a list for each field, and how they become a `Tree`."""

from collections.abc import Iterable

import numpy as np

from dtviz import progress
from dtviz.engine.choices import check_all_made
from dtviz.engine.data import Ints
from dtviz.engine.fast.batch import Batch
from dtviz.engine.record import Node, Tree
from dtviz.engine.rows import Rows, Way, path_of
from dtviz.engine.split import Split
from dtviz.engine.summary import Value


class Nodes:
    """A node goes by its number, in the order of their making. The root is 0."""

    def __init__(self, root: Rows) -> None:
        self.root = root
        # The deepest node that each of the root's rows has come to.
        self.reached = np.zeros(root.samples, dtype=np.intp)
        # The fields of a `Summary`.
        self.summaries: list[tuple[int, float, Value, float]] = [root[:4]]
        self.parents, self.positions, self.depths, self.ways = [-1], [0], [root.depth], list[Way]([root.way])
        # Those that were searched, those of them that split, and those that are leaves.
        self.found, self.splits, self.stops = (
            dict[int, Iterable[Split]](),
            dict[int, Split](),
            dict[int, str](),
        )

    def __len__(self) -> int:
        return len(self.parents)

    def add(self, level: Batch, parents: list[int], positions: list[int], places: Ints) -> None:
        """Children, whose rows are at these places among the root's."""
        self.reached[places] = len(self) + level.node_of
        values = level.value.tolist() if level.data.classes is None else map(tuple, level.value.tolist())
        self.summaries += zip(
            level.sizes.tolist(), level.weights.tolist(), values, level.impurity.tolist(), strict=True
        )
        self._place(parents, positions)

    def _place(self, parents: list[int], positions: list[int]) -> None:
        self.parents += parents
        self.positions += positions
        self.depths += [self.depths[parent] + 1 for parent in parents]
        self.ways += zip(positions, [self.ways[parent] for parent in parents], strict=True)

    def reaching(self, number: int, rows: Ints) -> Rows:
        root, place = self.root, (self.depths[number], self.ways[number])
        return Rows(*self.summaries[number], rows, *place, root.data, root.options, root.choices)

    def _add_empty_leaves(self) -> None:
        """One for each branch that no row took."""
        taken = set(zip(self.parents, self.positions, strict=True))
        branches = (
            (number, position) for number, split in self.splits.items() for position in range(split.width)
        )
        for parent, position in (branch for branch in branches if branch not in taken):
            self.stops[len(self)] = "empty"
            self.summaries.append((0, 0, (0,) * len(self.root.data.classes or ()), 0.0))
            self._place([parent], [position])

    def _numbering(self) -> tuple[list[int], list[tuple[int, ...]]]:
        """Each node's id, in preorder, and its children's ids."""
        parents, sizes = self.parents, [1] * len(self)
        for number in range(len(self) - 1, 0, -1):
            sizes[parents[number]] += sizes[number]
        ids, free, children = [0] * len(self), [1] * len(self), list[tuple[int, ...]]([()]) * len(self)
        for number in np.lexsort((self.positions, parents))[1:].tolist():
            parent = parents[number]
            ids[number] = own = free[parent]
            free[parent], free[number] = own + sizes[number], own + 1
            children[parent] += (own,)
        return ids, children

    def to_tree(self) -> Tree:
        """As in `subtrees.to_tree`."""
        data, options, choices = self.root.data, self.root.options, self.root.choices
        if options.empty_branches:
            self._add_empty_leaves()
        chosen = (
            {number for number, way in enumerate(self.ways) if path_of(way) in choices} if choices else set()
        )
        check_all_made(choices, (path_of(self.ways[number]) for number in chosen))
        ids, children = self._numbering()
        ends = np.array(ids, dtype=np.min_scalar_type(len(ids)))[self.reached]
        rows, sizes = self.root.rows[ends.argsort(kind="stable")], np.bincount(ends, minlength=len(ids))
        rows.flags.writeable = False
        starts, nodes = (sizes.cumsum() - sizes)[ids].tolist(), list[Node]()
        for number, (samples, weight, value, impurity) in enumerate(self.summaries):
            parent, start = self.parents[number], starts[number]
            node = Node(
                samples,
                weight,
                value,
                impurity,
                ids[number],
                ids[parent] if number else None,
                self.depths[number],
                children[number],
                self.splits.get(number),
                self.stops.get(number),
                number in chosen,
                rows[start : start + samples],
                data,
                self.found.get(number),
                inherited=() if samples or not number else nodes[parent].votes,
                tolerance=options.algorithm.tolerance,
            )
            nodes.append(node)
            if number % 2000 == 1999:
                progress.report(1)
        return Tree(data, options, tuple([nodes[number] for number in np.argsort(ids).tolist()]))
