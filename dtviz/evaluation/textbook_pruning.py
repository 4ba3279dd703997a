"""The two ways to prune, as a textbook writes them. The Prune page shows this source.

`engine/pruning.py` and `reduced_error.py` reach the same trees sooner, and tests hold them to that.
"""

import numpy as np

from dtviz.engine import TIE, Dataset, Node, Tree, cut
from dtviz.evaluation.metrics import errors


def weakest_link(tree: Tree) -> list[tuple[float, Tree]]:
    """Each smaller tree, with the alpha from which it is the best."""
    path = [(0.0, tree)]
    while tree.leaves > 1:
        worth = {t: saving(tree, t) / extra_leaves(tree, t) for t in tree.splits}
        alpha = min(worth.values())
        weakest = {t.id for t in worth if at_most(worth[t], alpha)}
        tree = cut(tree, weakest)
        path.append((alpha, tree))
    return path


def reduce(tree: Tree, t: Node, V: Dataset) -> Tree:
    """Prune the branch at t, which the validation rows V reach."""
    if t.split is None:
        return tree
    for child, V_c in divide(tree, t, V):
        tree = reduce(tree, child, V_c)
    as_branch = error(tree, V)
    as_leaf = error(cut(tree, {t.id}), V)
    if at_most(as_leaf, as_branch):
        return cut(tree, {t.id})
    return tree  # with the branch


def leaves_under(tree: Tree, t: Node) -> list[Node]:
    return [leaf for child in t.children for leaf in leaves_under(tree, tree.node(child))] or [t]


def extra_leaves(tree: Tree, t: Node) -> int:
    return len(leaves_under(tree, t)) - 1


def saving(tree: Tree, t: Node) -> float:
    """C(t) − C(T_t), where a leaf costs its share of the rows times its impurity."""
    saved = t.weight * t.impurity - sum(leaf.weight * leaf.impurity for leaf in leaves_under(tree, t))
    return saved / tree.data.weight if saved > TIE * t.weight * t.impurity else 0.0


def at_most(one: float, other: float) -> bool:
    """≤, but for the last bits, which computers round."""
    return one <= other * (1 + TIE)


def divide(tree: Tree, t: Node, V: Dataset) -> list[tuple[Node, Dataset]]:
    assert t.split is not None
    routes = t.split.route(V.columns[t.split.feature])
    return [(tree.node(child), V.take(np.flatnonzero(routes == at))) for at, child in enumerate(t.children)]


def error(tree: Tree, V: Dataset) -> float:
    """The mistakes, or the squared distances, of a tree on some rows."""
    return float(errors(V, tree.predict(V.columns)).sum())
