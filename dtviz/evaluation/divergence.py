"""Which rule makes two algorithms decide a node differently. It is found by swapping their rules one at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from dtviz.engine import Node, Options, Split, Tree
from dtviz.engine.rows import Rows
from dtviz.evaluation.versus import NodePair, node_pairs

SWAPPED = ("categorical", "criterion", "min_samples_leaf", "algorithm")
# What a leaf's reason to stop says about its algorithm.
STOPS = {"pruned": "pruning", "cp": "pruning", "collapsed": "collapse", "raised": "raising"}

# A feature, and the groups that a split makes of the rows that have a value for it.
Decision = tuple[int, frozenset[bytes]] | None


@dataclass(frozen=True)
class Divergence:
    """`rules` are options' names, or the other keys under `rule` in the catalogue."""

    pair: NodePair
    rules: tuple[str, ...]


def divergences(left: Tree, right: Tree) -> list[Divergence]:
    """From the top. Where both only write the same cut differently, that comes last, and once."""
    pairs = node_pairs(left, right)
    found = [Divergence(pair, rules) for pair in pairs if (rules := tuple(_rules(left, right, pair)))]
    written = [one for one in found if one.rules == ("threshold",)]
    return [one for one in found if one not in written] + written[:1]


def _rules(left: Tree, right: Tree, pair: NodePair) -> Iterator[str]:
    nodes = pair.left, pair.right
    one, other = pair.left.split, pair.right.split
    if one is None or other is None:
        if one is not other:
            sides = [(left, pair.left), (right, pair.right)]
            (leaf_tree, leaf), (tree, node) = sides if one is None else sides[::-1]
            stop, least = leaf.stop or "", leaf_tree.options.min_samples_leaf
            # It has taken back a split of its own, since it may not make this one.
            if stop in STOPS and sum(tree.node(child).size >= least for child in node.children) < 2:
                yield "min_samples_leaf"
            yield STOPS.get(stop, stop if stop in ("min_samples_split", "no_gain") else "min_samples_leaf")
    elif any(node.found is None for node in nodes):
        if not pair.alike or one.feature != other.feature:
            yield "raising"
    elif pair.alike and one.feature != other.feature:
        # The same rows go each way, so both criteria score the two alike.
        yield _own_rule(left, right, pair)
    elif _decision(left, pair.left, one) != _decision(right, pair.right, other):
        yield from _swaps(left, right, pair)
    elif np.isnan(left.data.columns[one.feature][pair.left.rows]).any() and not pair.alike:
        if _blanks_differ(left, right):
            yield "missing"
        else:
            yield "criterion" if one.width == other.width else "categorical"
        if one.threshold != other.threshold:
            yield "threshold"
    elif one.width != other.width:
        yield "empty"
    elif one.threshold != other.threshold:
        yield "threshold"


def _swaps(left: Tree, right: Tree, pair: NodePair) -> Iterator[str]:
    """One rule, if taking it from the other side is enough. Otherwise each that changes the choice on the way."""
    sides = [(left, pair.left, right, pair.right), (right, pair.right, left, pair.left)]
    differing = [name for name in SWAPPED if getattr(left.options, name) != getattr(right.options, name)]
    for name in differing:
        for tree, node, other, counterpart in sides:
            if name == "criterion" and any(one.penalty for one in node.rivals):
                # A threshold's cost would go with the criterion, and that is two rules.
                continue
            swapped = tree.options.having(name, getattr(other.options, name))
            if _choice(tree, node, swapped) == _decision(other, counterpart, counterpart.split):
                yield _own_rule(left, right, pair) if name == "algorithm" else name
                return
    options, before, rules = left.options, _decision(left, pair.left, pair.left.split), list[str]()
    for name in differing:
        options = options.having(name, getattr(right.options, name))
        if (now := _choice(left, pair.left, options)) != before:
            rules.append(_own_rule(left, right, pair) if name == "algorithm" else name)
        before = now
    # A tie on the way is not between the two splits that are shown.
    yield from [rule for rule in rules if rule != "tie"] or [_own_rule(left, right, pair)]


def _blanks_differ(left: Tree, right: Tree) -> bool:
    return left.options.algorithm.missing_values != right.options.algorithm.missing_values


def _own_rule(left: Tree, right: Tree, pair: NodePair) -> str:
    """Which of C4.5's or rpart's own rules it is."""
    features = {node.split.feature for node in (pair.left, pair.right) if node.split}
    rivals = [one for node in (pair.left, pair.right) for one in node.rivals if one.feature in features]
    if _blanks_differ(left, right) and any(
        np.isnan(left.data.columns[feature][pair.left.rows]).any() for feature in features
    ):
        return "missing"
    if len(features) == 1 and any(one.cuts for one in rivals):
        return "side"
    if any(one.penalty for one in rivals):
        return "penalty"
    return "average" if any(one.barred for one in rivals) else "tie"


def _choice(tree: Tree, node: Node, options: Options) -> Decision:
    """What these options would make of a node's rows."""
    options = replace(options, max_depth=1, min_samples_split=2, max_leaf_nodes=None, unpruned=True)
    root = options.algorithm.grow(Rows.of(tree.data, options, node.rows, {})).nodes[0]
    return _decision(tree, node, root.split)


def _decision(tree: Tree, node: Node, split: Split | None) -> Decision:
    if split is None:
        return None
    cells = tree.data.columns[split.feature][np.sort(node.rows)]
    child = split.route(cells[~np.isnan(cells)])
    return split.feature, frozenset((child == side).tobytes() for side in np.unique(child))
