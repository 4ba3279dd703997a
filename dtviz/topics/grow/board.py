"""The storyboard of a tree's growth: three frames for a split, one for a leaf, and one to sum up.

The frames of the detailed pace travel beside these, so that the player can change pace by itself.
"""

from collections.abc import Iterator
from typing import TypedDict

from dtviz import progress
from dtviz.engine import Node, Tree
from dtviz.evaluation.importances import importances
from dtviz.story import Narrator, tree_picture
from dtviz.story.blanks import blank_working
from dtviz.story.board import BoardWriter, caption_fields
from dtviz.story.listing import call_names
from dtviz.story.parts import Board, Decision, Formulas, Listing, TreePicture
from dtviz.story.search import Budget, decision_fields
from dtviz.text import Translator
from dtviz.topics.grow.detailed import Detail, DetailedSearch, GrowFrame
from dtviz.topics.grow.highlight import Call, grow_listing
from dtviz.topics.grow.summary import sum_up


class Ending(TypedDict):
    working: Formulas
    facts: list[tuple[str, str]]
    importances: list[tuple[int, str, float]]
    cut: list[int]


class GrowBoard(Board):
    frames: list[GrowFrame]
    decisions: dict[int, Decision]
    endings: dict[str, Ending]
    details: dict[int, Detail]
    blankWorking: list[Formulas]
    kept: TreePicture | None
    listing: Listing
    calls: dict[int, str]
    queued: str


def grow_board(tree: Tree, translate: Translator, pruned: Tree | None = None) -> GrowBoard:
    """The storyboard of a tree's growth. If `pruned` is smaller than the tree, one more frame shows it."""
    writer, budget = BoardWriter(tree, translate), Budget.of(tree)
    frames = [frame for node_id in tree.steps for frame in _frames(writer, tree.node(node_id))]
    endings: dict[str, Ending] = {}
    smaller = {"pruned": pruned} if pruned and pruned.leaves < tree.leaves else {}
    for phase, final in {"end": tree, **smaller}.items():
        caption, working, facts = sum_up(
            final, writer.wording, "grown" if smaller and final is tree else phase
        )
        highlight = Call(tree, tree.nodes[0], writer.wording).end()
        frames.append({"node": None, "phase": phase, "highlight": highlight, **caption_fields(caption)})
        shares = [(one.feature, translate.percent(one.share), one.share) for one in importances(final)]
        tops = [node.id for node in final.nodes if tree.node(node.id).split and not node.split]
        formulas = writer.formulas.working(working)
        endings[phase] = {"working": formulas, "facts": facts, "importances": shares, "cut": tops}
    decisions = {node.id: decision_fields(writer, node, budget) for node in progress.each(tree.nodes)}
    details = {
        node.id: DetailedSearch(writer, node, budget, search).detail()
        for node in tree.nodes
        if node.split and (search := decisions[node.id]["search"])
    }
    order, kept = tree.options.order, smaller.get("pruned") if tree.options.algorithm.pruning else None
    return {
        **writer.common("grow", "grow"),
        "frames": frames,
        "decisions": decisions,
        "endings": endings,
        "details": details,
        "blankWorking": blank_working(tree.options, writer.formulas, translate),
        "kept": tree_picture(kept, writer.wording) if kept else None,
        "listing": grow_listing(tree.options, translate),
        "calls": call_names(tree, writer.wording),
        "queued": "" if order == "depth" else translate(f"grow_code.{order}"),
    }


def _frames(writer: BoardWriter, node: Node) -> Iterator[GrowFrame]:
    narrator, call = Narrator(writer.tree, node, writer.wording), Call(writer.tree, node, writer.wording)
    if node.split is None:
        captions = {"leaf": (narrator.leaf(), call.leaf())}
    else:
        captions = {
            "look": (narrator.look(), call.look()),
            "search": (narrator.search(), call.search()),
            "split": (narrator.split(), call.split()),
        }
    for phase, (caption, highlight) in captions.items():
        yield {"node": node.id, "phase": phase, "highlight": highlight, **caption_fields(caption)}
