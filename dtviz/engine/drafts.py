"""Nodes while the tree is still growing, and how they become a finished `Tree`."""

from __future__ import annotations

import heapq
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtviz.engine.choices import ChoiceError, Choices, Path
from dtviz.engine.data import Dataset
from dtviz.engine.impurity import Summary
from dtviz.engine.options import Options
from dtviz.engine.search import Search
from dtviz.engine.split import Split
from dtviz.engine.tree import Node, Tree, priority


@dataclass(slots=True, eq=False)
class Draft:
    summary: Summary
    depth: int
    path: Path
    split: Split | None = None
    stop: str | None = None
    chosen: bool = False
    search: Search | None = None
    place: int = 0
    children: list[Draft] = field(default_factory=list)
    id: int = -1
    parent: int | None = None

    def add_child(self, summary: Summary) -> Draft:
        self.children.append(Draft(summary, self.depth + 1, (*self.path, len(self.children))))
        return self.children[-1]


def limit_leaves(root: Draft, most: int | None) -> None:
    """Keep the splits that best-first growth would make before the tree had more than `most` leaves."""
    if most is None:
        return
    leaves, waiting = 1, [(0.0, root.path, root)]
    while waiting:
        *_, node = heapq.heappop(waiting)
        if node.split is not None and leaves + node.split.width - 1 > most and not node.chosen:
            node.split, node.stop = None, "max_leaf_nodes"
        if node.split is not None:
            leaves += node.split.width - 1
            for child in node.children:
                heapq.heappush(waiting, (priority(child.summary, child.split), child.path, child))


def finish(root: Draft, homes: NDArray[Any], data: Dataset, options: Options, choices: Choices) -> Tree:
    """Number the nodes in preorder, and order the rows so that each node's are one slice."""
    drafts, waiting = list[Draft](), [(root, True)]
    while waiting:
        node, kept = waiting.pop()
        # A node under a split that `limit_leaves` took back counts as the leaf above it.
        node.id = len(drafts) if kept else len(drafts) - 1
        if kept:
            drafts.append(node)
        for child in reversed(node.children):
            child.parent = node.id
            waiting.append((child, kept and node.split is not None))
    for path in sorted(choices.keys() - {node.path for node in drafts if node.chosen}):
        raise ChoiceError(path, "no_node")

    rows = np.array([home.id for home in homes]).argsort(kind="stable")
    rows.flags.writeable = False
    nodes, start = [], 0
    for draft in drafts:
        summary = draft.summary
        nodes.append(
            Node(
                summary.samples,
                summary.value,
                summary.impurity,
                id=draft.id,
                parent=draft.parent,
                depth=draft.depth,
                children=tuple(child.id for child in draft.children) if draft.split else (),
                split=draft.split,
                stop=draft.stop,
                chosen=draft.chosen,
                rows=rows[start : start + summary.samples],
                search=draft.search,
                place=draft.place,
            )
        )
        start += 0 if draft.split else summary.samples
    return Tree(data, options, tuple(nodes))
