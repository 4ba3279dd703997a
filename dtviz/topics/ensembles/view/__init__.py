"""The Ensembles page."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from dtviz import registry
from dtviz.session.controls import choice, number_box
from dtviz.session.elements import Box, Button, Content, Download, Status, Subject, Unused, paragraph, row
from dtviz.session.events import change
from dtviz.session.panels.held_out import HOLD_SOME_OUT
from dtviz.session.panels.status import other_limits, weights, with_rows_aside
from dtviz.session.player import frame_of, player
from dtviz.session.results import Results
from dtviz.session.rows import MIN_ROWS_TO_SHARE
from dtviz.session.settings import Setting, Values
from dtviz.session.state import State, event
from dtviz.topics.ensembles.board import drawable, member_board
from dtviz.topics.ensembles.offline import ensemble_html
from dtviz.topics.ensembles.parameters import Parameters
from dtviz.topics.ensembles.view.plan import FOR_XGBOOST, Plan

FOR_BAGGING = (Parameters.trees, Parameters.draws, Parameters.followed)
FOR_BOOSTING: list[Setting[Any]] = [Parameters.rounds, Parameters.learning_rate, Parameters.member_depth]

USES_BUILT = False


def view(results: Results) -> Iterator[Content]:
    state, translate, plan = results.state, results.translate, Plan(results)
    held_back = plan.too_large and not state[Parameters.sampled]
    if (
        "grow" in registry.TOPICS
        and not held_back
        and state[Parameters.member]
        and state[Parameters.member] <= len(plan.ensemble())
    ):
        yield _member(plan, state[Parameters.member])
        return
    offers_rows = plan.adds_up and not results.holdout.test and plan.data.size >= MIN_ROWS_TO_SHARE
    yield row(
        choice(state, Parameters.ensemble, on_change=switch_method, show_label=False),
        Box(
            Box(_settings(plan)),
            kind="popover",
            label=translate("ensemble.settings", count=plan.size * plan.per_round),
            key="ensemble_settings",
        ),
        Button(translate("held.offer"), HOLD_SOME_OUT, hint=translate("ensemble.needs_rows"))
        if offers_rows
        else None,
        Unused(Parameters.member),
        key="views",
    )
    if held_back:
        name = translate(f"option.ensemble.{plan.method}")
        yield Subject(f"{name}: {translate('ensemble.not_grown')}.", empty=True)
        yield paragraph(
            translate("ensemble.too_large", count=results.training.data.size, most=plan.max_rows), "warning"
        )
        yield Button(
            translate("ensemble.use_sample", count=plan.max_rows), change(Parameters.sampled, True), "primary"
        )
        return
    yield _subject(plan), map(Status, _caveats(plan))
    yield player(
        state,
        ("ensemble", results.study.data, results.target, plan.method),
        plan.board,
        (plan.key, results.held_key, state[Parameters.followed]),
        {"member": lambda message: change(Parameters.member, int(message["number"]))},
    )


class Aside:
    """No link holds this."""

    # The rate and the depth that each method was left with.
    tuning = Setting[Mapping[str, Values]]("view", {})


@event
def switch_method(state: State, method: str) -> State:
    """One method's rate and depth do not suit another, so each keeps its own."""
    tuned = (Parameters.learning_rate, Parameters.member_depth)
    kept = {**state[Aside.tuning], state[Parameters.ensemble]: state.place.among(tuned)}
    state = replace(state, place=state.place.excluding(tuned) | kept.get(method, Values()))
    return state.having(Aside.tuning, kept).changed(Parameters.ensemble, method)


def _settings(plan: Plan) -> Iterator[Content]:
    state = plan.results.state
    if plan.boosts:
        yield number_box(state, Parameters.rounds), number_box(state, Parameters.learning_rate, plan.rate)
        yield number_box(state, Parameters.member_depth, plan.depth), map(Unused, FOR_BAGGING)
    else:
        yield (number_box(state, setting) for setting in FOR_BAGGING), map(Unused, FOR_BOOSTING)
    forest, adaboost = plan.method == "forest", plan.method == "adaboost"
    yield (
        number_box(state, Parameters.max_features, plan.max_features)
        if forest
        else Unused(Parameters.max_features)
    )
    yield choice(state, Parameters.stumps) if adaboost else Unused(Parameters.stumps)
    yield (number_box(state, one) if plan.method == "xgboost" else Unused(one) for one in FOR_XGBOOST)
    yield choice(state, Parameters.base_score) if plan.method == "xgboost" else Unused(Parameters.base_score)


def _subject(plan: Plan) -> Subject:
    """The study's one tree is not on this page, so the status line and the download are the ensemble's."""
    translate, ensemble = plan.results.translate, plan.ensemble()
    criterion = "squared_error" if plan.adds_up else plan.options.criterion
    rows = with_rows_aside(translate("line.rows", count=ensemble.data.size), plan.results)
    parts = [translate("units.trees", count=len(ensemble)), translate(f"criterion.{criterion}.name"), rows]
    if plan.method == "xgboost":
        reg_lambda, gamma = map(translate.exact, (plan.second_order.reg_lambda, plan.second_order.gamma))
        parts[1] = f"λ = {reg_lambda} · γ = {gamma}"
    parts += weights(plan.results)
    if plan.options.max_depth and not plan.boosts:
        parts.append(translate("line.depth", depth=plan.options.max_depth))
    parts += other_limits(plan.options, translate)

    def offline() -> str:
        state = plan.results.state
        return ensemble_html(
            ensemble, translate, plan.board(named=False), frame_of(state), state[Parameters.member]
        )

    file = Download(translate("export.formats.html"), f"{plan.method}.html", offline, primary=True)
    return Subject(f"{translate(f'option.ensemble.{plan.method}')}: {' · '.join(parts)}.", replay=file)


def _caveats(plan: Plan) -> Iterator[str]:
    results, translate, study = plan.results, plan.results.translate, plan.results.study
    if plan.too_large:
        yield translate("ensemble.sampled", count=plan.max_rows)
    if plan.boosts and plan.size < results[Parameters.rounds]:
        yield translate("ensemble.fewer_rounds", classes=plan.per_round, rounds=plan.size)
    if results.pruning == "own" or results.is_pruned or study.use_built or study.choices:
        yield translate("ensemble.own_pruning" if plan.method == "xgboost" else "ensemble.plain")
    if plan.boosts and plan.data.counts is not None:
        yield translate("ensemble.lines_as_rows")
    if plan.method == "forest" and len(results.features) == 1:
        yield translate("ensemble.one_feature")


def _member(plan: Plan, number: int) -> Iterator[Content]:
    translate, whole = plan.results.translate, plan.ensemble().member(number - 1)
    tree, about = drawable(whole), [translate("ensemble.member", number=number, count=len(plan.ensemble()))]
    if plan.adds_up:
        about.append(
            translate("ensemble.of_residuals" if plan.method == "gradient" else "ensemble.of_gradients")
        )
    back = leave_member(f"{'search' if plan.method == 'adaboost' else 'tree'}{number}")
    yield (
        _subject(plan),
        row(Button(translate("ensemble.back"), back, "primary"), paragraph(" ".join(about)), key="views"),
    )
    board = partial(member_board, tree, translate, top_only=len(tree.nodes) < len(whole.nodes))
    yield player(plan.results.state, ("member", plan.key, number), board)


@event
def leave_member(state: State, frame: str) -> State:
    """Back to the member's frame in the overview, which the player no longer knows after a reload."""
    return state.changed(Parameters.member, 0).having(Parameters.frame, frame)
