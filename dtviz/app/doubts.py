"""What the reader of a table leaves to the visitor: an unsure target, and columns that number or count rows."""

import streamlit as st

from dtviz.app.labels import as_label
from dtviz.app.links import Shared
from dtviz.app.page import heading, tell
from dtviz.app.study import Study
from dtviz.app.widgets import controlled, distinct
from dtviz.app.work import Work
from dtviz.tables.table import as_typed
from dtviz.text import shorten


def ask_target(work: Work) -> None:
    visit, translate, table = work.visit, work.translate, work.table
    with st.container(border=True, key="which_target"):
        heading(translate("doubts.target"), translate("doubts.target_lead"))
        names = distinct({name: shorten(name) for name in table.usable})
        with st.container(horizontal=True, vertical_alignment="center"):
            for place, name in enumerate(table.likely_targets):
                st.button(
                    as_label(f"{names[name]} ({_values(work, name)})"),
                    key=f"likely_{place}",
                    on_click=visit.change,
                    args=(Study.target, name),
                )
            if others := [name for name in names if name not in table.likely_targets]:
                st.selectbox(
                    translate("doubts.other"),
                    others,
                    None,
                    format_func=names.__getitem__,
                    placeholder=translate("doubts.other"),
                    label_visibility="collapsed",
                    width=220,
                    **controlled(
                        f"other_target_{translate.language}", None, lambda to: visit.change(Study.target, to)
                    ),
                )


def _values(work: Work, name: str) -> str:
    """A few of a column's values, which say more than a name such as `Column 1`."""
    found = as_typed(work.table.frame[[name]].dropna().head(1000), work.translate.decimal)[name].unique()
    return ", ".join([*(shorten(text, 10) for text in found[:2]), *["…"] * (len(found) > 2)])


def unused_counter(work: Work) -> str | None:
    name, taken = work.table.counter, (work.target, work.held_column, *work.features)
    return None if name in taken or work.visit[Shared.hide_settings] else name


def offer_counter(work: Work, name: str) -> None:
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", key="counter"):
        tell(work.translate.message(work.table.left_out[name]), "quiet")
        st.button(work.translate("doubts.use"), on_click=work.visit.choose_features, args=([name], [name]))


def proposed_weights(work: Work) -> str | None:
    """Until the visitor has had their say."""
    return None if work.study.weights or work.visit[Shared.hide_settings] else work.weights


def offer_no_weights(work: Work, name: str) -> None:
    visit, translate = work.visit, work.translate
    with st.container(horizontal=True, vertical_alignment="center", key="counts", gap="xsmall"):
        tell(translate.message(work.table.left_out[name]), "quiet")
        st.button(translate("doubts.keep_weights"), on_click=visit.change, args=(Study.weights, name))
        st.button(translate("doubts.as_feature"), on_click=visit.choose_features, args=([name], [name]))
