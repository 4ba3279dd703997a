"""The Predict page."""

import streamlit as st

from dtviz.app.controls import workbench
from dtviz.app.page import tell
from dtviz.app.visit import current_visit
from dtviz.app.widgets import number_box, option_buttons, toggle
from dtviz.topics.predict.page import reports
from dtviz.topics.predict.page.follow import follow_a_row
from dtviz.topics.predict.page.model import chosen_model

VIEWS = {
    "row": follow_a_row,
    "scores": reports.show_scores,
    "importances": reports.show_importances,
    "rules": reports.show_rules,
    "node": reports.show_node,
    "file": reports.show_file,
}


def show() -> None:
    with workbench(favourite=current_visit().favourite) as (work, status):
        visit, model = work.visit, chosen_model(work)
        status.using(work.training)
        with st.container(key="views", horizontal=True, vertical_alignment="center", gap="xsmall"):
            option_buttons(visit, "show", label_visibility="collapsed")
            st.space("stretch")
            if visit["built"] or visit["finished"] or visit["use_built"]:
                toggle(visit, "use_built")
            with st.container(width="content"):
                tell(work.say("predict.pruned", count=model.tree.leaves))
            number_box(visit, "alpha", label_visibility="collapsed", width=185, step=0.005, format="%g")
        VIEWS[visit["show"]](model)
