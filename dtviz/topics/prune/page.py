"""The Prune page."""

from dataclasses import replace
from functools import partial
from typing import Any

from dtviz.app.controls import workbench
from dtviz.app.page import tell
from dtviz.app.player import show_player
from dtviz.app.settings import SETTINGS
from dtviz.app.status import Status
from dtviz.app.work import Grown, Rows, Work, tree_weight
from dtviz.evaluation.crossval import LimitCurve, validate_limit
from dtviz.evaluation.holdout import Folds, hold_out, make_folds
from dtviz.evaluation.path import ScoredPath, score_path
from dtviz.story.board import MAX_NODES, depth_that_fits
from dtviz.text import DtvizError
from dtviz.topics.prune.alpha_board import prune_board
from dtviz.topics.prune.early_board import early_board
from dtviz.topics.prune.reduced_board import reduced_board

VALIDATION_SHARE = 1 / 3
CURVES = ("max_depth", "min_samples_leaf", "min_samples_split")


def show() -> None:
    with workbench(favourite="moons") as (work, status):
        status.using(work.training)
        status.player_shares = True
        VIEWS[work.visit["method"]](work, status)


def folds_of(work: Work) -> Folds:
    return make_folds(work.training.data, work.visit["folds"], work.visit["seed"])


def studied(work: Work, grown: Grown) -> ScoredPath:
    return work.once(
        ("study", grown.key, work.visit["folds"], work.visit["seed"]),
        "progress.validating",
        lambda report: score_path(grown.tree, folds_of(work), work.holdout.test, report),
        lambda found: tree_weight(found.tree),
    )


def limit_curves(work: Work, grown: Grown) -> list[LimitCurve]:
    key, folds = ("limits", grown.key, work.visit["folds"], work.visit["seed"]), folds_of(work)
    return [
        work.once((key, limit), "progress.validating", partial(validate_limit, grown.tree, limit, folds))
        for limit in CURVES
    ]


def show_alphas(work: Work, status: Status) -> None:
    visit, grown = work.visit, work.tree(work.training)
    found = studied(work, grown)
    _explain_folds(work, status)
    series = ("prune", grown.key)
    variant, start = (visit["folds"], visit["seed"]), {"alpha": repr(visit["alpha"])}
    _show(work, series, partial(prune_board, found, work.say), variant=variant, start=start)
    visit.pruned, status.stepping, status.tree = series, True, grown.tree


def show_reduced_error(work: Work, status: Status) -> None:
    visit, training = work.visit, work.training
    parts = hold_out(training.data, VALIDATION_SHARE, visit["seed"], False)
    if parts.test is None:
        return _instead(work, status, "reduced.too_few_rows")
    rows = Rows((training.key, "validation", visit["seed"]), parts.train)
    grown = work.grow(rows, work.options)
    if len(grown.tree.nodes) > MAX_NODES:
        if not (depth := depth_that_fits(grown.tree)):
            raise DtvizError("grow.too_big", count=len(grown.tree.nodes), most=MAX_NODES)
        grown = work.grow(rows, replace(work.options, max_depth=depth))
        status.add("reduced.depth", depth=depth)
    return _show(work, ("reduced", grown.key), partial(reduced_board, grown.tree, parts.test, work.say))


def show_early_stops(work: Work, status: Status) -> None:
    visit, grown = work.visit, work.grow(work.training, work.options)
    found = studied(work, grown)
    if found.validated is None:
        return _instead(work, status, "folds.too_few_rows")
    _explain_folds(work, status)
    series = ("early", grown.key, visit["folds"], visit["seed"])
    curves = limit_curves(work, grown)
    start = {"step": str(len(CURVES) + 1)} if visit.showing == "xor" else {}
    return _show(work, series, partial(early_board, found, curves, work.say), start=start)


VIEWS = {"alpha": show_alphas, "reduced_error": show_reduced_error, "early": show_early_stops}


def _instead(work: Work, status: Status, why: str) -> None:
    tell(work.say(why), "warning")
    work.visit.values["method"] = "alpha"
    show_alphas(work, status)


def _explain_folds(work: Work, status: Status) -> None:
    if reason := folds_of(work).reason:
        status.add(f"folds.{reason}")


def _show(work: Work, series: tuple[object, ...], build: Any, **more: Any) -> None:
    visit, methods = work.visit, SETTINGS["method"].options

    def switch(message: dict[str, Any]) -> None:
        if message.get("name") in methods:
            visit.change("method", message["name"])

    def open_xor(_: dict[str, Any]) -> None:
        visit.change("data", "xor")
        visit.change("test_share", 0.0)

    tabs = [(name, work.say(f"option.method.{name}"), name == visit["method"]) for name in methods]
    handlers = {"tab": switch, "xor": open_xor}
    actions = ["share", "export"] if visit["method"] == "alpha" else ["share"]
    show_player(
        visit, series, build, handlers=handlers, link=True, fill=True, tabs=tabs, actions=actions, **more
    )
