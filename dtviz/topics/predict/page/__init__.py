"""The Predict page."""

import streamlit as st

from dtviz.app.controls import workbench
from dtviz.app.page import tell
from dtviz.app.player import Figure, Play
from dtviz.app.study import Study
from dtviz.app.widgets import number_box, option_buttons, toggle
from dtviz.app.work import Grown, Work
from dtviz.story.conditions import Wording
from dtviz.story.following import table_row
from dtviz.topics.predict.board import predict_board
from dtviz.topics.predict.page import reports
from dtviz.topics.predict.page.follow import follow_a_row
from dtviz.topics.predict.page.model import chosen_model
from dtviz.topics.predict.shown import Shown

VIEWS = {
    "row": follow_a_row,
    "scores": reports.show_scores,
    "importances": reports.show_importances,
    "rules": reports.show_rules,
    "node": reports.show_node,
    "file": reports.show_file,
}


def show() -> None:
    with workbench() as (work, status):
        visit, model = work.visit, chosen_model(work)
        status.using(work.training)
        with st.container(key="views", horizontal=True, vertical_alignment="center", gap="xsmall"):
            option_buttons(visit, Shown.show, label_visibility="collapsed")
            st.space("stretch")
            if visit.study.built or visit.study.finished or visit.study.use_built:
                toggle(visit, Study.use_built)
            with st.container(width="content"):
                tell(work.say("predict.pruned", count=model.tree.leaves))
            number_box(visit, Study.alpha, label_visibility="collapsed", width=185)
        VIEWS[visit[Shown.show]](model)


def _first_row(work: Work, grown: Grown, play: Play) -> None:
    tree = grown.tree
    play(lambda: predict_board(tree, table_row(tree.data, 0, Wording(tree.data, work.say)), work.say))


FIGURES: dict[str, Figure] = {"follow": _first_row}
