"""A tree that is only wanted for its errors, as a fold's is, grown and pruned as arrays."""

import heapq

import numpy as np

from dtviz import progress
from dtviz.engine.criteria import TIE
from dtviz.engine.data import Dataset, Floats
from dtviz.engine.fast.forest import LEAF, TreeArrays, grow_trees
from dtviz.engine.options import Options
from dtviz.engine.pruning import JUST_ABOVE_ZERO


def grow_arrays(data: Dataset, options: Options) -> TreeArrays:
    """The tree of `grow`, where `can_grow` allows: a forest of one, with every row and every feature."""
    once, key = np.ones((1, len(data)), dtype=np.intp), np.zeros(1, dtype=np.uint64)
    return grow_trees(data, options, once, key, len(data.features))[0][0]


def cut_alphas(tree: TreeArrays, impurity: float) -> Floats:
    """For each node, the alpha of the step of `pruning_path` from which it is no split. `impurity` is the root's.

    A split goes together with those under it that are at least as strong as they all are together.
    """
    splits, parents = np.flatnonzero(tree.left != LEAF).tolist(), tree.parents.tolist()
    savings = (tree.weights / tree.weights[0] * tree.splits["gain"])[splits].tolist()
    extras = (np.bincount(parents[1:], minlength=len(parents))[splits] - 1).tolist()
    # No split takes a group with it that is weaker than itself, so most groups are soon forgotten.
    floors = [np.inf] * (len(parents) + 1)
    for node, saved, extra in zip(splits, savings, extras, strict=True):
        floors[node] = min(floors[parents[node]], saved / extra * (1 - TIE))
    # Under each node, the groups that go before it: minus their alpha, what they save, and their extra leaves.
    alphas, under = [0.0] * len(parents), dict[int, list[tuple[float, float, int]]]()
    for node, saved, extra in zip(splits[::-1], savings[::-1], extras[::-1], strict=True):
        groups, parent = under.pop(node, []), parents[node]
        while groups and -groups[0][0] >= saved / extra:
            _, more_saved, more_extra = heapq.heappop(groups)
            saved, extra = saved + more_saved, extra + more_extra
        alphas[node] = alpha = saved / extra
        if alpha >= floors[parent]:
            heapq.heappush(groups, (-alpha, saved, extra))
            fewer, under[parent] = sorted((groups, under.get(parent, [])), key=len)
            for group in fewer:
                heapq.heappush(under[parent], group)
    progress.report()
    for node in splits[1:]:
        alphas[node] = min(alphas[node], alphas[parents[node]])
    # Alphas that differ only by rounding are one step.
    step, steps = -np.inf, {}
    for alpha in sorted({alphas[node] for node in splits}):
        steps[alpha] = step = max(alpha, JUST_ABOVE_ZERO) if alpha > step + TIE * impurity else step
    return np.where(tree.left == LEAF, 0.0, [steps.get(alpha, 0.0) for alpha in alphas])
