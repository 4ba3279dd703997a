"""How rpart prunes: weakest link on errors, with α = cp × the root's errors.

rpart finds each branch's worth in one pass from the leaves up, in which a child's branch either counts or does
not. That is nearly always the exact weakest-link figure. We make the same pass, so that our table is the one
that `printcp` shows.
"""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from dtviz.engine.criteria import TIE
from dtviz.engine.pruning import JUST_ABOVE_ZERO, PruningStep, cut
from dtviz.engine.record import Node, Tree
from dtviz.engine.summary import ERROR_RATE


class Branch(NamedTuple):
    """What counts of a branch: the errors that it saves, and its splits."""

    saved: float = 0.0
    splits: int = 0

    @property
    def worth(self) -> float:
        return self.saved / self.splits if self.splits else 0.0


@dataclass(frozen=True)
class CpLine:
    """A line of rpart's table. `error` is a share of the root's, and `step` a position in `cp_path`."""

    cp: float
    splits: int
    error: float
    step: int


def saved_by(tree: Tree, node: Node) -> float:
    """The errors that a node's own split saves. Rows that stay in the node are in no child, and rpart counts none."""
    return node.errors - sum(tree.node(child).errors for child in node.children)


def branches(tree: Tree, cp: float) -> dict[int, Branch]:
    """By node id, the branches that save more than cp × the root's errors for each split."""
    price, found = cp * tree.nodes[0].errors, dict[int, Branch]()
    noise = TIE * tree.nodes[0].errors
    for node in reversed(tree.nodes):
        if node.split:
            own = saved_by(tree, node)
            below = sorted((found[c] for c in node.children if c in found), key=lambda one: -one.worth)
            while below and _joined(own, below).worth > below[-1].worth + noise:
                below.pop()
            if (branch := _joined(own, below)).worth > price + noise:
                found[node.id] = branch
    return found


def _joined(own: float, below: list[Branch]) -> Branch:
    return Branch(own + sum(one.saved for one in below), 1 + sum(one.splits for one in below))


def cut_by_cp(tree: Tree, cp: float) -> Tree:
    kept = branches(tree, cp)
    return cut(tree, {node.id for node in tree.nodes if node.id not in kept})


def cp_path(tree: Tree, cp: float) -> tuple[PruningStep, ...]:
    """The whole tree, the one that `cp` leaves, and each smaller one. Costs are divided by the table's weight."""
    found, root, total = branches(tree, cp), tree.nodes[0].errors, tree.data.weight
    # A branch goes no later than the one that it is part of.
    worth: dict[int | None, float] = {None: root}
    for node in tree.nodes:
        if node.split and node.parent in worth:
            above = worth[node.parent]
            worth[node.id] = min(found[node.id].worth, above) if node.id in found and above else 0.0
    leaves, cost = tree.leaves, sum(node.errors for node in tree.nodes if not node.split)
    steps = [PruningStep(0.0, leaves, cost / total)]
    steps.append(PruningStep(max(cp * root / total, JUST_ABOVE_ZERO), leaves, cost / total))
    splits = sorted(tree.splits, key=lambda node: worth[node.id])
    for level, group in groupby(splits, key=lambda node: float(f"{worth[node.id]:.10e}")):
        going = {node.id: node for node in group}
        for node in going.values():
            leaves -= len(node.children) - 1
            cost += saved_by(tree, node)
        tops = tuple(node.id for node in going.values() if node.parent not in going)
        steps.append(PruningStep(level / total if level else steps.pop().alpha, leaves, cost / total, tops))
    return tuple(steps)


def cp_table(tree: Tree, cp: float) -> list[CpLine]:
    """The lines of rpart's cp table, from the root alone to the tree that `cp` leaves."""
    path, root = cp_path(tree, cp), ERROR_RATE.of(tree.nodes[0])
    return [
        CpLine(cp if at == 1 else step.alpha / root, step.leaves - 1, step.impurity / (root or 1), at)
        for at, step in reversed(list(enumerate(path))[1:])
    ]
