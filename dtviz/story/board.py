"""What every storyboard has: words, classes, the laid-out tree and rows. docs/architecture.md has the parts."""

import numpy as np
import orjson

from dtviz.engine import Tree, cut
from dtviz.story.captions import Caption
from dtviz.story.conditions import SIGNS, Wording
from dtviz.story.mathml import Typesetter
from dtviz.story.parts import Aside, Board, ClassKey, Frame, Titled
from dtviz.story.rows import row_sample
from dtviz.story.scale import measure_name, ranked_by
from dtviz.story.theme import class_style, value_colour
from dtviz.story.tree import tree_picture
from dtviz.text import DtvizError, Translator

# The most nodes that the player draws.
MAX_NODES = 1023
# The most in a tree that stands beside another.
HALF_NODES = 255


class BoardWriter:
    """Gathers one storyboard. The player shows it with the script `topics/TOPIC/SCENE.js`."""

    def __init__(self, tree: Tree, translate: Translator) -> None:
        self.tree, self.translate = tree, translate
        self.wording = Wording(tree.data, translate)
        self.formulas = Typesetter()

    def common(self, topic: str, scene: str) -> Board:
        tree, translate, data = self.tree, self.translate, self.tree.data
        whole = Wording(data, translate, width=None)
        classes: list[ClassKey] = []
        for at, label in enumerate(data.classes or ()):
            colour, symbol, glyph = class_style(at)
            classes.append({"name": whole.label(label), "colour": colour, "symbol": symbol, "glyph": glyph})
        return {
            "topic": topic,
            "scene": scene,
            "language": translate.language,
            "decimal": translate.decimal,
            "group": translate.group,
            "ramp": [value_colour(eighths, 0, 8) for eighths in range(9)],
            "words": translate.section("player")
            | translate.section(tree.options.algorithm.sentence("player"))
            | translate.section(f"{scene}_player"),
            "measure": measure_name(tree, translate),
            "rankedBy": ranked_by(tree, translate),
            "signs": SIGNS[tree.options.algorithm.strict],
            "target": data.target_name,
            "classes": classes or None,
            "tree": tree_picture(tree, self.wording),
            "rows": row_sample(tree, whole),
            "shapes": self.formulas.shapes,
        }


def caption_fields(caption: Caption) -> Frame:
    """A caption as the fields of a frame."""
    remarks = [Aside(text=one.text, offers=[label for label, _ in one.offers]) for one in caption.remarks]
    return Frame(headline=caption.headline, accent=caption.accent, detail=caption.detail, remarks=remarks)


def as_json(value: object) -> bytes:
    """Curves stay NumPy arrays until here: as lists they would cost more than all the rest of a storyboard."""
    options = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS
    return orjson.dumps(value, default=np.ndarray.tolist, option=options)


def depth_that_fits(tree: Tree, max_nodes: int = MAX_NODES) -> int:
    """The deepest level down to which the tree has at most `max_nodes` nodes."""
    depths = sorted(node.depth for node in tree.nodes)
    return depths[-1] if len(depths) <= max_nodes else depths[max_nodes] - 1


def top_of(tree: Tree, max_nodes: int = HALF_NODES) -> Tree:
    """The tree, cut to as many whole levels as fit in `max_nodes` nodes."""
    depth = depth_that_fits(tree, max_nodes)
    return cut(tree, {node.id for node in tree.nodes if node.depth == depth})


def titled(tree: Tree, title: str, translate: Translator) -> Titled:
    """A tree to stand beside another, under a title that says its size."""
    key = "early.titled" if len(tree.nodes) <= HALF_NODES else "early.titled_top"
    picture = tree_picture(top_of(tree), Wording(tree.data, translate))
    return {"title": translate(key, title=title, count=tree.leaves), "tree": picture}


def to_replay(whole: Tree, pruned: Tree) -> Tree:
    """The tree to replay: the whole one, or what its algorithm's pruning keeps if the whole is too big to draw."""
    return pruned if whole.options.algorithm.pruning and len(whole.nodes) > MAX_NODES else whole


def check_size(tree: Tree, message: str = "export.too_big") -> None:
    """Refuse a tree that is too big to draw."""
    if len(tree.nodes) > MAX_NODES:
        raise DtvizError(message, count=len(tree.nodes), most=MAX_NODES, depth=depth_that_fits(tree))
