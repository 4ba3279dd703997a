"""How a tree or a move compares with the greedy ones."""

from dataclasses import replace

import numpy as np

from dtviz.engine import TIE, Node, Split, Tree, candidates, cut, grow_whole
from dtviz.evaluation.metrics import loss


def first_splits(greedy: Tree, count: int) -> Tree:
    """The greedy tree with only the `count` splits that best-first growth makes first."""
    steps = replace(greedy, options=replace(greedy.options, order="best")).steps
    return cut(greedy, set([step for step in steps if greedy.node(step).split][count:]))


def rank(tree: Tree, node: Node, split: Split) -> tuple[int, int]:
    """How many of a node's candidate splits score higher than this one, and how many there are."""
    scores = np.concatenate([candidates(tree, node.id, rival.feature).score for rival in node.rivals])
    return int((scores > split.score + TIE * node.impurity).sum()), len(scores)


def looking_ahead(tree: Tree, node: Node) -> Split:
    """Of a node's rivals, the one after which greedy growth fits the node's rows best, within the depth limit."""
    rows, deepest = tree.data.take(node.rows), tree.options.max_depth
    options = tree.options.having("max_depth", deepest and deepest - node.depth)
    return min(node.rivals, key=lambda split: round(loss(grow_whole(rows, options, {(): split}), rows), 12))
