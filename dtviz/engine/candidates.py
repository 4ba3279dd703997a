"""One node again, on request: all of a feature's candidates, and the children of any split.

A tree does not keep these, which would take far more room than the table.
"""

from collections.abc import Sequence

import numpy as np

from dtviz.engine import missing_values
from dtviz.engine.record import Node, Tree
from dtviz.engine.rows import Rows
from dtviz.engine.split import Candidates, Curves, Split
from dtviz.engine.stopping import reason_not_to_search, reason_not_to_split
from dtviz.engine.summary import Summary, counted


def candidates(tree: Tree, node_id: int, feature: int) -> Candidates:
    """Every split of a feature that a node allows."""
    return candidates_among(tree.reaching(node_id), feature)


def candidates_among(S: Rows, feature: int) -> Candidates:
    if S.samples < 2:
        return missing_values.listed(S, [], 0)
    return S.options.algorithm.candidates(S, feature)


def is_allowed(tree: Tree, node: Node, split: Split) -> bool:
    """Whether the limits on a branch's rows let the search try this split, as a chosen one need not."""
    if not node.chosen or split in node.rivals:
        return True
    if split.feature in node.ruled_out:
        return False
    if split.threshold is None:
        sizes = [one.weight if tree.data.in_rows else one.samples for one in branches(tree, node.id, split)]
        return len(sizes) > 2 or min(sizes) >= tree.options.min_samples_leaf
    values = np.sort(tree.data.columns[split.feature][node.rows])
    thresholds = np.append(candidates(tree, node.id, split.feature).threshold, split.threshold)
    *allowed, own = values.searchsorted(thresholds, "left" if split.strict else "right").tolist()
    return own in allowed


def would_stop(tree: Tree, node: Node) -> bool:
    """Whether a stopping rule holds at a node, which a chosen split overrules."""
    S = tree.reaching(node.id)
    return bool(reason_not_to_search(S) or reason_not_to_split(S, next(iter(node.rivals), None)))


def curves(tree: Tree, node_id: int, features: Sequence[int]) -> Curves:
    """Every split that a node allows of some numeric features, each of which has one."""
    return tree.options.algorithm.curves(tree.reaching(node_id), features)


def branches(tree: Tree, node_id: int, split: Split) -> tuple[Summary, ...]:
    """The children that a split is judged by. Under C4.5 and rpart, they hold only the rows that can answer it."""
    data, node = tree.data, tree.node(node_id)
    if data.classes is not None and isinstance(node.weight, int) and node.parts is None:
        # Whole counts, for all the children at once. Rows that go to none are counted first.
        child, width = split.route(data.columns[split.feature][node.rows]) + 1, len(data.classes)
        weights = data.weights_of(node.rows) if data.weighted else None
        counts = np.bincount(child * width + data.target[node.rows], weights, (split.width + 1) * width)
        lines = np.bincount(child, minlength=split.width + 1)[1:].tolist()
        children = counts.astype(np.intp, copy=False).reshape(-1, width)[1:].tolist()
        return tuple(counted(tree.options.criterion, n, *one) for n, one in zip(lines, children, strict=True))
    return tuple(K_c.summary for K_c in missing_values.known_rows(tree.reaching(node_id), split)[1])


def known_summary(tree: Tree, node_id: int, split: Split) -> Summary:
    """The rows of all those children together."""
    return missing_values.known_rows(tree.reaching(node_id), split)[0].summary
