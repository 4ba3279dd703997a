"""Nodes while the tree is still growing, and how they become a finished `Tree`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from dtviz.engine.choices import ChoiceError
from dtviz.engine.record import Node, PartialNode, Tree
from dtviz.engine.rows import Rows
from dtviz.engine.split import Split


@dataclass(slots=True, weakref_slot=True, eq=False)
class Draft:
    """A split with its children, or a leaf with its reason to stop."""

    S: Rows
    found: Iterable[Split] | None = None
    split: Split | None = None
    children: list[Draft] = field(default_factory=list)
    stop: str | None = None
    # For a draft of a finished tree's node.
    id: int | None = None


def finish(root: Draft) -> Tree:
    """Number the nodes in preorder. Where no row is shared or left behind, each node's rows are one slice."""
    parents, waiting = dict[Draft, Draft | None](), list[tuple[Draft, Draft | None]]([(root, None)])
    while waiting:
        draft, parents[draft] = waiting.pop()
        waiting += [(child, draft) for child in reversed(draft.children)]
    ids = {draft: number if draft.id is None else draft.id for number, draft in enumerate(parents)}
    data, options, choices = root.S.data, root.S.options, root.S.choices
    if choices:
        for path in sorted(choices.keys() - {draft.S.path for draft in ids if draft.S.chosen}):
            raise ChoiceError(path, "no_node")

    rows = np.concatenate([draft.S.rows for draft in ids if not draft.split])
    rows.flags.writeable = False
    algorithm = options.algorithm
    nodes, start, sliced = list[Node](), 0, not algorithm.scores_known_rows
    plain = not (
        algorithm.declared_categories or algorithm.tolerance or algorithm.missing_values == "fractional"
    )
    for draft, parent in parents.items():
        S = draft.S
        node = (Node if plain else _partial_node(draft, parent))(
            S.samples,
            S.weight,
            S.value,
            S.impurity,
            id=ids[draft],
            parent=None if parent is None else ids[parent],
            depth=S.depth,
            children=tuple([ids[child] for child in draft.children]),
            split=draft.split,
            stop=draft.stop,
            chosen=S.chosen,
            rows=rows[start : start + S.samples] if sliced else S.rows,
            data=data,
            found=draft.found,
        )
        nodes.append(node)
        start += 0 if draft.split else S.samples
    return Tree(data, options, tuple(nodes))


def _partial_node(draft: Draft, parent: Draft | None) -> Callable[..., Node]:
    S = draft.S
    inherited = parent.S.value if parent and not S.samples else ()
    assert isinstance(inherited, tuple)
    return partial(PartialNode, shared=S.parts, inherited=inherited, tolerance=S.options.algorithm.tolerance)


def reopened(tree: Tree, node_id: int) -> Draft:
    """A finished branch as drafts again, which keep their ids."""
    node = tree.node(node_id)
    children = [reopened(tree, child) for child in node.children]
    return Draft(tree.reaching(node_id), node.found, node.split, children, node.stop, node.id)
