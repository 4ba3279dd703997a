"""Where Graphviz puts each node. The tree is laid out once, whole, and then stretched to its room."""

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


def positions(tree: Tree) -> dict[int, float]:
    """How far across each node stands, with children in their order. Neighbours are at least 1 apart."""
    graph = graphviz.Digraph(
        graph_attr={"ordering": "out", "splines": "false", "nodesep": "0.25"},
        node_attr={"shape": "box", "fixedsize": "true", "label": "", "width": "0.75"},
    )
    for node in tree.nodes:
        graph.node(str(node.id))
        graph.edges((str(node.id), str(child)) for child in node.children)
    lines = (line.split() for line in render(graph.source, "plain", lettered=False).decode().splitlines())
    return {int(line[1]): round(float(line[2]), 2) for line in lines if line[0] == "node"}
