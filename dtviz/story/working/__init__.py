"""The arithmetic of a node and of a split, in the lesson's notation, for a student to check by hand."""

from dtviz.engine import Node, Tree
from dtviz.engine.criteria import SecondOrder
from dtviz.story.conditions import Wording
from dtviz.story.working.classes import ClassWorking
from dtviz.story.working.second_order import SecondOrderWorking
from dtviz.story.working.values import ValueWorking


def working_for(tree: Tree, node: Node, wording: Wording) -> ClassWorking | ValueWorking | SecondOrderWorking:
    """The writer of one node's arithmetic."""
    if isinstance(tree.options.criterion, SecondOrder):
        return SecondOrderWorking(tree, node, wording)
    return (ValueWorking if tree.data.classes is None else ClassWorking)(tree, node, wording)
