"""The storyboard of a tree's growth: three frames for a split, one for a leaf, and one to sum up."""

from collections.abc import Iterator
from typing import TypedDict

from dtviz.engine import Node, Tree
from dtviz.evaluation.importances import importances
from dtviz.story.board import BoardWriter, caption_fields
from dtviz.story.narration import Narrator
from dtviz.story.parts import Board, Decision, Formulas, Frame
from dtviz.story.search import Budget, decision_fields
from dtviz.text import Words
from dtviz.topics.grow.summary import sum_up


class GrowFrame(Frame):
    node: int | None
    phase: str


class Ending(TypedDict):
    working: Formulas
    facts: list[tuple[str, str]]
    importances: list[tuple[int, str, float]]
    cut: list[int]


class GrowBoard(Board):
    frames: list[GrowFrame]
    decisions: dict[int, Decision]
    endings: dict[str, Ending]


def grow_board(tree: Tree, say: Words, pruned: Tree | None = None) -> GrowBoard:
    """If `pruned` is smaller than the tree, one more frame shows it."""
    writer, budget = BoardWriter(tree, say), Budget.of(tree)
    frames = [frame for node_id in tree.steps for frame in _frames(writer, tree.node(node_id))]
    endings: dict[str, Ending] = {}
    for phase, shown in {
        "end": tree,
        **({"pruned": pruned} if pruned and pruned.leaves < tree.leaves else {}),
    }.items():
        caption, working, facts = sum_up(shown, writer.wording, phase)
        frames.append({"node": None, "phase": phase, **caption_fields(caption)})
        endings[phase] = {
            "working": writer.formulas.working(working),
            "facts": facts,
            "importances": [
                (found.feature, say.percent(found.share), found.share) for found in importances(shown)
            ],
            "cut": [node.id for node in shown.nodes if tree.node(node.id).split and not node.split],
        }
    decisions = {node.id: decision_fields(writer, node, budget) for node in tree.nodes}
    return {**writer.common("grow", "grow"), "frames": frames, "decisions": decisions, "endings": endings}


def _frames(writer: BoardWriter, node: Node) -> Iterator[GrowFrame]:
    narrator = Narrator(writer.tree, node, writer.wording)
    if node.split is None:
        captions = {"leaf": narrator.leaf()}
    else:
        captions = {"look": narrator.look(), "search": narrator.search(), "split": narrator.split()}
    for phase, caption in captions.items():
        yield {"node": node.id, "phase": phase, **caption_fields(caption)}
