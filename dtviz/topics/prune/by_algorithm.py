"""The storyboard of the pruning that an algorithm does by itself."""

from collections.abc import Callable

from dtviz.engine import Tree
from dtviz.evaluation.crossval import Validated
from dtviz.text import Translator
from dtviz.topics.prune.cp_board import cp_board
from dtviz.topics.prune.own import OwnBoard
from dtviz.topics.prune.pessimistic_board import pessimistic_board


def own_pruning_board(
    whole: Tree, validate: Callable[[], Validated | None], translate: Translator
) -> OwnBoard:
    """`validate` gives the result of `validate_cp`, if there is one. Only cp pruning calls it."""
    if whole.options.algorithm.pruning == "cp":
        return cp_board(whole, validate(), translate)
    return pessimistic_board(whole, translate)
