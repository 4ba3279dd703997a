"""The Prune page."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from dtviz import progress
from dtviz.app.cache import TREES
from dtviz.app.frame import workbench
from dtviz.app.held_out import offer_held_out
from dtviz.app.links import SETTINGS
from dtviz.app.page import tell
from dtviz.app.player import Handlers, show_player
from dtviz.app.settling import example
from dtviz.app.status import Status
from dtviz.app.study import GROWTH, NO_LIMIT, Study
from dtviz.app.work import Work
from dtviz.evaluation.crossval import LimitCurve, Validated, validate_cp, validate_limit
from dtviz.evaluation.holdout import Folds
from dtviz.evaluation.path import ScoredPath, unvalidated_path, validate_path
from dtviz.story.board import MAX_NODES
from dtviz.story.parts import Board
from dtviz.topics.prune.alpha_board import prune_board
from dtviz.topics.prune.cp_board import cp_board
from dtviz.topics.prune.early_board import early_board
from dtviz.topics.prune.parameters import Parameters
from dtviz.topics.prune.pessimistic_board import pessimistic_board
from dtviz.topics.prune.reduced_board import reduced_board, unvalidated_board

CURVES = ("max_depth", "min_samples_leaf", "min_samples_split")
XOR = {"data": "xor", "test_share": "0"}
# With more cells than this, the tree is shown first and its scores follow.
QUICK_CELLS = 20_000
VALIDATING = "progress.validating"


def show() -> None:
    with workbench() as (work, status):
        status.has_player = True
        (show_own if work.pruning == "own" else VIEWS[_view(work)])(work, status)


def plain_path(work: Work) -> ScoredPath:
    """Its tree is cached already, so only the steps count."""
    make = partial(unvalidated_path, work.whole.tree, work.holdout.test)
    key = ("path", work.whole.key, work.held_key)
    return work.once(key, make, lambda found: 400 * len(found.path), "progress.pruning")


def _key(work: Work, what: str) -> Hashable:
    return what, work.whole.key, work.study.folds, work.study.seed


def scored_path(work: Work) -> ScoredPath:
    plain = plain_path(work)
    weight = 24 * len(plain.path) * len(work.folds.parts)
    return replace(plain, validated=_by_fold(work, "alphas", partial(validate_path, plain), weight))


def _by_fold(
    work: Work, what: str, validate: Callable[[Folds], Validated | None], weight: int
) -> Validated | None:
    """Each fold is kept as it is done, so a step in the player, which starts the page again, loses little."""

    def make() -> Validated | None:
        found = [
            work.once((_key(work, what), at), partial(validate, Folds((part,))), lambda _: weight, VALIDATING)
            for at, part in progress.each(list(enumerate(work.folds.parts)))
        ]
        return Validated.joined([*filter(None, found)]) if found else None

    return work.once(_key(work, what), make, lambda _: weight, VALIDATING)


def limit_curves(work: Work) -> list[LimitCurve]:
    tree, folds = work.whole.tree, work.folds

    def make() -> list[LimitCurve]:
        return [validate_limit(tree, limit, folds) for limit in progress.each(CURVES)]

    return work.once(_key(work, "limits"), make, label=VALIDATING)


def early_stops(work: Work, *, offers: bool = False) -> Callable[[], Board]:
    scored, curves = scored_path(work), limit_curves(work)
    return partial(early_board, scored, curves, work.translate, offers)


def _comes_later(work: Work, what: str) -> bool:
    """Whether the picture should not wait for this cross-validation."""
    data = work.training.data
    slow = len(data) * len(data.features) > QUICK_CELLS and bool(work.folds.parts)
    return slow and _key(work, what) not in TREES and not work.visit.followed


def show_alphas(work: Work, status: Status) -> None:
    study = work.study
    _explain(work, status)
    status.stepping = True
    if later := _comes_later(work, "alphas"):
        status.to_follow = partial(scored_path, work)
    _show(
        work,
        ("prune", work.whole.key),
        partial(
            prune_board, replace(plain_path(work), test=None) if later else scored_path(work), work.translate
        ),
        variant=(work.held_key, study.folds, study.seed, later),
        start={"alpha": repr(study.alpha)},
        reports=True,
    )


def show_own(work: Work, status: Status) -> None:
    """C4.5 and rpart prune by themselves, so the other ways are not on offer."""
    whole, cp = work.whole, GROWTH["cp"]
    if work.algorithm.pruning == "pessimistic":
        return _show(work, ("pessimistic", whole.key), partial(pessimistic_board, whole.tree, work.translate))

    def use(message: dict[str, Any]) -> None:
        with suppress(ValueError):
            work.visit.change(cp, cp.read(str(message.get("cp"))))
            work.visit.change(GROWTH["unpruned"], False)

    _explain(work, status)
    validate = partial(_by_fold, work, "cp", partial(validate_cp, whole.tree), 10_000)
    if later := _comes_later(work, "cp"):
        status.to_follow = validate
    build = partial(cp_board, whole.tree, None if later else validate(), work.translate)
    variant = (work.study.folds, work.study.seed, later)
    start = {"step": "2"} if work.study[cp] != cp.default and len(whole.tree.nodes) <= MAX_NODES else {}
    return _show(work, ("cp", whole.key), build, {"cp": use}, variant=variant, start=start)


def show_reduced_error(work: Work, status: Status) -> None:
    whole, judges = work.whole, work.validation.test
    if judges is None:
        offer_held_out(work, work.translate("reduced.needs_rows"))
        return _show(work, ("whole", whole.key), partial(unvalidated_board, whole.tree, work.translate))
    if len(whole.tree.nodes) > MAX_NODES:
        tell(work.translate("reduced.too_big", count=whole.tree.leaves, left=work.tree.leaves), "warning")
        return _show(work, ("whole", work.key), partial(unvalidated_board, work.tree, work.translate))
    return _show(work, ("reduced", work.key), partial(reduced_board, whole.tree, judges, work.translate))


def show_early_stops(work: Work, status: Status) -> None:
    visit, translate, own = work.visit, work.translate, work
    if visit[Parameters.xor]:
        work, status.instead = example(XOR, "prune", visit), translate("early.example")
        st.button(translate("early.back"), on_click=visit.change, args=(Parameters.xor, False))
    elif not work.folds.parts:
        tell(translate(f"folds.{work.folds.reason}"), "warning")
        return _show(work, ("whole", work.key), partial(unvalidated_board, work.tree, translate))
    elif _comes_later(work, "limits"):
        status.to_follow = partial(early_stops, work)
        return _show(work, ("whole", work.key), partial(unvalidated_board, work.tree, translate))
    _explain(work, status)

    def use_limit(message: dict[str, Any]) -> None:
        for curve in limit_curves(work):
            if curve.limit == message.get("limit"):
                visit.change(SETTINGS[curve.limit], curve.values[curve.validated.best])
                # The tree in the picture is not pruned as well.
                visit.change(Study.pruning, "alpha")
                visit.change(Study.alpha, 0.0)

    handlers: Handlers = {"xor": lambda _: visit.change(Parameters.xor, True), "limit": use_limit}
    series, variant = (
        ("early", work.everything.key, work is own),
        (work.whole.key, work.study.folds, work.study.seed),
    )
    start = {"step": str(len(CURVES) + 1)} if work.study.data == "xor" else {}
    return _show(own, series, early_stops(work, offers=work is own), handlers, start=start, variant=variant)


VIEWS = {"alpha": show_alphas, "reduced_error": show_reduced_error, "early": show_early_stops}


def _view(work: Work) -> str:
    return "early" if work.visit[Parameters.method] == "early" else work.study.pruning


def _explain(work: Work, status: Status) -> None:
    if reason := work.folds.reason:
        status.add(f"folds.{reason}")
    if work.readable_depth and not work.study.use_built:
        with st.container(key="offer", horizontal=True, vertical_alignment="center", gap="xsmall"):
            tell(work.translate("prune.stopped", depth=work.readable_depth), "warning")
            st.button(
                work.translate("prune.grow_fully"),
                on_click=work.visit.change,
                args=(Study.max_depth, NO_LIMIT),
            )


def _show(
    work: Work, series: Hashable, build: Callable[[], Board], more: Handlers | None = None, **page: Any
) -> None:
    visit = work.visit

    def switch(message: dict[str, Any]) -> None:
        """The first two tabs choose how the study's tree is pruned. The third only compares."""
        name = message.get("name")
        visit.change(Parameters.xor, False)
        visit.change(Parameters.method, "early" if name == "early" else Parameters.method.default)
        if name in Study.pruning.options:
            visit.change(Study.pruning, str(name))

    tabs = [
        (name, work.translate(f"option.method.{name}"), name == _view(work))
        for name in VIEWS
        if work.pruning != "own"
    ]
    handlers, actions = {"tab": switch, **(more or {})}, ["share", "export"]
    show_player(
        visit, series, build, handlers=handlers, link=True, fill=True, tabs=tabs, actions=actions, **page
    )
