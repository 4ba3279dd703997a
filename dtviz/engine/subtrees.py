"""A tree's nodes while it is still growing, and how they become a finished `Tree`."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from dtviz import progress
from dtviz.engine.choices import check_all_made
from dtviz.engine.record import Node, Tree
from dtviz.engine.rows import Rows
from dtviz.engine.split import Split


@dataclass(slots=True, weakref_slot=True, eq=False)
class Subtree:
    """A split with its children, or a leaf with its reason to stop."""

    S: Rows
    found: Iterable[Split] | None = None
    split: Split | None = None
    children: list[Subtree] = field(default_factory=list)
    stop: str | None = None
    # For a node of a finished tree.
    id: int | None = None


def to_tree(root: Subtree) -> Tree:
    """The `Tree`, numbered in preorder. Where no row is shared or left behind, each node's rows are one slice."""
    parents, waiting = dict[Subtree, Subtree | None](), list[tuple[Subtree, Subtree | None]]([(root, None)])
    while waiting:
        subtree, parents[subtree] = waiting.pop()
        waiting += [(child, subtree) for child in reversed(subtree.children)]
    ids = {subtree: number if subtree.id is None else subtree.id for number, subtree in enumerate(parents)}
    data, options, choices = root.S.data, root.S.options, root.S.choices
    if choices:
        check_all_made(choices, (subtree.S.path for subtree in ids))

    rows = np.concatenate([subtree.S.rows for subtree in ids if not subtree.split])
    rows.flags.writeable = False
    nodes, start, sliced = list[Node](), 0, not options.algorithm.scores_known_rows
    for subtree, parent in parents.items():
        S = subtree.S
        node = Node(
            S.samples,
            S.weight,
            S.value,
            S.impurity,
            id=ids[subtree],
            parent=None if parent is None else ids[parent],
            depth=S.depth,
            children=tuple([ids[child] for child in subtree.children]),
            split=subtree.split,
            stop=subtree.stop,
            chosen=S.chosen,
            rows=rows[start : start + S.samples] if sliced else S.rows,
            data=data,
            found=subtree.found,
            parts=S.parts,
            inherited=parent.S.summary.votes if parent and not S.samples else (),
            tolerance=options.algorithm.tolerance,
        )
        nodes.append(node)
        if len(nodes) % 2000 == 0:
            progress.report(1)
        start += 0 if subtree.split else S.samples
    return Tree(data, options, tuple(nodes))


def as_subtree(tree: Tree, node_id: int) -> Subtree:
    """A branch of a finished tree as a mutable subtree, whose nodes keep their ids."""
    node = tree.node(node_id)
    children = [as_subtree(tree, child) for child in node.children]
    return Subtree(tree.reaching(node_id), node.found, node.split, children, node.stop, node.id)
