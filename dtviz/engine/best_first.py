"""Best-first growth, for `max_leaf_nodes`."""

import heapq
from collections.abc import Callable, Mapping

from dtviz import progress
from dtviz.engine.choices import Path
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
    # Chosen splits are made whatever the limit, so the others leave room for those that are still to come.
    owed = {path: split.width - 1 for path, split in root.S.choices.items() if split}
    while waiting:
        *_, node = heapq.heappop(waiting)
        assert node.split is not None
        owed.pop(node.S.path, None)
        if not node.S.chosen and leaves + _kept(owed, node.S.path) + node.split.width - 1 > max_leaves:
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


def _kept(owed: Mapping[Path, int], path: Path) -> int:
    """The leaves that a node must leave for chosen splits. One that leads to such a split leaves none."""
    return 0 if any(later[: len(path)] == path for later in owed) else sum(owed.values())


def _new_children(node: Subtree) -> list[Subtree]:
    """Give a split its children, if it has none yet, and return the new ones."""
    if node.children or not node.split:
        return []
    node.children = [Subtree(S_c) for S_c in node.S.divide(node.split)]
    return node.children
