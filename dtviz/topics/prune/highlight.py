"""Where the two algorithms of `textbook_pruning` stand in each frame, and what their variables hold there."""

from collections.abc import Sequence

from dtviz.engine import Dataset, PruningStep, Tree
from dtviz.evaluation.reduced_error import ReducedErrorStep
from dtviz.story import Wording
from dtviz.story.alphas import branch_name, step_text
from dtviz.story.parts import CodeHighlight
from dtviz.topics.prune.captions import error_text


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


def verdict_highlight(
    tree: Tree, validation: Dataset, verdict: ReducedErrorStep, wording: Wording
) -> CodeHighlight:
    translate = wording.translate
    values = {
        "t": branch_name(tree.node(verdict.node), wording),
        "V": translate("units.rows", count=verdict.rows),
        "as_branch": error_text(validation, verdict.as_branch, translate),
        "as_leaf": error_text(validation, verdict.as_leaf, translate),
    }
    return {"lines": ["cut" if verdict.cut else "keep"], "values": values}
