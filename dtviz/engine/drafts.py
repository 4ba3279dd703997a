"""Nodes while the tree is still growing, and how they become a finished `Tree`."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from dtviz.engine.choices import ChoiceError
from dtviz.engine.record import Node, Tree
from dtviz.engine.rows import Rows
from dtviz.engine.split import Split


@dataclass(slots=True, eq=False)
class Draft:
    """A split with its children, or a leaf with its reason to stop."""

    S: Rows
    found: Iterable[Split] | None = None
    split: Split | None = None
    children: list[Draft] = field(default_factory=list)
    stop: str | None = None


def finish(root: Draft) -> Tree:
    """Number the nodes in preorder, and order the rows so that each node's are one slice."""
    parents, waiting = dict[Draft, int | None](), list[tuple[Draft, int | None]]([(root, None)])
    while waiting:
        draft, parents[draft] = waiting.pop()
        waiting += [(child, len(parents) - 1) for child in reversed(draft.children)]
    ids = {draft: number for number, draft in enumerate(parents)}
    for path in sorted(root.S.choices.keys() - {draft.S.path for draft in ids if draft.S.chosen}):
        raise ChoiceError(path, "no_node")

    rows = np.concatenate([draft.S.rows for draft in ids if not draft.split])
    rows.flags.writeable = False
    nodes, start = list[Node](), 0
    for draft, parent in parents.items():
        S = draft.S
        nodes.append(
            Node(
                S.samples,
                S.weight,
                S.value,
                S.impurity,
                id=len(nodes),
                parent=parent,
                depth=S.depth,
                children=tuple([ids[child] for child in draft.children]),
                split=draft.split,
                stop=draft.stop,
                chosen=S.chosen,
                rows=rows[start : start + S.samples],
                data=S.data,
                found=draft.found,
            )
        )
        start += 0 if draft.split else S.samples
    return Tree(root.S.data, root.S.options, tuple(nodes))
