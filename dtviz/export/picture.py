"""A tree as DOT, for Graphviz."""

import re
from collections.abc import Container

import graphviz
from markupsafe import Markup, escape

from dtviz import progress
from dtviz.engine import Node, Tree
from dtviz.export.sheet import ACCENT
from dtviz.story import Scale, Wording, class_style, measure_name, node_colour, tag
from dtviz.text import Translator, short

FONT = "DejaVu Sans,Arial,sans-serif"
BAR_WIDTH = 130
NAME_WIDTH = 48
# In inches. A wider picture is scaled down, since PNG and PDF readers refuse larger pages.
LARGEST = "150,150"
NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def tree_dot(
    tree: Tree, translate: Translator, waiting: Container[int] = (), path: Container[int] = ()
) -> str:
    """The branches to the nodes on a row's `path` stand out."""
    wording = Wording(tree.data, translate, NAME_WIDTH)
    graph = graphviz.Digraph(
        "tree",
        graph_attr={"ordering": "out", "fontname": FONT, "size": LARGEST, "pad": "0.2"},
        node_attr={"shape": "box", "fontname": FONT, "fontsize": "12", "color": "#8792A3"},
        edge_attr={"fontname": FONT, "fontsize": "12", "color": "#B7BEC8", "arrowhead": "none"},
    )
    graph.attr(label=f"<{_legend(tree, wording)}>")
    for node in progress.each(tree.nodes):
        waits = node.id in waiting
        title = wording.asked(node.split.feature) if node.split else wording.answer(node)
        box = _box(tree, node, translate("player.waiting") if waits else title, wording)
        style = "rounded,dashed" if waits else "rounded,filled"
        fill = "white" if node.split else f"{node_colour(tree, node)}26"
        graph.node(str(node.id), f"<{box}>", style=style, fillcolor=fill)
        if node.split:
            answers = wording.answers_at(tree, node, node.split)
            for child, answer in zip(node.children, answers, strict=True):
                width = max(1, 8 * tree.node(child).weight / tree.data.weight)
                look = {"penwidth": f"{width:.1f}", "color": ACCENT if child in path else None}
                graph.edge(str(node.id), str(child), f"<  {_text(answer)}  >", **look)
    return str(graph.source)


def _text(text: str) -> str:
    """Graphviz reads a backslash as an escape even in an HTML label."""
    return escape(NOT_IN_XML.sub(" ", text).replace("\\", "\\\\") or " ")


def _marked(position: int, text: str) -> Markup:
    style = class_style(position)
    return tag("FONT", style.glyph, COLOR=style.colour) + "\u00a0" + _text(text)


def _legend(tree: Tree, wording: Wording) -> str:
    names = [_marked(at, wording.label(label)) for at, label in enumerate(tree.data.classes or ())]
    lines = [Markup("\u2003").join(names[first : first + 6]) for first in range(0, len(names), 6)]
    target = _text(wording.translate("bar.target", name=wording.label(tree.data.target_name)))
    return Markup("<BR/>").join([" ", target, *lines])


def _box(tree: Tree, node: Node, title: str, wording: Wording) -> str:
    translate, rows = wording.translate, list[str]([tag("B", _text(title))])
    if isinstance(node.value, tuple):
        present = [(at, count) for at, count in enumerate(node.value) if count]
        widths = {at: max(1, int(BAR_WIDTH * count // node.weight)) for at, count in present}
        cells = (tag("TD", WIDTH=widths[at], HEIGHT=9, BGCOLOR=class_style(at).colour) for at in widths)
        bar = tag("TABLE", tag("TR", *cells), BORDER=0, CELLSPACING=0, CELLPADDING=0)
        counts = Markup("\u2002").join(_marked(at, translate.weight(count)) for at, count in present)
        rows += [bar, counts] if present else [_text(translate("units.rows", count=0))]
    else:
        rows.append(_text(translate("node.mean", count=short(node.size), mean=wording.answer(node))))
    rows.append(_text(f"{measure_name(tree, translate)} {Scale.of(tree, node, translate).impurity(node)}"))
    return tag("TABLE", *(tag("TR", tag("TD", row)) for row in rows), BORDER=0, CELLSPACING=0)
