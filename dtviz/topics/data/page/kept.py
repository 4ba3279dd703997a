"""The tables that the visitor's browser keeps, and how to forget them."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from dtviz.app.bar import own_tables
from dtviz.app.page import heading, tell
from dtviz.app.visit import Visit
from dtviz.text import shorten


def own_tables_list(visit: Visit) -> None:
    translate = visit.translate
    heading(translate("kept.heading"), translate("kept.lead"), small=True)
    for key, source in own_tables(visit).items():
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            tell(shorten(source.name, 30))
            if st.button(translate("kept.forget"), key=f"forget_{key}", type="tertiary"):
                _confirm(visit, translate("kept.sure", name=shorten(source.name)), partial(visit.forget, key))
    if st.button(translate("kept.forget_all")):
        _confirm(visit, translate("kept.sure_all"), visit.forget_everything)


def _confirm(visit: Visit, question: str, forget: Callable[[], None]) -> None:
    @st.dialog(visit.translate("kept.heading"))
    def ask() -> None:
        tell(question)
        if st.button(visit.translate("kept.yes"), type="primary"):
            forget()
            st.rerun()

    ask()
