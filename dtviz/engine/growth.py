"""From a table to a `Tree`: which search is used, and in what order nodes are split."""

import heapq

import numpy as np

from dtviz import progress
from dtviz.engine import fast, textbook
from dtviz.engine.choices import Choices
from dtviz.engine.data import Dataset
from dtviz.engine.drafts import Draft, finish
from dtviz.engine.options import Options
from dtviz.engine.record import Tree, priority
from dtviz.engine.rows import Rows
from dtviz.engine.stopping import reason_not_to_search, reason_not_to_split

# Best-first growth works one split ahead for every so many leaves that are still to come.
LOOK_AHEAD = 3


def grow(data: Dataset, options: Options, choices: Choices | None = None) -> Tree:
    """Split every node by its best question until a stopping rule holds."""
    S = Rows.of(data, options, np.arange(len(data)), choices or {})
    if options.max_leaf_nodes is not None:
        return finish(_best_first(S, options.max_leaf_nodes))
    return finish(fast.grow(S) if fast.covers(data) else textbook.grow(S))


def _best_first(S: Rows, most: int) -> Draft:
    """Make the split that takes most from the tree's impurity, again and again, up to `most` leaves."""
    root, decide = Draft(S), fast.decide if fast.covers(S.data) else _decide
    decide([root])
    leaves, waiting = 1, [(0.0, S.path, root)] if root.split else []
    while waiting:
        *_, node = heapq.heappop(waiting)
        assert node.split is not None
        if leaves + node.split.width - 1 > most and not node.S.chosen:
            node.split, node.stop, node.children = None, "max_leaf_nodes", []
            continue
        leaves += node.split.width - 1
        if not node.children:
            # One search of many nodes beats many searches of two. So while the limit is far off, the splits
            # that are next in line are made too, and dropped if their turn never comes.
            ahead = heapq.nsmallest((most - leaves) // LOOK_AHEAD, waiting)
            decide([child for parent in (node, *(last for *_, last in ahead)) for child in _sprout(parent)])
            progress.report(leaves / most)
        for child in node.children:
            if child.split:
                heapq.heappush(waiting, (priority(child.S.weight, child.split), child.S.path, child))
    return root


def _sprout(node: Draft) -> list[Draft]:
    """Give a split its children, if it has none yet, and return the new ones."""
    if node.children or not node.split:
        return []
    node.children = [Draft(S_c) for S_c in node.S.divide(node.split)]
    return node.children


def _decide(nodes: list[Draft]) -> None:
    """`textbook.grow`, short of growing the children."""
    for node in nodes:
        S = node.S
        node.stop = reason_not_to_search(S)
        if not node.stop:
            node.found = [split for j in S.features for split in textbook.best_splits(S, j)]
            split = textbook.choose(S, node.found)
            node.stop = reason_not_to_split(S, split)
            node.split = None if node.stop else split
