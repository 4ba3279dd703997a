"""The Build page."""

from dataclasses import replace
from typing import Any

import streamlit as st

from dtviz.app.choices import Move, playable
from dtviz.app.controls import workbench
from dtviz.app.player import show_player
from dtviz.app.visit import current_visit
from dtviz.app.work import Grown, Work
from dtviz.engine import ChoiceError, Node, Split, Tree
from dtviz.engine.options import Options
from dtviz.evaluation.metrics import loss
from dtviz.story.board import Json
from dtviz.story.captions import Caption
from dtviz.story.conditions import Wording, read_path
from dtviz.story.scores import score_text
from dtviz.text import Message
from dtviz.topics.build.board import build_board
from dtviz.topics.build.moves import first_splits, verdict

CHALLENGE, CHALLENGE_DEPTH = "lookahead", 2


def show() -> None:
    with workbench(favourite=current_visit().favourite) as (work, status):
        builder = Builder(work)
        status.using(work.training)
        status.player_shares, status.tree = True, builder.grown.tree
        builder.show()


def built_tree(work: Work) -> Grown:
    """The tree of the visitor's moves. Those that do not fit the rows are taken back, with a notice."""
    visit, moves = work.visit, work.visit["built"]
    while True:
        made, waiting = playable(moves)
        settings, leaves = _settings(work), [(path, None) for path in waiting]
        if visit["finished"]:
            depth = settings.max_depth or work.readable_depth(work.training)
            settings, leaves = replace(settings, max_depth=depth), []
        try:
            grown = work.grow(work.training, settings, (*made, *leaves))
            break
        except ChoiceError as error:
            paths = [path for path, _ in made]
            moves = made[: paths.index(error.path) if error.path in paths else -1]
    if len(made) < len(visit["built"]):
        visit.values["built"] = tuple(made)
        visit.notices.append(Message("build.dropped"))
    return grown


class Builder:
    def __init__(self, work: Work) -> None:
        self.work, self.visit, self.say = work, work.visit, work.say
        self.grown = built_tree(work)
        self.moves: tuple[Move, ...] = work.visit["built"]
        # The longest line of moves that these are the start of, and whether the algorithm finished it.
        line, finished = st.session_state.get("moves_ahead", ((), False))
        self.ahead = (line, finished) if line[: len(self.moves)] == self.moves else (self.moves, False)
        key, trial = st.session_state.get("trial", (None, None))
        self.trial: Move | None = trial if key == self.grown.key else None

    def show(self) -> None:
        can = self._commands()
        show_player(
            self.visit,
            ("build", self.work.training.key, _settings(self.work)),
            lambda: self._board() | {"can": can},
            variant=(self.grown.key, self.moves, self.trial, tuple(can)),
            handlers={name: getattr(self, f"_{name}") for name in (*can, "move", "try")},
            actions=["share", "export"],
            fill=True,
        )

    @property
    def _open_leaves(self) -> list[Node]:
        tree, moved = self.grown.tree, dict(self.moves)
        return [node for node in tree.nodes if node.stop == "manual" and tree.path(node.id) not in moved]

    def _commands(self) -> list[str]:
        finished, begun = self.visit["finished"], bool(self.moves) or self.visit["finished"]
        possible = {
            "undo": begun,
            "redo": not finished and self.ahead != (self.moves, False),
            "restart": begun,
            "finish": bool(self._open_leaves),
            "predict": begun,
            "challenge": self.visit.showing != CHALLENGE,
        }
        return [name for name, can in possible.items() if can]

    def _board(self) -> Json:
        work, tree = self.work, self.grown.tree
        count = len(tree.nodes) - tree.leaves
        last = tree.at(self.moves[-1][0]) if self.moves else None
        greedy = first_splits(self._greedy(count), count)
        board = build_board(
            tree, greedy, work.holdout.test, self._open_leaves, self._caption(last), self.trial, self.say
        )
        return board | {"moved": last and last.id}

    def _greedy(self, splits: int) -> Tree:
        """Deep enough for any tree with that many splits."""
        settings = _settings(self.work)
        depth = min(splits, settings.max_depth or splits)
        return self.work.grow(self.work.training, replace(settings, max_depth=depth)).tree

    def _caption(self, last: Node | None) -> Caption:
        say, tree = self.say, self.grown.tree
        if self.visit["finished"]:
            leaves = say("units.leaves", count=tree.leaves)
            return Caption(say("build.finished", leaves=leaves), say("build.finished_detail"), leaves)
        if last is not None:
            return verdict(tree, last, Wording(tree.data, say))
        if self.visit.showing != CHALLENGE:
            return Caption(say("build.start"), say("build.start_detail"))
        score = score_text(tree.data, loss(self._greedy(CHALLENGE_DEPTH), tree.data), say)
        return Caption(say("build.challenge"), say("build.challenge_detail", score=score))

    def _set(self, moves: tuple[Move, ...], finished: bool = False) -> None:
        self.visit.change("built", moves)
        self.visit.change("finished", finished)

    def _play(self, moves: tuple[Move, ...], finished: bool = False) -> None:
        """A new move ends what could be redone."""
        st.session_state["moves_ahead"] = (moves, finished)
        self._set(moves, finished)

    def _move(self, message: dict[str, Any]) -> None:
        self._play((*self.moves, _read_move(message)))

    def _try(self, message: dict[str, Any]) -> None:
        st.session_state["trial"] = (self.grown.key, _read_move(message))

    def _finish(self, _: object) -> None:
        self._play(self.moves, finished=True)

    def _undo(self, _: object) -> None:
        self._go_back(self.moves if self.visit["finished"] else self.moves[:-1])

    def _restart(self, _: object) -> None:
        self._go_back(())

    def _go_back(self, moves: tuple[Move, ...]) -> None:
        st.session_state["moves_ahead"] = (self.ahead[0], self.ahead[1] or self.visit["finished"])
        self._set(moves)

    def _redo(self, _: object) -> None:
        line = self.ahead[0]
        self._set(line[: len(self.moves) + 1], finished=line == self.moves)

    def _predict(self, _: object) -> None:
        self.visit.go("predict", use_built=True, alpha=0.0)

    def _challenge(self, _: object) -> None:
        self.visit.change("data", CHALLENGE)


def _settings(work: Work) -> Options:
    return (
        replace(work.options, max_depth=CHALLENGE_DEPTH) if work.visit.showing == CHALLENGE else work.options
    )


def _read_move(message: dict[str, Any]) -> Move:
    path, kind = read_path(message["path"]), message["kind"]
    if kind == "leaf":
        return path, None
    if kind == "threshold":
        return path, Split(int(message["feature"]), kind, float(message["threshold"]), message.get("missing"))
    groups = (sorted(group, key=lambda c: (c is None, c)) for group in message["groups"])
    return path, Split(int(message["feature"]), kind, groups=tuple(map(tuple, groups)))
