"""The Prune page."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from dtviz.app.controls import workbench
from dtviz.app.page import tell
from dtviz.app.player import Figure, show_player
from dtviz.app.status import Status
from dtviz.app.study import Study
from dtviz.app.work import Grown, Rows, Work, tree_weight
from dtviz.evaluation.crossval import LimitCurve, validate_limit
from dtviz.evaluation.holdout import hold_out
from dtviz.evaluation.path import ScoredPath, score_path
from dtviz.story.board import MAX_NODES, depth_that_fits
from dtviz.story.parts import Board
from dtviz.text import DtvizError
from dtviz.topics.prune.alpha_board import prune_board
from dtviz.topics.prune.early_board import early_board
from dtviz.topics.prune.reduced_board import reduced_board
from dtviz.topics.prune.shown import Shown

VALIDATION_SHARE = 1 / 3
CURVES = ("max_depth", "min_samples_leaf", "min_samples_split")


def show() -> None:
    with workbench(favourite="moons") as (work, status):
        status.using(work.training)
        status.player_shares = True
        VIEWS[work.visit[Shown.method]](work, status)


def scored_path(work: Work, grown: Grown) -> ScoredPath:
    return work.once(
        ("path", grown.key, work.study.folds, work.study.seed),
        "progress.validating",
        lambda report: score_path(grown.tree, work.folds, work.holdout.test, report),
        lambda found: tree_weight(found.tree),
    )


def limit_curves(work: Work, grown: Grown) -> list[LimitCurve]:
    key, folds = ("limits", grown.key, work.study.folds, work.study.seed), work.folds
    return [
        work.once((key, limit), "progress.validating", partial(validate_limit, grown.tree, limit, folds))
        for limit in CURVES
    ]


def show_alphas(work: Work, status: Status) -> None:
    visit, grown = work.visit, work.tree(work.training)
    found = scored_path(work, grown)
    _explain_folds(work, status)
    series = ("prune", grown.key)
    variant, start = (visit.study.folds, visit.study.seed), {"alpha": repr(visit.study.alpha)}
    _show(work, series, partial(prune_board, found, work.say), variant=variant, start=start)
    visit.pruned, status.stepping, status.tree = series, True, grown.tree


def show_reduced_error(work: Work, status: Status) -> None:
    visit, training = work.visit, work.training
    parts = hold_out(training.data, VALIDATION_SHARE, visit.study.seed, False)
    if parts.test is None:
        return _instead(work, status, "reduced.too_few_rows")
    rows = Rows((training.key, "validation", visit.study.seed), parts.train)
    grown = work.grow(rows, work.options)
    if len(grown.tree.nodes) > MAX_NODES:
        if not (depth := depth_that_fits(grown.tree)):
            raise DtvizError("grow.too_big", count=len(grown.tree.nodes), most=MAX_NODES)
        grown = work.grow(rows, replace(work.options, max_depth=depth))
        status.add("reduced.depth", depth=depth)
    return _show(work, ("reduced", grown.key), partial(reduced_board, grown.tree, parts.test, work.say))


def show_early_stops(work: Work, status: Status) -> None:
    visit, grown = work.visit, work.grow(work.training, work.options)
    found = scored_path(work, grown)
    if found.validated is None:
        return _instead(work, status, "folds.too_few_rows")
    _explain_folds(work, status)
    series = ("early", grown.key, visit.study.folds, visit.study.seed)
    curves = limit_curves(work, grown)
    start = {"step": str(len(CURVES) + 1)} if visit.showing == "xor" else {}
    return _show(work, series, partial(early_board, found, curves, work.say), start=start)


VIEWS = {"alpha": show_alphas, "reduced_error": show_reduced_error, "early": show_early_stops}


def _instead(work: Work, status: Status, why: str) -> None:
    tell(work.say(why), "warning")
    work.visit.shown = work.visit.shown.having(Shown.method, "alpha")
    show_alphas(work, status)


def _explain_folds(work: Work, status: Status) -> None:
    if reason := work.folds.reason:
        status.add(f"folds.{reason}")


def _show(work: Work, series: tuple[object, ...], build: Callable[[], Board], **more: Any) -> None:
    visit, methods = work.visit, Shown.method.options

    def switch(message: dict[str, Any]) -> None:
        if message.get("name") in methods:
            visit.change(Shown.method, message["name"])

    def open_xor(_: dict[str, Any]) -> None:
        visit.change(Study.data, "xor")
        visit.change(Study.test_share, 0.0)

    tabs = [(name, work.say(f"option.method.{name}"), name == visit[Shown.method]) for name in methods]
    handlers = {"tab": switch, "xor": open_xor}
    actions = ["share", "export"] if visit[Shown.method] == "alpha" else ["share"]
    show_player(
        visit, series, build, handlers=handlers, link=True, fill=True, tabs=tabs, actions=actions, **more
    )


FIGURES: dict[str, Figure] = {
    "alphas": lambda work, grown, play: play(lambda: prune_board(scored_path(work, grown), work.say)),
    "early": lambda work, grown, play: play(
        lambda: early_board(scored_path(work, grown), limit_curves(work, grown), work.say)
    ),
}
