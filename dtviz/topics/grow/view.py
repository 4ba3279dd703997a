"""The Grow page."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from dtviz.engine import Tree
from dtviz.session.built import aside
from dtviz.session.editing import editing
from dtviz.session.elements import Button, Content, Status, Unused, paragraph
from dtviz.session.events import change, move_player
from dtviz.session.moves import with_move, without_branch
from dtviz.session.player import player
from dtviz.session.results import Results
from dtviz.session.state import State, event
from dtviz.session.study import GROWTH, Study
from dtviz.story.board import MAX_NODES, depth_that_fits, to_replay
from dtviz.story.conditions import Wording, read_path
from dtviz.story.narration import Narrator
from dtviz.text import Message
from dtviz.topics.grow.board import grow_board
from dtviz.topics.grow.drawing import empty_plane
from dtviz.topics.grow.parameters import Parameters

LEAVES_STUDY = Parameters.draw


def uses_study(state: State) -> bool:
    return not state[Parameters.draw]


def view(results: Results) -> Iterator[Content]:
    if results[Parameters.draw]:
        yield empty_plane(results.state)
        return
    translate, whole, finished = results.translate, results.whole, results.tree
    tree = to_replay(whole.tree, finished)
    if not _has_node(tree, results[Parameters.node] or "root"):
        yield Unused(Parameters.node)
    if len(tree.nodes) > MAX_NODES:
        yield paragraph(translate("grow.too_big", count=len(whole.tree.nodes), most=MAX_NODES), "warning")
        if depth := depth_that_fits(whole.tree):
            yield Button(translate("grow.to_depth", depth=depth), change(Study.max_depth, depth), "primary")
        else:
            yield Button(translate("grow.two_groups"), change(GROWTH["categorical"], "binary"), "primary")
        return
    if tree is not whole.tree:
        yield Status(translate("grow.only_kept", count=whole.tree.leaves))
    yield player(
        results.state,
        ("grow", results.study.data, results.target),
        partial(grow_board, tree, translate, finished),
        (whole.key, finished.leaves < whole.tree.leaves and results.key),
        {
            "choose": partial(take_offer, results),
            "pace": move_player,
            "draw": lambda _: change(Parameters.draw, True),
        },
        start={"pace": results[Parameters.pace]},
        edit=editing(results),
        guessed=(whole.key, False) if tree is whole.tree else None,
    )


def _has_node(tree: Tree, name: str) -> bool:
    with suppress(ValueError):
        return tree.at(read_path(name)) is not None
    return False


@event
def take_offer(state: State, shown: Results, message: Mapping[str, Any]) -> State:
    """Take the other split of a tie, or go back to the greedy one."""
    path, study, tree = read_path(message["path"]), state.study, to_replay(shown.whole.tree, shown.tree)
    if (node := tree.at(path)) is None or node.split is None:
        return state
    remarks = Narrator(tree, node, Wording(tree.data, state.translate)).split().remarks
    offers = [split for remark in remarks for _, split in remark.offers]
    if message["offer"] >= len(offers):
        return state
    split = offers[message["offer"]] or node.rivals[0]
    if study.use_built:
        above = [(path[:depth], on.split) for depth in range(len(path)) if (on := tree.at(path[:depth]))]
        moves = dict([*without_branch(study.built, path), *above, (path, split)])
        is_kept = Study.from_query(aside("built", shown)).built == study.built
        state = state.changed(Study.built, tuple(moves.items()))
        lost = is_kept and dict(study.built).keys() - moves.keys()
        return state.with_notice(Message("grow.moves_gone")) if lost else state
    greedy = split == node.rivals[0]
    return state.changed(
        Study.choices,
        without_branch(study.choices, path) if greedy else with_move(study.choices, path, split),
    )
