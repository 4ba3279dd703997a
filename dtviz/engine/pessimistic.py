"""How C4.5 prunes: with no held-out rows, by a cautious guess at the errors that each leaf will make on new ones."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import NormalDist
from weakref import WeakKeyDictionary

from dtviz import progress
from dtviz.engine import c45
from dtviz.engine.c45 import SMALL
from dtviz.engine.record import Tree
from dtviz.engine.rows import Rows
from dtviz.engine.subtrees import Subtree, as_subtree, to_tree

# A smaller tree wins if its estimate is no more than this above the larger one's.
MARGIN = 0.1
# A branch must get this many more training rows right than a leaf would.
MIN_SAVED = 1e-3


@dataclass(frozen=True)
class PessimisticStep:
    """The decision about one branch, with the errors of each option. `outcome`: collapse, leaf, raise or keep."""

    branch: Subtree
    outcome: str
    as_leaf: float
    as_branch: float
    # The heaviest child's branch, given all the rows.
    raised: Subtree | None = None
    as_raised: float = math.inf


Listener = Callable[[PessimisticStep], object]


def prune(t: Subtree, receive: Listener) -> Subtree:
    """From the leaves up, keep the smallest of three trees unless it is clearly worse."""
    if not t.children:
        return t
    t = replace(t, children=[prune(child, receive) for child in t.children])
    raised = redistributed(t.S, heaviest(t.children), t.id)
    as_leaf, as_branch, as_raised = estimate(leaf(t)), estimate(t), estimate(raised)
    outcome = judge(as_leaf, as_branch, as_raised)
    receive(PessimisticStep(t, outcome, as_leaf, as_branch, raised, as_raised))
    if outcome == "leaf":
        return leaf(t)
    if outcome == "raise":
        return prune(raised, receive)
    return t  # with the branch


def judge(as_leaf: float, as_branch: float, as_raised: float) -> str:
    if as_leaf <= min(as_branch, as_raised) + MARGIN + SMALL:
        return "leaf"
    return "raise" if as_raised <= as_branch + MARGIN + SMALL else "keep"


def estimated_errors(N: float, e: float, confidence: float) -> float:
    """The most errors that we expect of a leaf with e wrong among its N rows."""
    if N < SMALL:
        return 0.0
    if e < 1:
        none = N * (1 - math.pow(confidence, 1 / N))
        return none + e * (estimated_errors(N, 1, confidence) - none) if e else none
    if e + 0.5 >= N:
        return max(N, e)
    z, f = z_score(confidence), (e + 0.5) / N
    return N * (f + z**2 / (2 * N) + z * math.sqrt(f / N - f**2 / N + z**2 / (4 * N**2))) / (1 + z**2 / N)


def z_score(confidence: float) -> float:
    """z = Φ⁻¹(1 − c)"""
    return NormalDist().inv_cdf(1 - confidence)


def unit(S: Rows) -> float:
    """The weight of an average row. Weights that are not counts must not pass for more evidence, or less."""
    return 1 if S.data.in_rows else S.data.weight / S.data.size


_ESTIMATES = WeakKeyDictionary[Subtree, float]()


def estimate(t: Subtree) -> float:
    """A subtree's estimated errors: the sum over its leaves."""
    if not t.children:
        return estimated_errors(t.S.weight / unit(t.S), t.S.errors / unit(t.S), t.S.options.confidence)
    if t not in _ESTIMATES:
        _ESTIMATES[t] = sum(map(estimate, t.children))
    return _ESTIMATES[t]


def leaf(t: Subtree, stop: str = "pruned") -> Subtree:
    return Subtree(t.S, t.found, stop=stop, id=t.id)


def heaviest(children: list[Subtree]) -> Subtree:
    """The child with the most weight, or the last of them on a tie."""
    highest = max(child.S.weight for child in children)
    return [child for child in children if child.S.weight >= highest - SMALL][-1]


def redistributed(S: Rows, t: Subtree, place: int | None) -> Subtree:
    """A copy of a subtree with these rows sent down it, for subtree raising. Its root gets the id `place`."""
    progress.report()
    if S.samples == t.S.samples and S.weight == t.S.weight and place == t.id:
        return t
    if t.split is None:
        return Subtree(S, stop="raised" if S.samples else "empty", id=place)
    split = c45.with_shares(S, t.split)
    parts = zip(S.divide(split), t.children, strict=True)
    return Subtree(S, None, split, [redistributed(S_c, child, child.id) for S_c, child in parts], id=place)


def collapse(t: Subtree, receive: Listener) -> Subtree:
    """From the top: a branch that gets no more training rows right than a leaf becomes one."""
    errors: dict[Subtree, float] = {}

    def count(t: Subtree) -> float:
        errors[t] = sum(map(count, t.children)) if t.children else t.S.errors
        return errors[t]

    def visit(t: Subtree) -> Subtree:
        if t.children and errors[t] >= t.S.errors - MIN_SAVED * unit(t.S):
            receive(PessimisticStep(t, "collapse", t.S.errors, errors[t]))
            return leaf(t, "collapsed")
        return replace(t, children=[*map(visit, t.children)])

    count(t)
    return visit(t)


def prune_tree(tree: Tree, receive: Listener = lambda _: None) -> Tree:
    root = collapse(as_subtree(tree, tree.nodes[0].id), receive)
    done = rescored_tree(root if tree.options.unpruned else prune(root, receive))
    chosen = {node.id: node.rows for node in tree.nodes if node.chosen}
    nodes = (replace(node, chosen=True) if chosen.get(node.id) is node.rows else node for node in done.nodes)
    return replace(done, nodes=tuple(nodes), chooser=tree.chooser)


def rescored_tree(root: Subtree) -> Tree:
    """The `Tree` of a subtree whose branches may have been raised, with their new depths and gains."""

    def moved(t: Subtree, depth: int) -> Subtree:
        split = c45.scored(t.S, t.split) if t.split and t.found is None else t.split
        children = [moved(child, depth + 1) for child in t.children]
        return replace(t, S=t.S._replace(depth=depth), split=split, children=children)

    return to_tree(moved(root, 0))
