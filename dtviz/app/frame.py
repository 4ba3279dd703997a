"""What stands around every page: the bar, the line that says which tree this is, notices, and the next step."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtviz.app.bar import controls
from dtviz.app.dialogs import open_dialog
from dtviz.app.keeping import keep_in_browser
from dtviz.app.links import Shared
from dtviz.app.memory import AwaitedError
from dtviz.app.onward import next_step
from dtviz.app.page import tell
from dtviz.app.settling import settle
from dtviz.app.status import Status
from dtviz.app.visit import Asked, Visit, current_visit
from dtviz.app.waiting import showing_progress
from dtviz.app.widgets import bound
from dtviz.app.work import Work
from dtviz.text import DtvizError, languages, translator_for

ICONS = {"export": ":material/download:", "share": ":material/ios_share:"}


@contextmanager
def workbench(*, uses_table: bool = True) -> Iterator[tuple[Work, Status]]:
    """The controls come first, so that they work while the page does. The line comes last, and knows the page.

    A page with tables of its own says that it uses none of the study's, and gets no bar.
    """
    visit = current_visit()
    try:
        with showing_progress(visit.translate):
            _open_upload(visit)
            work = settle(visit)
            with st.container(key="frame"):
                status = Status(work, uses_table)
                bar = st.container(key="bar", horizontal=True, vertical_alignment="center", gap="xsmall")
                if uses_table and not visit[Shared.hide_settings]:
                    with bar:
                        controls(work)
                notices = st.empty()
                with st.container(key="page", gap="xsmall"):
                    try:
                        yield work, status
                    except DtvizError as error:
                        status.problem = error.message
                _surround(status, bar)
                status.show_notices(notices)
    except AwaitedError as awaited:
        _wait(visit, awaited.digest)
    visit.memory.wanted = None
    keep_in_browser(visit, waiting=False)
    visit.write_address(stepping=status.stepping)
    open_dialog(work)
    if status.to_follow:
        with showing_progress(visit.translate, "working_on"):
            status.to_follow()
        visit.followed = True
        st.rerun()
    visit.followed = False


def _open_upload(visit: Visit) -> None:
    try:
        if visit.arrived:
            visit.open(visit.arrived)
    except Exception:
        visit.arrived = None
        raise
    # A run that a newer one cuts short leaves the upload to that.
    visit.arrived = None


def _wait(visit: Visit, digest: str | None) -> NoReturn:
    """The browser's answer runs the page again."""
    tell(visit.translate("memory.opening"), "quiet")
    visit.memory.wanted = digest
    keep_in_browser(visit, waiting=True)
    st.stop()


def _surround(status: Status, bar: DeltaGenerator) -> None:
    visit, translate = status.work.visit, status.translate
    if not (status.has_player or status.problem) and status.leads_on and (step := next_step(visit)):
        st.button(f"{step[1]} →", on_click=visit.go, args=(step[0],), key="onward")
    if status.uses_table:
        with bar, st.container(key="status"):
            status.show_line()
    with st.container(key="corner", horizontal=True, vertical_alignment="center", width="content"):
        for dialog in [*["export"] * status.uses_table, "share"] * (not status.has_player):
            if st.button(
                translate(f"player.{dialog}"), icon=ICONS[dialog], type="tertiary", key=f"corner_{dialog}"
            ):
                visit.asked = Asked(dialog)
        _language(visit)


def _language(visit: Visit) -> None:
    st.segmented_control(
        options=languages(),
        format_func=lambda code: str(translator_for(code).locale.get_language_name()).capitalize(),
        required=True,
        label_visibility="collapsed",
        **bound(visit, Shared.lang, visit.translate.language),
    )
