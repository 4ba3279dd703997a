"""The tree as the player draws it: each node's place, its text, and the stream that leads to it."""

from dtviz.engine import Dataset, Ints, Node, Summary, Tree
from dtviz.engine.criteria import SecondOrder
from dtviz.evaluation.describe import quartiles
from dtviz.story.conditions import Wording, blanks, path_name
from dtviz.story.layout import positions
from dtviz.story.parts import Box, Mixture, TreePicture
from dtviz.story.scale import Scale, measure_name
from dtviz.story.sketch import sketch
from dtviz.story.theme import class_style, value_colour
from dtviz.story.working.second_order import SecondOrderWorking
from dtviz.text import short


def tree_picture(tree: Tree, wording: Wording) -> TreePicture:
    whole = Wording(tree.data, wording.translate, width=None, all_names=True)
    nodes = {node.id: _box(tree, node, whole) for node in tree.nodes}
    for node in tree.nodes:
        if node.split is not None:
            for child, answer in zip(node.children, whole.answers_at(tree, node, node.split), strict=True):
                nodes[child]["answer"] = answer
    for node_id, x in positions(tree).items():
        nodes[node_id]["x"] = x
    return {"nodes": list(nodes.values())}


def mixture(summary: Summary, data: Dataset, rows: Ints) -> Mixture:
    """What a bar shows: class counts, or the lowest value, lower quartile, mean, upper quartile and highest."""
    if isinstance(summary.value, tuple):
        return {"counts": [*map(short, summary.value)]}
    weights = None if data.weights is None else data.weights[rows]
    low, first, third, high = quartiles(data.target[rows], weights)
    return {"spread": [low, first, summary.value, third, high]}


def node_colour(tree: Tree, node: Node, span: tuple[float, float] | None = None) -> str:
    """The colour of the class, or of the value, that a node predicts. The colours run over `span`, or the targets."""
    if tree.data.classes is not None:
        return class_style(int(node.prediction)).colour
    return value_colour(node.prediction, *(span or tree.data.target_range))


def _box(tree: Tree, node: Node, wording: Wording) -> Box:
    translate, data, split = wording.translate, tree.data, node.split
    impurity = Scale.of(tree, node, translate).impurity(node)
    box: Box = {
        "id": node.id,
        "parent": node.parent,
        "children": node.children,
        "path": path_name(tree.path(node.id)),
        "summary": "",
        "answer": "",
        "x": 0,
        "depth": node.depth,
        "size": translate("units.rows", count=short(node.size)),
        "condition": "",
        "sketch": sketch(tree, node, wording),
        "impurity": f"{measure_name(tree, translate)} {impurity}",
        "question": wording.asked(split.feature) if split else "",
        "prediction": wording.answer(node),
        "colour": node_colour(tree, node),
        "predicts": int(node.prediction) if data.classes else 0,
        "share": round(node.weight / data.weight, 4),
        "split": None,
        **mixture(node, data, node.rows),
    }
    if split:
        box["condition"] = wording.without_edges(split, missing=blanks(tree, node, split.feature) > 0)
        box["split"] = {"feature": split.feature, "threshold": split.threshold, "groups": split.groups}
    if data.classes is None:
        box["summary"] = translate("node.mean", count=short(node.size), mean=wording.answer(node))
        box["impurity"] = translate("node.spread", total=impurity, mean=translate.rounded(node.impurity, 3))
    if isinstance(tree.options.criterion, SecondOrder):
        box["impurity"] = SecondOrderWorking(tree, node, wording).sums_text()
    return box
