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
from dtviz.app.work import FEWEST_ROWS_TO_SHARE
from dtviz.topics.ensembles.board import drawable, member_board
from dtviz.topics.ensembles.offline import team_html
from dtviz.topics.ensembles.page.plan import Plan
from dtviz.topics.ensembles.shown import Shown


def show() -> None:
    with workbench() as (work, status):
        visit, plan = work.visit, Plan(work)
        if (
            visit[Shown.member]
            and "grow" in registry.TOPICS
            and not _held_back(plan)
            and _show_member(plan, status)
        ):
            return None
        with st.container(key="views", horizontal=True, vertical_alignment="center", gap="xsmall"):
            option_buttons(visit, Shown.ensemble, label_visibility="collapsed")
            _settings(plan)
            more = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content")
        if _held_back(plan):
            return _offer_sample(plan)
        team = plan.team()
        _explain(plan, status)
        with more:
            _download(plan)
            if plan.method == "gradient" and not work.holdout.test and plan.data.size >= FEWEST_ROWS_TO_SHARE:
                st.button(
                    work.say("held.offer"),
                    on_click=hold_some_out,
                    args=(visit,),
                    help=work.say("team.needs_rows"),
                )

        def open_member(message: dict[str, Any]) -> None:
            if message.get("number") in range(1, len(team) + 1):
                visit.change(Shown.member, int(message["number"]))

        status.has_player = True
        return show_player(
            visit,
            ("ensemble", work.study.data, work.target, plan.method),
            plan.board,
            variant=(plan.key, work.held_key, visit[Shown.followed]),
            handlers={"member": open_member},
            start={"frame": st.session_state.pop("left_at", "")},
            actions=["share"],
            link=True,
            fill=True,
        )


def _download(plan: Plan) -> None:
    say, team, board = plan.work.say, plan.team(), plan.board
    st.download_button(
        say("team.download"),
        lambda: team_html(team, say, board()).encode(errors="replace"),
        f"{plan.method}.html",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
        help=say("team.download_hint"),
    )


def _held_back(plan: Plan) -> bool:
    return plan.too_large and not plan.work.visit[Shown.sampled]


def _offer_sample(plan: Plan) -> None:
    work = plan.work
    tell(work.say("team.too_large", count=work.training.data.size, most=plan.most_rows), "warning")
    label = work.say("team.use_sample", count=plan.most_rows)
    st.button(label, type="primary", on_click=work.visit.change, args=(Shown.sampled, True))


def _settings(plan: Plan) -> None:
    visit, say = plan.work.visit, plan.work.say
    with st.popover(say("team.settings", count=plan.size), key="team_settings"):
        if plan.boosts:
            number_box(visit, Shown.rounds)
            number_box(visit, Shown.learning_rate, plan.rate, step=0.1)
            number_box(visit, Shown.member_depth, plan.depth)
        else:
            number_box(visit, Shown.trees)
            number_box(visit, Shown.draws)
            number_box(visit, Shown.followed)
        if plan.method == "forest":
            number_box(visit, Shown.max_features, plan.max_features)
        if plan.method == "adaboost":
            option_buttons(visit, Shown.stumps)


def _line(plan: Plan) -> str:
    """In place of the study's one tree, which is not on this page."""
    say, team, test = plan.work.say, plan.team(), plan.work.holdout.test
    criterion = "squared_error" if plan.method == "gradient" else plan.options.criterion
    rows = say("line.rows", count=team.data.size) + (
        f" ({say('line.held', count=test.size)})" if test else ""
    )
    parts = [say("units.trees", count=len(team)), say(f"criterion.{criterion}.name"), rows]
    return f"{say(f'option.ensemble.{plan.method}')}: {' · '.join(parts)}."


def _explain(plan: Plan, status: Status) -> None:
    work = plan.work
    status.instead = _line(plan)
    if plan.too_large:
        status.add("team.sampled", count=plan.most_rows)
    if (
        work.asked_options.self_pruning
        or work.study.use_built
        or work.study.choices
        or work.tree is not work.whole.tree
    ):
        status.add("team.plain")
    if plan.method == "forest" and len(work.features) == 1:
        status.add("team.one_feature")


def _show_member(plan: Plan, status: Status) -> bool:
    """False if the ensemble has no such member."""
    visit, say, team = plan.work.visit, plan.work.say, plan.team()
    if (number := visit[Shown.member]) > len(team):
        visit.change(Shown.member, 0)
        return False
    whole = team.member(number - 1)
    tree, status.instead = drawable(whole), _line(plan)

    def leave() -> None:
        """After a reload, the player no longer knows where it was."""
        st.session_state["left_at"] = f"{'search' if plan.method == 'adaboost' else 'tree'}{number}"
        visit.change(Shown.member, 0)

    with st.container(key="views", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.button(say("team.back"), on_click=leave, type="primary")
        about = say("team.member", number=number, count=len(team))
        notes = [say("team.of_residuals")] * (plan.method == "gradient")
        notes += [say("team.top_only", depth=tree.depth)] * (tree is not whole)
        tell(" ".join([about, *notes]))
    status.has_player = True
    series = ("member", plan.key, number)
    show_player(visit, series, partial(member_board, tree, say), actions=["share"], link=True, fill=True)
    return True
