"""Best-first growth, for `max_leaf_nodes`."""

import heapq
from collections.abc import Callable

from dtviz import progress
from dtviz.engine.record import priority
from dtviz.engine.subtrees import Subtree

# It works one split ahead for every so many leaves that are still to come.
LOOK_AHEAD = 3


def best_first(root: Subtree, decide: Callable[[list[Subtree]], None] = lambda _: None) -> Subtree:
    """Make the split that takes most from the tree's impurity, again and again, up to the limit.

    `decide` gives new nodes their splits. A tree that is already grown needs none, and is only cut down.
    """
    if (max_leaves := root.S.options.max_leaf_nodes) is None:
        return root
    leaves, waiting = 1, [(0.0, root.S.path, root)] if root.split else []
    while waiting:
        *_, node = heapq.heappop(waiting)
        assert node.split is not None
        if leaves + node.split.width - 1 > max_leaves and not node.S.chosen:
            node.split, node.stop, node.children = None, "max_leaf_nodes", []
            continue
        leaves += node.split.width - 1
        if not node.children:
            # One search of many nodes beats many searches of two. So while the limit is far off, the splits
            # that are next in line are made too, and dropped if their turn never comes.
            ahead = heapq.nsmallest((max_leaves - leaves) // LOOK_AHEAD, waiting)
            parents = [node, *(last for *_, last in ahead)]
            decide([child for parent in parents for child in _new_children(parent)])
            progress.report(leaves / max_leaves)
        for child in node.children:
            if child.split:
                heapq.heappush(waiting, (priority(child.S.weight, child.split), child.S.path, child))
    return root


def _new_children(node: Subtree) -> list[Subtree]:
    """Give a split its children, if it has none yet, and return the new ones."""
    if node.children or not node.split:
        return []
    node.children = [Subtree(S_c) for S_c in node.S.divide(node.split)]
    return node.children
