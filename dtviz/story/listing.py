"""An algorithm to show with its current line highlighted: as pseudocode, and as the source of a function."""

import inspect
from collections.abc import Callable, Mapping
from pathlib import Path

from dtviz.engine import Tree
from dtviz.paths import PACKAGE
from dtviz.story.conditions import Wording
from dtviz.story.parts import Code, Listing
from dtviz.text import Translator


def listing(
    function: Callable[..., object], lines: Mapping[str, str], key: str, translate: Translator
) -> Listing:
    """A function as pseudocode and as source. `lines` names some of its lines, each by words that only it has.

    The catalogue's `[KEY.lines]` holds the pseudocode under the same names, and `[KEY.names]` what that calls
    the function and its variables.
    """
    source = inspect.getsource(function).splitlines()
    source = [line for line in source if not line.lstrip().startswith('"""')]
    pseudocode = translate.section(f"{key}.lines")
    order = {name: list(pseudocode).index(name) for name in lines}
    words = Code(lines=[*pseudocode.values()], places=order, names=translate.section(f"{key}.names"))
    places = {name: _only_line(source, text) for name, text in lines.items()}
    python: Code = {"lines": source, "places": places, "names": None}
    file = Path(inspect.getfile(function)).resolve().relative_to(PACKAGE.resolve()).as_posix()
    return {"function": function.__name__, "file": file, "pseudocode": words, "python": python}


def _only_line(source: list[str], text: str) -> int:
    (place,) = (at for at, line in enumerate(source) if text in line)
    return place


def call_names(tree: Tree, wording: Wording) -> dict[int, str]:
    """What tells one node's call from the others: the condition that leads to it."""
    root = wording.translate("text.root")
    return {node.id: root if node.parent is None else wording.way_to(tree, node) for node in tree.nodes}
