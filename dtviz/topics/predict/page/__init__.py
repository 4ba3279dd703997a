"""The Predict page."""

from collections.abc import Callable

import streamlit as st

from dtviz.app.frame import workbench
from dtviz.app.widgets import option_buttons
from dtviz.topics.predict.page import reports
from dtviz.topics.predict.page.follow import follow_a_row
from dtviz.topics.predict.page.model import Model
from dtviz.topics.predict.parameters import Parameters

# One that has shown a player says so.
VIEWS: dict[str, Callable[[Model], bool | None]] = {
    "row": follow_a_row,
    "scores": reports.show_scores,
    "importances": reports.show_importances,
    "rules": reports.show_rules,
    "node": reports.show_node,
    "file": reports.show_file,
}


def show() -> None:
    with workbench() as (work, status):
        visit = work.visit
        with st.container(key="views", horizontal=True, vertical_alignment="center", gap="xsmall"):
            option_buttons(visit, Parameters.show, label_visibility="collapsed")
            model = Model(work, st.container(key="picker", horizontal=True, width="content", gap="xsmall"))
        status.has_player = bool(VIEWS[visit[Parameters.show]](model))
