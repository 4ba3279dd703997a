"""The Build page."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from dtviz.engine import Node, Split, Tree
from dtviz.evaluation.greedy import first_splits
from dtviz.export.snapshot import Snapshot
from dtviz.registry import TOPICS
from dtviz.session.elements import Button, Content, Subject, paragraph
from dtviz.session.events import change, change_all, go_on
from dtviz.session.moves import Move, Moves
from dtviz.session.player import player
from dtviz.session.results import Results, grow
from dtviz.session.rows import CHALLENGE
from dtviz.session.settings import Setting
from dtviz.session.state import Event, State
from dtviz.session.study import Study
from dtviz.story.captions import Caption, Remark
from dtviz.story.conditions import Wording, read_path
from dtviz.story.parts import Board
from dtviz.text import DtvizError, Message
from dtviz.topics.build.board import build_board
from dtviz.topics.build.challenge import Challenge, end_challenge, start_challenge
from dtviz.topics.build.kept import before_a_move, noted, offer_own
from dtviz.topics.build.moves import verdict
from dtviz.topics.build.parameters import Parameters


class Building:
    """No link holds this."""

    # What Redo leads to: the key of the rows, the longest line of moves on them, and whether the algorithm finished it.
    history = Setting[tuple[Hashable, Moves, bool]]("columns", (None, (), False))
    # The moves that Start over has just cleared, and whether their tree was finished. Undo brings them back.
    cleared = Setting[tuple[Moves, bool] | None]("columns", None)


def view(results: Results) -> Iterator[Content]:
    study, built = results.study, results.built
    moved = dict(study.built)
    leaves = [
        node for node in built.tree.nodes if node.stop == "manual" and built.tree.path(node.id) not in moved
    ]
    challenge = None
    try:
        challenge = Challenge.of(results, results.challenge) if results.challenge else None
    except DtvizError as error:
        yield paragraph(results.translate.message(error.message), "warning")
    commands = _commands(results, unfinished=bool(leaves))
    if challenge and not challenge.can_be_won and study.data != CHALLENGE:
        yield Button(results.translate("build.other_table"), change(Study.data, CHALLENGE), "tertiary")
    trial = next(iter(results[Parameters.trial]), None)
    yield offer_own(results)
    if not study.use_built or results.is_pruned or _self_pruning(results):
        shown = replace(built.tree, options=replace(built.tree.options, unpruned=results.pruning == "own"))
        yield Subject(
            trees={results.translate("build_player.tree"): Snapshot(shown, folds=0, self_prunes=False)}
        )
    yield player(
        results.state,
        ("build", results.training.key, results.asked_options),
        partial(_board, results, leaves, trial, list(commands), challenge),
        (built.key, study.built, trial, tuple(commands), results.held_key),
        {
            **{name: partial(lambda pressed, _: pressed, pressed) for name, pressed in commands.items()},
            "move": lambda message: _play(results, (*study.built, _read_move(message))),
            "try": lambda message: change(Parameters.trial, (_read_move(message),)),
        },
    )


def _commands(results: Results, *, unfinished: bool) -> dict[str, Event]:
    """The player's buttons that can be pressed now."""
    moves, finished = results.study.built, results.study.finished
    rows, line, line_finished = results[Building.history]
    if rows != results.all_rows.key or line[: len(moves)] != moves:
        line, line_finished = moves, False
    history, commands = (line, line_finished or finished), dict[str, Event]()
    if moves or finished:
        commands["undo"] = _play(results, moves if finished else moves[:-1], history=history)
        commands["restart"] = _play(results, (), history=history, cleared=(moves, finished))
        if "predict" in TOPICS:
            commands["predict"] = lambda state: _unpruned(
                go_on("predict")(change(Study.use_built, True)(state))
            )
    elif rows == results.all_rows.key and (cleared := results[Building.cleared]):
        commands["undo"] = _play(results, *cleared, history)
    if not finished and history != (moves, False):
        commands["redo"] = _play(results, line[: len(moves) + 1], line == moves, history)
    if unfinished:
        commands["finish"] = _play(results, moves, finished=True)
    if results.study.challenge:
        commands["free"] = end_challenge()
    elif not results.challenge:
        fresh = _play(results, ())
        commands["challenge"] = lambda state: fresh(start_challenge()(state))
    return commands


def _play(
    results: Results,
    moves: Moves,
    finished: bool = False,
    history: tuple[Moves, bool] | None = None,
    cleared: tuple[Moves, bool] | None = None,
) -> Event:
    """A new move, which has no `history`, ends what could be redone."""
    values: dict[Setting[Any], object] = {
        Study.built: moves,
        Study.finished: finished,
        Parameters.trial: (),
        Building.cleared: cleared,
        Study.use_built: bool(moves or finished),
    }
    played = change_all({**values, Building.history: (results.all_rows.key, *(history or (moves, finished)))})
    return lambda state: noted(_unpruned(played(before_a_move(state))))


def _unpruned(state: State) -> State:
    """Other pages get the tree as it is built here, not cut by what was chosen for an earlier one."""
    study = state.study
    if not study.use_built or (study.pruning == "alpha" and not study.alpha):
        return state
    alpha = state.translate.exact(study.alpha)
    notice = (
        Message("build.alpha_off", alpha=alpha) if study.pruning == "alpha" else Message("build.pruning_off")
    )
    return change_all({Study.pruning: "alpha", Study.alpha: 0.0})(state).with_notice(notice)


def _board(
    results: Results, leaves: list[Node], trial: Move | None, commands: list[str], challenge: Challenge | None
) -> Board:
    tree, moves = results.built.tree, results.study.built
    splits, last = len(tree.nodes) - tree.leaves, tree.at(moves[-1][0]) if moves else None
    return build_board(
        tree,
        challenge.greedy if challenge else first_splits(_greedy(results, splits), splits),
        results.holdout.test,
        leaves,
        _caption(results, last, challenge),
        trial,
        results.translate,
        moved=last,
        can=commands,
        challenge=challenge,
    )


def _greedy(results: Results, splits: int) -> Tree:
    """The algorithm's tree, deep enough to hold any tree with that many splits."""
    options = results.building_options
    return grow(results.training, replace(options, max_depth=min(splits, options.max_depth or splits))).tree


def _caption(results: Results, last: Node | None, challenge: Challenge | None) -> Caption:
    translate, tree = results.translate, results.built.tree
    if results.study.finished:
        leaves, detail = translate("units.leaves", count=tree.leaves), translate("build.finished_detail")
        return Caption(translate("build.finished", leaves=leaves), detail, leaves, _self_pruning(results))
    if last is not None:
        said = verdict(tree, last, Wording(tree.data, translate))
        return replace(said, remarks=(*said.remarks, *_self_pruning(results)))
    if challenge:
        return challenge.caption(translate)
    return Caption(translate("build.start"), translate("build.start_detail"))


def _self_pruning(results: Results) -> tuple[Remark, ...]:
    """A remark, if the algorithm's own pruning cuts the tree that is on screen."""
    kept, name = results.built.self_pruned().tree.leaves, f"{results.algorithm.section}.name"
    if results.pruning != "own" or kept == results.built.tree.leaves:
        return ()
    return (Remark(results.translate("build.then_pruned", algorithm=results.translate(name), count=kept)),)


def _read_move(message: Mapping[str, Any]) -> Move:
    path, kind = read_path(message["path"]), message["kind"]
    if kind == "leaf":
        return path, None
    if kind == "threshold":
        return path, Split(int(message["feature"]), kind, float(message["threshold"]), message.get("missing"))
    groups = (sorted(group, key=lambda c: (c is None, c)) for group in message["groups"])
    return path, Split(int(message["feature"]), kind, groups=tuple(map(tuple, groups)))
