"""Where Graphviz puts each node. The tree is laid out once, whole, so nodes never move as it is revealed."""

import io
import os
import sys
import threading
from contextlib import nullcontext, redirect_stderr
from functools import cache
from pathlib import Path

import graphviz
import pygraphviz

from dtviz.engine import Tree

POINTS_PER_INCH = 72
NODE_GAP = 14
LEVEL_GAP = 50
STANDARD_ERROR = 2

# Graphviz aborts the whole process if two threads are inside it at once.
_GRAPHVIZ = threading.Lock()


def render(dot: str, file_format: str, *, lettered: bool = True) -> bytes:
    """Lay out a DOT graph with the Graphviz inside pygraphviz, and draw it in one of its formats."""
    with _GRAPHVIZ:
        if lettered and sys.platform == "linux":
            _load_fonts()
        return _draw(dot, file_format)


def _draw(dot: str, file_format: str) -> bytes:
    graph = pygraphviz.AGraph(string=dot)
    try:
        # It warns on standard error of any graph with over 1,000 nodes.
        with redirect_stderr(io.StringIO()) if graph.number_of_nodes() > 1000 else nullcontext():
            return bytes(graph.draw(format=file_format, prog="dot"))
    finally:
        graph.close()


@cache
def _load_fonts() -> None:
    """pygraphviz's own Fontconfig is old. As it starts, it complains on standard error of newer systems' settings."""
    kept = os.dup(STANDARD_ERROR)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), STANDARD_ERROR)
        _draw("digraph { a }", "png")
    finally:
        os.dup2(kept, STANDARD_ERROR)
        os.close(kept)


def positions(tree: Tree, width: int, height: int) -> dict[int, tuple[int, int]]:
    """The centre of each node's box, in pixels, with the root at y = 0 and children in their order."""
    graph = graphviz.Digraph(
        graph_attr={"ordering": "out", "splines": "false", "nodesep": f"{NODE_GAP / POINTS_PER_INCH:.4f}"},
        node_attr={
            "shape": "box",
            "fixedsize": "true",
            "label": "",
            "width": f"{width / POINTS_PER_INCH:.4f}",
        },
    )
    for node in tree.nodes:
        graph.node(str(node.id))
        graph.edges((str(node.id), str(child)) for child in node.children)
    lines = (line.split() for line in render(graph.source, "plain", lettered=False).decode().splitlines())
    across = {int(line[1]): float(line[2]) * POINTS_PER_INCH for line in lines if line[0] == "node"}
    return {node.id: (round(across[node.id]), node.depth * (height + LEVEL_GAP)) for node in tree.nodes}
