"""How a tree or a move compares with the greedy ones."""

from dataclasses import replace

import numpy as np

from dtviz.engine import TIE, Node, Split, Tree, candidates, cut


def first_splits(greedy: Tree, count: int) -> Tree:
    """The greedy tree with only the `count` splits that best-first growth makes first."""
    steps = replace(greedy, options=replace(greedy.options, order="best")).steps
    return cut(greedy, set([step for step in steps if greedy.node(step).split][count:]))


def rank(tree: Tree, node: Node, split: Split) -> tuple[int, int]:
    """How many of a node's candidate splits score higher than this one, and how many there are."""
    scores = np.concatenate([candidates(tree, node.id, rival.feature).score for rival in node.rivals])
    return int((scores > split.score + TIE * node.impurity).sum()), len(scores)
