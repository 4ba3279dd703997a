"""Reduced-error pruning: from the leaves up, cut each branch that does not help on validation rows."""

from dataclasses import dataclass

from dtviz.engine import TIE, Dataset, Tree, cut
from dtviz.evaluation.metrics import NodeErrors


@dataclass(frozen=True)
class ReducedErrorStep:
    """The decision about one branch. Errors are sums over validation rows: mistakes, or squared distances."""

    node: int
    rows: int
    as_branch: float
    as_leaf: float
    cut: bool
    # The whole tree, after this verdict.
    error: float
    leaves: int


def reduce_errors(tree: Tree, validation: Dataset) -> list[ReducedErrorStep]:
    """A verdict for every split, children before their parent. A leaf that does no worse wins."""
    found = NodeErrors(tree, validation)
    errors = {node.id: float(found.ending[node.id]) for node in tree.nodes}
    sizes = dict.fromkeys(errors, 1)
    error, leaves, verdicts = sum(errors.values()), tree.leaves, []
    for node in map(tree.node, _postorder(tree)):
        as_branch = errors[node.id] + sum(errors[child] for child in node.children)
        as_leaf, size = float(found.as_leaf[node.id]), sum(sizes[child] for child in node.children)
        goes = as_leaf <= as_branch * (1 + TIE)
        errors[node.id], sizes[node.id] = (as_leaf, 1) if goes else (as_branch, size)
        error, leaves = max(0.0, error + (errors[node.id] - as_branch)), leaves + sizes[node.id] - size
        rows = int(found.rows[node.id])
        verdicts.append(ReducedErrorStep(node.id, rows, as_branch, as_leaf, goes, error, leaves))
    return verdicts


def reduced(tree: Tree, validation: Dataset) -> Tree:
    return cut(tree, {verdict.node for verdict in reduce_errors(tree, validation) if verdict.cut})


def _postorder(tree: Tree) -> list[int]:
    order, waiting = [], [tree.nodes[0]]
    while waiting:
        node = waiting.pop()
        if node.children:
            order.append(node.id)
            waiting += map(tree.node, node.children)
    return order[::-1]
