"""The Build page."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from dtviz.app.choices import Choices, Move
from dtviz.app.frame import workbench
from dtviz.app.player import show_player
from dtviz.app.study import Study
from dtviz.app.work import CHALLENGE, CHALLENGE_DEPTH, Work
from dtviz.engine import Node, Split, Tree
from dtviz.evaluation.greedy import first_splits
from dtviz.evaluation.metrics import loss
from dtviz.registry import TOPICS
from dtviz.story.captions import Caption
from dtviz.story.conditions import Wording, read_path
from dtviz.story.parts import Board
from dtviz.story.scores import score_text
from dtviz.topics.build.board import build_board
from dtviz.topics.build.moves import verdict


def show() -> None:
    with workbench() as (work, status):
        builder = Builder(work)
        status.has_player = True
        builder.show()


@dataclass
class Bench:
    """What the page remembers besides the moves themselves."""

    # The table and columns that all this was made for.
    rows: Hashable = None
    # The longest line of moves that the study's are the start of, and whether the algorithm finished it.
    ahead: tuple[Choices, bool] = ((), False)
    # The grouping that is being tried, and the key of the tree that it is tried on.
    trial: tuple[Hashable, Move | None] = (None, None)


class Builder:
    def __init__(self, work: Work) -> None:
        self.work, self.visit, self.translate = work, work.visit, work.translate
        self.grown = work.built
        self.moves: tuple[Move, ...] = work.study.built
        self.bench: Bench = st.session_state.setdefault("bench", Bench())
        if self.bench.rows != work.everything.key:
            self.bench = st.session_state["bench"] = Bench(work.everything.key)
        line, finished = self.bench.ahead
        self.ahead = (line, finished) if line[: len(self.moves)] == self.moves else (self.moves, False)
        key, trial = self.bench.trial
        self.trial: Move | None = trial if key == self.grown.key else None

    def show(self) -> None:
        can = self._commands()
        show_player(
            self.visit,
            ("build", self.work.training.key, self.work.asked_options),
            partial(self._board, can),
            variant=(self.grown.key, self.moves, self.trial, tuple(can), self.work.held_key),
            handlers={name: getattr(self, f"_{name}") for name in (*can, "move", "try")},
            actions=["share", "export"],
            fill=True,
        )

    @property
    def _open_leaves(self) -> list[Node]:
        tree, moved = self.grown.tree, dict(self.moves)
        return [node for node in tree.nodes if node.stop == "manual" and tree.path(node.id) not in moved]

    def _commands(self) -> list[str]:
        finished, begun = self.visit.study.finished, bool(self.moves) or self.visit.study.finished
        possible = {
            "undo": begun,
            "redo": not finished and self.ahead != (self.moves, False),
            "restart": begun,
            "finish": bool(self._open_leaves),
            "predict": begun and "predict" in TOPICS,
            "challenge": self.visit.study.data != CHALLENGE,
        }
        return [name for name, can in possible.items() if can]

    def _board(self, can: list[str]) -> Board:
        work, tree = self.work, self.grown.tree
        count = len(tree.nodes) - tree.leaves
        last = tree.at(self.moves[-1][0]) if self.moves else None
        greedy = first_splits(self._greedy(count), count)
        return build_board(
            tree,
            greedy,
            work.holdout.test,
            self._open_leaves,
            self._caption(last),
            self.trial,
            self.translate,
            moved=last,
            can=can,
            challenge=work.study.data == CHALLENGE,
        )

    def _greedy(self, splits: int) -> Tree:
        """Deep enough for any tree with that many splits."""
        settings = self.work.building_options
        depth = min(splits, settings.max_depth or splits)
        return self.work.grow(self.work.training, replace(settings, max_depth=depth)).tree

    def _caption(self, last: Node | None) -> Caption:
        translate, tree = self.translate, self.grown.tree
        if self.visit.study.finished:
            leaves = translate("units.leaves", count=tree.leaves)
            detail, kept = translate("build.finished_detail"), self.work.finished(self.grown).tree.leaves
            detail += f" {translate('build.then_pruned', count=kept)}" * (kept < tree.leaves)
            return Caption(translate("build.finished", leaves=leaves), detail, leaves)
        if last is not None:
            return verdict(tree, last, Wording(tree.data, translate))
        if self.visit.study.data != CHALLENGE:
            return Caption(translate("build.start"), translate("build.start_detail"))
        score = score_text(tree.data, loss(self._greedy(CHALLENGE_DEPTH), tree.data), translate)
        return Caption(translate("build.challenge"), translate("build.challenge_detail", score=score))

    def _set(self, moves: tuple[Move, ...], finished: bool = False) -> None:
        self.visit.change(Study.built, moves)
        self.visit.change(Study.finished, finished)
        self.visit.change(Study.use_built, bool(moves or finished))

    def _play(self, moves: tuple[Move, ...], finished: bool = False) -> None:
        """A new move ends what could be redone."""
        self.bench.ahead = (moves, finished)
        self._set(moves, finished)

    def _move(self, message: dict[str, Any]) -> None:
        self._play((*self.moves, _read_move(message)))

    def _try(self, message: dict[str, Any]) -> None:
        self.bench.trial = (self.grown.key, _read_move(message))

    def _finish(self, _: object) -> None:
        self._play(self.moves, finished=True)

    def _undo(self, _: object) -> None:
        self._go_back(self.moves if self.visit.study.finished else self.moves[:-1])

    def _restart(self, _: object) -> None:
        self._go_back(())

    def _go_back(self, moves: tuple[Move, ...]) -> None:
        self.bench.ahead = (self.ahead[0], self.ahead[1] or self.visit.study.finished)
        self._set(moves)

    def _redo(self, _: object) -> None:
        line = self.ahead[0]
        self._set(line[: len(self.moves) + 1], finished=line == self.moves)

    def _predict(self, _: object) -> None:
        self.visit.go("predict", use_built="1")

    def _challenge(self, _: object) -> None:
        self.visit.change(Study.data, CHALLENGE)


def _read_move(message: dict[str, Any]) -> Move:
    path, kind = read_path(message["path"]), message["kind"]
    if kind == "leaf":
        return path, None
    if kind == "threshold":
        return path, Split(int(message["feature"]), kind, float(message["threshold"]), message.get("missing"))
    groups = (sorted(group, key=lambda c: (c is None, c)) for group in message["groups"])
    return path, Split(int(message["feature"]), kind, groups=tuple(map(tuple, groups)))
