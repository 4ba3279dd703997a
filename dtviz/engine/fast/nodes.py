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
        # The fields of a `Summary`.
        self.summaries: list[tuple[int, float, Value, float]] = [root[:4]]
        self.parents, self.depths, self.ways = [-1], [root.depth], list[Way]([root.way])
        # Those that were searched, those of them that split, and those that are leaves.
        self.found, self.splits, self.stops = (
            dict[int, Iterable[Split]](),
            dict[int, Split](),
            dict[int, str](),
        )

    def __len__(self) -> int:
        return len(self.parents)

    def add(self, level: Batch, parents: list[int], positions: list[int]) -> None:
        """Children of nodes that are all at one depth."""
        values = level.value.tolist() if level.data.classes is None else map(tuple, level.value.tolist())
        self.summaries += zip(
            level.sizes.tolist(), level.weights.tolist(), values, level.impurity.tolist(), strict=True
        )
        self._place(parents, positions)

    def _place(self, parents: list[int], positions: list[int]) -> None:
        self.parents += parents
        self.depths += [self.depths[parent] + 1 for parent in parents]
        self.ways += zip(positions, [self.ways[parent] for parent in parents], strict=True)

    def _empty_leaf(self, parent: int, position: int) -> int:
        self.stops[number := len(self)] = "empty"
        self.summaries.append((0, 0, (0,) * len(self.root.data.classes or ()), 0.0))
        self._place([parent], [position])
        return number

    def reaching(self, number: int, rows: Ints) -> Rows:
        root, place = self.root, (self.depths[number], self.ways[number])
        return Rows(*self.summaries[number], rows, *place, root.data, root.options, root.choices)

    def _children(self) -> dict[int, list[int]]:
        """A branch that no row took gets an empty leaf."""
        children = {number: [0] * split.width for number, split in self.splits.items()}
        for number, (parent, way) in enumerate(zip(self.parents, self.ways, strict=True)):
            if number and way:
                children[parent][way[0]] = number
        for parent, own in children.items() if self.root.options.empty_branches else ():
            own[:] = [child or self._empty_leaf(parent, position) for position, child in enumerate(own)]
        return children

    def to_tree(self, leaves: Ints) -> Tree:
        """As in `subtrees.to_tree`. `leaves` has the leaf of each of the root's rows."""
        data, options, choices = self.root.data, self.root.options, self.root.choices
        children, preorder, waiting = self._children(), list[int](), [0]
        while waiting:
            preorder.append(number := waiting.pop())
            waiting += children.get(number, ())[::-1]
        numbering = np.argsort(preorder)
        rows = self.root.rows[numbering.astype(np.min_scalar_type(len(self)))[leaves].argsort(kind="stable")]
        rows.flags.writeable = False
        chosen = (
            {number: path for number, way in enumerate(self.ways) if (path := path_of(way)) in choices}
            if choices
            else {}
        )
        check_all_made(choices, chosen.values())

        nodes, start, ids = list[Node](), 0, numbering.tolist()
        for node_id, number in enumerate(preorder):
            samples, weight, value, impurity = self.summaries[number]
            parent, split = ids[self.parents[number]] if number else None, self.splits.get(number)
            own = tuple([ids[child] for child in children[number]]) if split else ()
            outcome = own, split, self.stops.get(number), number in chosen
            inherited = () if samples or parent is None else nodes[parent].votes
            nodes.append(
                Node(
                    samples,
                    weight,
                    value,
                    impurity,
                    node_id,
                    parent,
                    self.depths[number],
                    *outcome,
                    rows[start : start + samples],
                    data,
                    self.found.get(number),
                    None,
                    inherited,
                    options.algorithm.tolerance,
                )
            )
            if node_id % 2000 == 1999:
                progress.report(1)
            start += 0 if split else samples
        return Tree(data, options, tuple(nodes))
