"""What the reader of a table leaves to the visitor: a target that it is unsure of, and a column that counts rows."""

import streamlit as st

from dtviz.app.asking import as_label
from dtviz.app.links import Shared
from dtviz.app.page import heading, tell
from dtviz.app.study import Study
from dtviz.app.widgets import controlled, distinct
from dtviz.app.work import Work
from dtviz.text import shorten


def ask_target(work: Work) -> None:
    visit, say, table = work.visit, work.say, work.table
    with st.container(border=True, key="which_target"):
        heading(say("doubts.target"), say("doubts.target_lead"))
        names = distinct({name: shorten(name) for name in table.usable})
        with st.container(horizontal=True, vertical_alignment="center"):
            for place, name in enumerate(table.likely_targets):
                st.button(
                    as_label(names[name]),
                    key=f"likely_{place}",
                    on_click=visit.change,
                    args=(Study.target, name),
                )
            if others := [name for name in names if name not in table.likely_targets]:
                st.selectbox(
                    say("doubts.other"),
                    others,
                    None,
                    format_func=names.__getitem__,
                    placeholder=say("doubts.other"),
                    label_visibility="collapsed",
                    width=220,
                    **controlled(
                        f"other_target_{say.language}", None, lambda to: visit.change(Study.target, to)
                    ),
                )


def unused_counter(work: Work) -> str | None:
    name, taken = work.table.counter, (work.target, work.held_column, *work.features)
    return None if name in taken or work.visit[Shared.hide_settings] else name


def offer_counter(work: Work, name: str) -> None:
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", key="counter"):
        tell(work.say.again(work.table.left_out[name]), "quiet")
        st.button(work.say("doubts.use"), on_click=work.visit.choose_features, args=([name], [name]))
