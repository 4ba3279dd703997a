"""Where the two algorithms of `textbook_pruning` stand in each frame, and what their variables hold there."""

from collections.abc import Sequence

from dtviz.engine import PruningStep, Tree
from dtviz.evaluation import textbook_pruning
from dtviz.evaluation.reduced_error import Verdict
from dtviz.story.alphas import branch_name, step_text
from dtviz.story.conditions import Wording
from dtviz.story.listing import listing
from dtviz.story.parts import Listing, Lit
from dtviz.text import Words
from dtviz.topics.prune.captions import error_text

WEAKEST_LINES = {"weakest": "weakest = ", "cut": "tree = cut(tree, weakest)", "end": "return path"}
REDUCED_LINES = {
    "descend": "reduce(tree, child, V_c)",
    "cut": "return cut(tree, {t.id})",
    "keep": "with the branch",
}


def weakest_listing(say: Words) -> Listing:
    return listing(textbook_pruning.weakest_link, WEAKEST_LINES, "weakest_code", say)


def reduced_listing(say: Words) -> Listing:
    return listing(textbook_pruning.reduce, REDUCED_LINES, "reduced_code", say)


def step_lit(tree: Tree, path: Sequence[PruningStep], position: int, wording: Wording) -> Lit:
    """The whole tree has just found its weakest link. Every later one has just lost it."""
    say = wording.say

    def turn(at: int) -> dict[str, str]:
        names = [branch_name(tree.node(top), wording) for top in path[at].cut]
        return {"alpha": step_text(path, at, say), "weakest": say.some(names, 3)}

    size = {"tree": say("units.leaves", count=path[position].leaves)}
    if position + 1 == len(path):
        return {"lines": ["end"], "values": size | {"path": say("weakest_code.trees", count=len(path))}}
    if position == 0:
        return {"lines": ["weakest"], "values": size | turn(1)}
    note = say("weakest_code.next", **turn(position + 1))
    return {"lines": ["cut"], "values": size | turn(position), "note": note}


def start_lit(tree: Tree, rows: int, wording: Wording) -> Lit:
    root, values = tree.nodes[0], {"V": wording.say("units.rows", count=rows)}
    if root.split is None:
        return {"lines": [], "values": values}
    return {"lines": ["descend"], "values": {"t": branch_name(root, wording)} | values}


def verdict_lit(tree: Tree, verdict: Verdict, wording: Wording) -> Lit:
    say = wording.say
    values = {
        "t": branch_name(tree.node(verdict.node), wording),
        "V": say("units.rows", count=verdict.rows),
        "as_branch": error_text(tree, verdict.as_branch, say),
        "as_leaf": error_text(tree, verdict.as_leaf, say),
    }
    return {"lines": ["cut" if verdict.cut else "keep"], "values": values}
