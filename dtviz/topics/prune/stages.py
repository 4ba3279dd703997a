"""The tree as it stands at each step of a way to prune, for Download. Steps count from 1, as in a link."""

from functools import reduce

from dtviz.engine import Dataset, Tree, cut, pessimistic
from dtviz.engine.cp_pruning import cp_path
from dtviz.engine.subtrees import as_subtree
from dtviz.evaluation.chi_squared import chi_squared_tests
from dtviz.evaluation.reduced_error import reduce_errors
from dtviz.story.board import MAX_NODES
from dtviz.topics.prune.pessimistic_board import after_verdict, fits_replay


def reduced_stage(whole: Tree, validation: Dataset, step: int) -> Tree:
    return cut(whole, {one.node for one in reduce_errors(whole, validation)[: step - 1] if one.cut})


def chi_stage(whole: Tree, level: float, step: int) -> Tree:
    return cut(whole, {test.node for test, goes in chi_squared_tests(whole, level)[: step - 1] if goes})


def own_stage(whole: Tree, step: int) -> Tree:
    """A replay that cannot draw the whole tree starts later."""
    if whole.options.algorithm.pruning == "cp":
        path = cp_path(whole, whole.options.cp)[: step + (len(whole.nodes) > MAX_NODES)]
        return cut(whole, {node for one in path for node in one.cut})
    verdicts: list[pessimistic.PessimisticStep] = []
    pruned = pessimistic.prune_tree(whole, verdicts.append)
    if step > len(verdicts) or not fits_replay(whole, verdicts):
        return pruned
    root = reduce(after_verdict, verdicts[: step - 1], as_subtree(whole, whole.nodes[0].id))
    return pessimistic.rescored_tree(root)
