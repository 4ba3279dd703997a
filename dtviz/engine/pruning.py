"""Weakest-link (cost-complexity) pruning.

As a leaf, node t costs C(t) = |S_t|/|S| × cost(t), where the cost is the impurity unless another is given.
A branch costs the sum over its leaves. Its effective alpha, (C(t) − C(branch)) / (leaves − 1), is what each
of its extra leaves saves. Pruning at alpha cuts the branch with the lowest effective alpha, again and again,
while that is at most alpha.
"""

import heapq
import math
from bisect import bisect_right
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from dtviz import progress
from dtviz.engine.criteria import TIE
from dtviz.engine.frozen import frozen
from dtviz.engine.record import Node, Tree
from dtviz.engine.summary import Cost

# Alpha 0 leaves a tree whole, as in scikit-learn, so branches that gain nothing go at the next float up.
JUST_ABOVE_ZERO = math.ulp(0.0)


@frozen
class Link:
    """A branch, named by its top node."""

    node: int
    cost: float
    branch_cost: float
    leaves: int
    alpha: float


@dataclass(frozen=True)
class PruningStep:
    """The tree from `alpha` up to the next step's. `cut` are the nodes that this step makes leaves."""

    alpha: float
    leaves: int
    # The sum of C(t) over the leaves.
    impurity: float
    cut: tuple[int, ...] = ()


# A large tree is pruned at one alpha after another, and its path takes longest.
_PATHS = WeakKeyDictionary[Tree, dict[Cost, tuple[PruningStep, ...]]]()


def links(tree: Tree, cost: Cost | None = None) -> list[Link]:
    """Every branch, weakest first."""
    cost = cost or tree.options.algorithm.pruning_cost
    (saved, extra), weight, found = _branch_totals(tree, cost), tree.data.weight, []
    for node in tree.splits:
        own, saving, more = node.weight / weight * cost.of(node), saved[node.id], extra[node.id]
        # Under pure leaves, the difference is only stray bits.
        left = own - saving if own - saving > 1e-14 * own else 0.0
        found.append(Link(node.id, own, left, more + 1, saving / more))
    return sorted(found, key=lambda link: (link.alpha, link.node))


def pruning_path(tree: Tree, cost: Cost | None = None) -> tuple[PruningStep, ...]:
    """The nested trees from the whole one to the root alone."""
    known, cost = _PATHS.setdefault(tree, {}), cost or tree.options.algorithm.pruning_cost
    if cost not in known:
        known[cost] = _weakest_links(tree, cost)
    return known[cost]


def _weakest_links(tree: Tree, cost: Cost) -> tuple[PruningStep, ...]:
    saved, extra = _branch_totals(tree, cost)
    tolerance = TIE * cost.of(tree.nodes[0])
    leaves, weight = tree.leaves, tree.data.weight
    impurity = math.fsum(node.weight * cost.of(node) for node in tree.nodes if not node.split) / weight
    steps = [PruningStep(0.0, leaves, impurity)]
    parents, children = list[int | None]([None]) * len(saved), list[tuple[int, ...]]([()]) * len(saved)
    for split in (splits := tree.splits):
        parents[split.id], children[split.id] = split.parent, split.children
    weakest = [(saved[split.id] / extra[split.id], split.id) for split in splits]
    heapq.heapify(weakest)
    alpha, tops = -math.inf, set[int]()
    while weakest:
        listed, top = heapq.heappop(weakest)
        if not children[top]:
            continue
        # A cut lower down can only have made this branch stronger, so it is enough to look again now.
        if (current := saved[top] / extra[top]) > listed:
            heapq.heappush(weakest, (current, top))
            continue
        if current > alpha + tolerance:
            alpha, tops = max(current, JUST_ABOVE_ZERO), set()
        else:
            steps.pop()
        leaves, impurity = leaves - extra[top], impurity + saved[top]
        above, saving, gone = parents[top], saved[top], extra[top]
        while above is not None:
            saved[above] -= saving
            extra[above] -= gone
            above = parents[above]
        below = [top]
        for node in below:
            tops.discard(node)
            below += children[node]
            children[node] = ()
        tops.add(top)
        progress.report(1 - leaves / steps[0].leaves if steps else 0)
        steps.append(PruningStep(alpha, leaves, impurity, tuple(sorted(tops))))
    return tuple(steps)


def step_at(path: Sequence[PruningStep], alpha: float) -> int:
    """The position of the step that holds at an alpha. A step's own alpha counts, even typed to 13 digits."""
    return bisect_right(path, alpha * (1 + 1e-12), key=lambda step: step.alpha) - 1


def prune(tree: Tree, alpha: float, cost: Cost | None = None) -> Tree:
    path = pruning_path(tree, cost) if alpha else ()
    return cut(tree, {node for step in path[: step_at(path, alpha) + 1] for node in step.cut})


def cut(tree: Tree, tops: Container[int], stop: str = "pruned") -> Tree:
    """The tree with these nodes made leaves. The nodes that stay keep their ids."""
    kept, branching = [], set[int | None]([None])
    for node in tree.nodes:
        if node.parent not in branching:
            continue
        if node.id in tops and node.split is not None:
            kept.append(replace(node, split=None, children=(), stop=stop))
        else:
            kept.append(node)
            branching.add(node.id)
    return replace(tree, nodes=tuple(kept))


def _branch_totals(tree: Tree, cost: Cost) -> tuple[list[float], list[int]]:
    """By node id, C(t) − C(branch) and leaves − 1. The first is a sum of gains, so that nothing cancels."""
    size, weight = max(node.id for node in tree.nodes) + 1, tree.data.weight
    saved, extra = [0.0] * size, [0] * size
    for node in reversed(tree.nodes):
        if node.split is not None:
            # The search has measured the fall in impurity already, and to more digits.
            gain = node.split.gain if cost.falls_by_gain else _fall(tree, node, cost)
            under, leaves = 0.0, len(node.children) - 1
            for child in node.children:
                under, leaves = under + saved[child], leaves + extra[child]
            saved[node.id], extra[node.id] = node.weight / weight * gain + under, leaves
    return saved, extra


def _fall(tree: Tree, node: Node, cost: Cost) -> float:
    """cost(S) − Σ |S_c|/|S| · cost(S_c)"""
    children = map(tree.node, node.children)
    fall = cost.of(node) - sum(child.weight / node.weight * cost.of(child) for child in children)
    return fall if fall > TIE * cost.of(node) else 0.0
