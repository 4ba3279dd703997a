"""The storyboard of a tree being built by hand: one frame, with the splits on offer at each open leaf."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypedDict

import numpy as np

from dtviz.engine import Dataset, Groups, Node, Split, Tree, candidates
from dtviz.evaluation.greedy import looking_ahead
from dtviz.evaluation.metrics import beats
from dtviz.session.moves import Move
from dtviz.story import Caption, Narrator, Remark, tree_picture
from dtviz.story.board import BoardWriter, caption_fields, top_of
from dtviz.story.parts import Board, Decision, Frame, Titled
from dtviz.story.scores import both_scores
from dtviz.story.search import Budget, decision_fields
from dtviz.text import DtvizError, Translator
from dtviz.topics.build.challenge import Challenge
from dtviz.topics.build.moves import hints


class Offer(TypedDict):
    feature: int
    kind: str
    groups: Groups


class OpenLeaf(Decision):
    moves: list[Offer]
    names: list[list[str]]
    hints: list[str]
    hinted: list[int | None]


class Greedy(Titled):
    scores: str


class BuildBoard(Board):
    frames: list[Frame]
    open: dict[int, OpenLeaf]
    moved: int | None
    scores: str
    greedy: Greedy
    can: Sequence[str]


def build_board(
    tree: Tree,
    greedy: Tree,
    test: Dataset | None,
    open_leaves: Sequence[Node],
    caption: Caption,
    trial: Move | None,
    translate: Translator,
    *,
    moved: Node | None,
    can: Sequence[str],
    challenge: Challenge | None = None,
) -> BuildBoard:
    """`trial` is a grouping of categories that the student is trying at one of the open leaves."""
    writer, budget = BoardWriter(top_of(tree), translate), Budget.of(tree)
    remarks = [] if open_leaves else [Remark(translate("build.done"))]
    if challenge:
        remarks = [Remark(challenge.standing(tree, translate, done=not open_leaves))]
    elif beats(tree, greedy):
        remarks = [Remark(translate("build.beaten"))]
    if not open_leaves and tree.leaves == 1 and tree.nodes[0].stop != "manual":
        remarks.append(Remark(Narrator(tree, tree.nodes[0], writer.wording).leaf().detail))
    drawn = {node.id for node in writer.tree.nodes}
    leaves = [node for node in open_leaves if node.id in drawn]
    return {
        **writer.common("build", "build"),
        "frames": [caption_fields(replace(caption, remarks=(*remarks, *caption.remarks)))],
        "open": {node.id: _open_leaf(writer, node, budget, trial, bool(challenge)) for node in leaves},
        "moved": moved.id if moved else None,
        "can": can,
        "scores": both_scores(tree, test, translate),
        "greedy": {
            "tree": tree_picture(top_of(greedy), writer.wording),
            "title": translate("build.greedy", count=len(greedy.nodes) - greedy.leaves),
            "scores": both_scores(greedy, test, translate),
        },
    }


def _open_leaf(
    writer: BoardWriter, node: Node, budget: Budget, trial: Move | None, challenge: bool
) -> OpenLeaf:
    tree, wording = writer.tree, writer.wording
    tried = trial[1] if trial and trial[0] == tree.path(node.id) else None
    offered = [split for rival in node.rivals[: budget.rivals] for split in _offers(tree, node, rival, tried)]
    best: Split | None = node.rivals[0]
    with suppress(DtvizError):
        best = looking_ahead(tree, node) if challenge else best
    place = next((at for at, split in enumerate(offered) if best and split.feature == best.feature), None)
    if best and best != node.rivals[0] and best.kind != "groups":
        # A curve has only some thresholds, each with one side for blanks. It always has the split that it is drawn for.
        alike = (at for at, one in enumerate(offered) if (one.feature, one.kind) == (best.feature, best.kind))
        place = next(alike, len(offered))
        offered[place : place + 1] = [tree.scored(node.id, best)]
    return {
        **decision_fields(writer, node, budget, offered),
        "moves": [{"feature": s.feature, "kind": s.kind, "groups": s.groups} for s in offered],
        "names": [[wording.category(s.feature, c) for group in s.groups for c in group] for s in offered],
        "hints": hints(node, best, wording, last=node.depth + 1 == tree.options.max_depth),
        "hinted": [place if best == node.rivals[0] else None, place],
    }


def _offers(tree: Tree, node: Node, rival: Split, tried: Split | None) -> list[Split]:
    """What a feature starts as. A grouping starts plain, so that the best one is left for the student to find."""
    if rival.kind == "missing":
        found = candidates(tree, node.id, rival.feature)
        thresholds = np.flatnonzero(~np.isnan(found.threshold))
        return [rival, *(found.split(thresholds[at]) for at in np.argsort(-found.gain[thresholds])[:1])]
    if rival.kind == "threshold":
        return [rival]
    present = sorted((c for group in rival.groups for c in group), key=lambda c: np.inf if c is None else c)
    groups: Groups = tuple((category,) for category in present)
    asked = tried.groups if tried and tried.feature == rival.feature else ()
    if len(asked) > 1 and all(asked) and Counter(c for group in asked for c in group) == Counter(present):
        groups = asked
    elif tree.options.categorical == "binary":
        groups = (groups[0], tuple(present[1:]))
    return [tree.scored(node.id, Split(rival.feature, "groups", groups=groups))]
