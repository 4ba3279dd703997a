"""From a table to a `Tree`: which search is used, and in what order nodes are split."""

import heapq
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from dtviz import progress
from dtviz.engine import c45, fast, pessimistic, rpart
from dtviz.engine.choices import Choices
from dtviz.engine.complexity import cut_by_cp
from dtviz.engine.data import Dataset
from dtviz.engine.drafts import Draft, finish
from dtviz.engine.options import Options
from dtviz.engine.record import Tree, priority
from dtviz.engine.rows import Rows

# Best-first growth works one split ahead for every so many leaves that are still to come.
LOOK_AHEAD = 3
# C4.5 and rpart call themselves at each level, and Python allows only so many calls.
DEEPEST = 200
OWN_RULES = {"c4.5": c45, "rpart": rpart}


def grow(data: Dataset, options: Options, choices: Choices | None = None) -> Tree:
    """The finished tree: grown, and pruned if its algorithm prunes."""
    return cut_back(grow_whole(data, options, choices))


def grow_whole(data: Dataset, options: Options, choices: Choices | None = None) -> Tree:
    """Split every node by its best question until a stopping rule holds."""
    data, most = data.by_class(options.class_weight), options.max_leaf_nodes
    if options.self_pruning and (options.max_depth is None or options.max_depth > DEEPEST):
        limited = options.having("max_depth", DEEPEST)
        tree = grow_whole(data, limited, choices)
        return tree if tree.depth == DEEPEST else replace(tree, options=options)
    S = Rows.of(data, options, np.arange(len(data)), choices or {})
    if own := OWN_RULES.get(options.algorithm or ""):
        root = own.grow(S)
        return finish(root if most is None else _best_first(root, most, lambda _: None))
    if most is None:
        return finish(fast.grow(S))
    fast.decide([root := Draft(S)])
    return finish(_best_first(root, most, fast.decide))


def cut_back(whole: Tree) -> Tree:
    """C4.5's or rpart's own pruning of a tree that it grew."""
    options = whole.options
    if options.algorithm == "c4.5":
        return replace(pessimistic.cut_back(whole), options=options, uncut=whole)
    if options.algorithm == "rpart" and not options.unpruned:
        return replace(cut_by_cp(whole, options.cp), uncut=whole)
    return whole


def _best_first(root: Draft, most: int, decide: Callable[[list[Draft]], None]) -> Draft:
    """Make the split that takes most from the tree's impurity, again and again, up to `most` leaves."""
    leaves, waiting = 1, [(0.0, root.S.path, root)] if root.split else []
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
