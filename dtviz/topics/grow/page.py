"""The Grow page."""

from functools import partial
from typing import Any

import streamlit as st

from dtviz.app.choices import with_choice, without_branch
from dtviz.app.frame import workbench
from dtviz.app.links import wrong_in_link
from dtviz.app.page import tell
from dtviz.app.player import show_player
from dtviz.app.study import GROWTH, Study
from dtviz.app.visit import Visit
from dtviz.engine import Tree
from dtviz.story.board import MAX_NODES, depth_that_fits, to_replay
from dtviz.story.conditions import Wording, read_path
from dtviz.story.narration import Narrator
from dtviz.topics.grow.board import grow_board
from dtviz.topics.grow.parameters import Parameters

PHASES = ("look", "search", "split", "end", "pruned")


def show() -> None:
    with workbench() as (work, status):
        visit, grown = work.visit, work.whole
        tree = to_replay(grown.tree, work.tree)
        check_linked_frame(visit, tree)
        if len(tree.nodes) > MAX_NODES:
            return offer_smaller_tree(visit, grown.tree)
        if tree is not grown.tree:
            status.add("grow.only_kept", count=grown.tree.leaves)
        status.has_player = True
        return show_player(
            visit,
            ("grow", work.study.data, work.target),
            partial(grow_board, tree, work.translate, work.tree),
            variant=(grown.key, work.tree.leaves < grown.tree.leaves and work.key),
            handlers={"choose": partial(take_offer, visit, tree), "pace": partial(keep_pace, visit)},
            start={"pace": visit[Parameters.pace]},
            actions=["share", "export"],
            link=True,
            fill=True,
        )


def keep_pace(visit: Visit, message: dict[str, Any]) -> None:
    """The player has changed pace by itself. The next tree, and links, are to have the same."""
    if message.get("pace") in Parameters.pace.options:
        visit.change(Parameters.pace, message["pace"])


def take_offer(visit: Visit, tree: Tree, message: dict[str, Any]) -> None:
    """Take the other split of a tie, or go back to the greedy one."""
    path = read_path(message["path"])
    node = tree.at(path)
    if node is None or node.split is None:
        return
    remarks = Narrator(tree, node, Wording(tree.data, visit.translate)).split().remarks
    offers = [split for remark in remarks for _, split in remark.offers]
    if message["offer"] < len(offers):
        split = offers[message["offer"]]
        if visit.study.use_built:
            above = [(path[:depth], on.split) for depth in range(len(path)) if (on := tree.at(path[:depth]))]
            moves = dict([*without_branch(visit.study.built, path), *above, (path, split or node.rivals[0])])
            visit.change(Study.built, tuple(moves.items()))
        elif split is None or split == node.rivals[0]:
            visit.change(Study.choices, without_branch(visit.study.choices, path))
        else:
            visit.change(Study.choices, with_choice(visit.study.choices, path, split))


def check_linked_frame(visit: Visit, tree: Tree) -> None:
    """On arrival, say so if the link names a frame that this tree does not have."""
    if not visit.arriving:
        return
    name, phase = st.query_params.get("node") or "root", st.query_params.get("phase") or PHASES[0]
    try:
        found = tree.at(read_path(name))
    except ValueError:
        found = None
    if found is None:
        visit.notices.append(wrong_in_link("node", name))
    if phase not in PHASES:
        visit.notices.append(wrong_in_link("phase", phase))


def offer_smaller_tree(visit: Visit, tree: Tree) -> None:
    """For a tree that is too big for the player."""
    translate, depth = visit.translate, depth_that_fits(tree)
    tell(translate("grow.too_big", count=len(tree.nodes), most=MAX_NODES), "warning")
    if depth:
        label, change = translate("grow.to_depth", depth=depth), partial(visit.change, Study.max_depth, depth)
    else:
        label, change = translate("grow.two_groups"), partial(visit.change, GROWTH["categorical"], "binary")
    st.button(label, type="primary", on_click=change)
