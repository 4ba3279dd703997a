"""Where the two algorithms of `textbook_pruning` stand in each frame, and what their variables hold there."""

from collections.abc import Sequence

from dtviz.engine import PruningStep, Tree
from dtviz.evaluation import textbook_pruning
from dtviz.evaluation.reduced_error import ReducedErrorStep
from dtviz.story.alphas import branch_name, step_text
from dtviz.story.conditions import Wording
from dtviz.story.listing import listing
from dtviz.story.parts import CodeHighlight, Listing
from dtviz.text import Translator
from dtviz.topics.prune.captions import error_text

WEAKEST_LINES = {"weakest": "weakest = ", "end": "return path"}
REDUCED_LINES = {
    "descend": "reduce(tree, child, V_c)",
    "cut": "return cut(tree, {t.id})",
    "keep": "with the branch",
}


def weakest_listing(translate: Translator) -> Listing:
    return listing(textbook_pruning.weakest_link, WEAKEST_LINES, "weakest_code", translate)


def reduced_listing(translate: Translator) -> Listing:
    return listing(textbook_pruning.reduce, REDUCED_LINES, "reduced_code", translate)


def step_highlight(tree: Tree, path: Sequence[PruningStep], position: int, wording: Wording) -> CodeHighlight:
    """The line that finds the link which the tree has highlighted."""
    translate = wording.translate

    def turn(at: int) -> dict[str, str]:
        names = [branch_name(tree.node(top), wording) for top in path[at].cut]
        return {"alpha": step_text(path, at, translate), "weakest": translate.some(names, 3)}

    size = {"tree": translate("units.leaves", count=path[position].leaves)}
    if position + 1 == len(path):
        return {"lines": ["end"], "values": size | {"path": translate("weakest_code.trees", count=len(path))}}
    found: CodeHighlight = {"lines": ["weakest"], "values": size | turn(position + 1)}
    return {**found, "note": translate("weakest_code.last", **turn(position))} if position else found


def start_highlight(tree: Tree, rows: int, wording: Wording) -> CodeHighlight:
    root, values = tree.nodes[0], {"V": wording.translate("units.rows", count=rows)}
    if root.split is None:
        return {"lines": [], "values": values}
    return {"lines": ["descend"], "values": {"t": branch_name(root, wording)} | values}


def verdict_highlight(tree: Tree, verdict: ReducedErrorStep, wording: Wording) -> CodeHighlight:
    translate = wording.translate
    values = {
        "t": branch_name(tree.node(verdict.node), wording),
        "V": translate("units.rows", count=verdict.rows),
        "as_branch": error_text(tree, verdict.as_branch, translate),
        "as_leaf": error_text(tree, verdict.as_leaf, translate),
    }
    return {"lines": ["cut" if verdict.cut else "keep"], "values": values}
