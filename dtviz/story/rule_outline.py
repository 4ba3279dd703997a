"""A tree of rules as nested lists, which drawings.css sets out as a tree."""

from collections.abc import Container

from markupsafe import Markup

from dtviz.evaluation.rule_tree import RuleNode, RuleTree
from dtviz.story.markup import tag
from dtviz.story.theme import class_style, value_colour
from dtviz.text import shorten
from dtviz.text.numbers import read_number


def answer_colours(tree: RuleTree) -> dict[str, str]:
    """A colour for each class. Answers that are all numbers, and not just a few codes, go along a ramp."""
    answers = sorted({leaf.text for leaf in tree.leaves})
    numbers = [number for number in map(read_number, answers) if number is not None]
    if len(numbers) < len(answers) or {*numbers} <= {-1, 0, 1, 2} or len({*numbers}) < 2:
        return {answer: class_style(at).colour for at, answer in enumerate(answers)}
    low, high = min(numbers), max(numbers)
    return {one: value_colour(number, low, high) for one, number in zip(answers, numbers, strict=True)}


def rule_outline(tree: RuleTree, way: Container[RuleNode] = ()) -> Markup:
    colours = answer_colours(tree)

    def item(node: RuleNode, answer: str) -> Markup:
        look = (
            None
            if node.branches
            else f"border-color: {colours[node.text]}; background: {colours[node.text]}33"
        )
        title = tag(
            "strong", shorten(node.text, 24), "?" if node.branches and not node.text.endswith("?") else ""
        )
        parts = [tag("em", shorten(answer, 28), " ")] if answer else []
        parts.append(tag("div", title, classes="small-node", style=look))
        if node.branches:
            parts.append(tag("ul", *(item(branch.child, branch.text) for branch in node.branches)))
        return tag("li", *parts, classes="taken" if node in way else "")

    return tag("div", tag("ul", item(tree.root, "")), classes="small-tree rule-tree", tabindex=0)
