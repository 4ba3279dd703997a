"""The Ensembles page."""

from functools import partial
from typing import Any

import streamlit as st

from dtviz import registry
from dtviz.app.frame import workbench
from dtviz.app.held_out import hold_some_out
from dtviz.app.page import tell
from dtviz.app.player import show_player
from dtviz.app.status import Status
from dtviz.app.widgets import number_box, option_buttons
from dtviz.app.work import MIN_ROWS_TO_SHARE
from dtviz.topics.ensembles.board import drawable, member_board
from dtviz.topics.ensembles.offline import ensemble_html
from dtviz.topics.ensembles.page.plan import Plan
from dtviz.topics.ensembles.parameters import Parameters


def show() -> None:
    with workbench() as (work, status):
        visit, plan = work.visit, Plan(work)
        if (
            visit[Parameters.member]
            and "grow" in registry.TOPICS
            and not _held_back(plan)
            and _show_member(plan, status)
        ):
            return None
        with st.container(key="views", horizontal=True, vertical_alignment="center", gap="xsmall"):
            option_buttons(visit, Parameters.ensemble, label_visibility="collapsed")
            _settings(plan)
            more = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content")
        if _held_back(plan):
            return _offer_sample(plan)
        ensemble = plan.ensemble()
        _explain(plan, status)
        with more:
            _download(plan)
            if plan.method == "gradient" and not work.holdout.test and plan.data.size >= MIN_ROWS_TO_SHARE:
                st.button(
                    work.translate("held.offer"),
                    on_click=hold_some_out,
                    args=(visit,),
                    help=work.translate("ensemble.needs_rows"),
                )

        def open_member(message: dict[str, Any]) -> None:
            if message.get("number") in range(1, len(ensemble) + 1):
                visit.change(Parameters.member, int(message["number"]))

        status.has_player = True
        return show_player(
            visit,
            ("ensemble", work.study.data, work.target, plan.method),
            plan.board,
            variant=(plan.key, work.held_key, visit[Parameters.followed]),
            handlers={"member": open_member},
            start={"frame": st.session_state.pop("left_at", "")},
            actions=["share"],
            link=True,
            fill=True,
        )


def _download(plan: Plan) -> None:
    translate, ensemble, board = plan.work.translate, plan.ensemble(), plan.board
    st.download_button(
        translate("ensemble.download"),
        lambda: ensemble_html(ensemble, translate, board()).encode(errors="replace"),
        f"{plan.method}.html",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
        help=translate("ensemble.download_hint"),
    )


def _held_back(plan: Plan) -> bool:
    return plan.too_large and not plan.work.visit[Parameters.sampled]


def _offer_sample(plan: Plan) -> None:
    work = plan.work
    tell(work.translate("ensemble.too_large", count=work.training.data.size, most=plan.most_rows), "warning")
    label = work.translate("ensemble.use_sample", count=plan.most_rows)
    st.button(label, type="primary", on_click=work.visit.change, args=(Parameters.sampled, True))


def _settings(plan: Plan) -> None:
    visit, translate = plan.work.visit, plan.work.translate
    with st.popover(translate("ensemble.settings", count=plan.size), key="ensemble_settings"):
        if plan.boosts:
            number_box(visit, Parameters.rounds)
            number_box(visit, Parameters.learning_rate, plan.rate, step=0.1)
            number_box(visit, Parameters.member_depth, plan.depth)
        else:
            number_box(visit, Parameters.trees)
            number_box(visit, Parameters.draws)
            number_box(visit, Parameters.followed)
        if plan.method == "forest":
            number_box(visit, Parameters.max_features, plan.max_features)
        if plan.method == "adaboost":
            option_buttons(visit, Parameters.stumps)


def _line(plan: Plan) -> str:
    """In place of the study's one tree, which is not on this page."""
    translate, ensemble, test = plan.work.translate, plan.ensemble(), plan.work.holdout.test
    criterion = "squared_error" if plan.method == "gradient" else plan.options.criterion
    rows = translate("line.rows", count=ensemble.data.size) + (
        f" ({translate('line.held', count=test.size)})" if test else ""
    )
    parts = [translate("units.trees", count=len(ensemble)), translate(f"criterion.{criterion}.name"), rows]
    return f"{translate(f'option.ensemble.{plan.method}')}: {' · '.join(parts)}."


def _explain(plan: Plan, status: Status) -> None:
    work = plan.work
    status.instead = _line(plan)
    if plan.too_large:
        status.add("ensemble.sampled", count=plan.most_rows)
    if (
        work.asked_options.algorithm.pruning
        or work.study.use_built
        or work.study.choices
        or work.tree is not work.whole.tree
    ):
        status.add("ensemble.plain")
    if plan.method == "forest" and len(work.features) == 1:
        status.add("ensemble.one_feature")


def _show_member(plan: Plan, status: Status) -> bool:
    """False if the ensemble has no such member."""
    visit, translate, ensemble = plan.work.visit, plan.work.translate, plan.ensemble()
    if (number := visit[Parameters.member]) > len(ensemble):
        visit.change(Parameters.member, 0)
        return False
    whole = ensemble.member(number - 1)
    tree, status.instead = drawable(whole), _line(plan)

    def leave() -> None:
        """After a reload, the player no longer knows where it was."""
        st.session_state["left_at"] = f"{'search' if plan.method == 'adaboost' else 'tree'}{number}"
        visit.change(Parameters.member, 0)

    with st.container(key="views", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.button(translate("ensemble.back"), on_click=leave, type="primary")
        about = translate("ensemble.member", number=number, count=len(ensemble))
        notes = [translate("ensemble.of_residuals")] * (plan.method == "gradient")
        notes += [translate("ensemble.top_only", depth=tree.depth)] * (tree is not whole)
        tell(" ".join([about, *notes]))
    status.has_player = True
    series = ("member", plan.key, number)
    show_player(
        visit, series, partial(member_board, tree, translate), actions=["share"], link=True, fill=True
    )
    return True
