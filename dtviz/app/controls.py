"""The bar at the top of every page: the data set, the upload, the target, and the settings behind a button."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import streamlit as st

from dtviz.app.dialogs import open_dialog
from dtviz.app.hosting import HOSTING, UPLOAD
from dtviz.app.links import Shared
from dtviz.app.page import tell
from dtviz.app.settling import settle
from dtviz.app.sources import Source, data_sets, title
from dtviz.app.status import Status
from dtviz.app.study import GROWTH, NO_LIMIT, Study
from dtviz.app.visit import Asked, Visit, current_visit
from dtviz.app.widgets import bound, distinct, number_box, option_buttons, toggle
from dtviz.app.work import Work
from dtviz.engine.criteria import criteria_for
from dtviz.text import DtvizError, languages, shorten, words_for

AUTOMATIC = "automatic"
OFFERED_DEPTHS = range(1, 21)


@contextmanager
def workbench(favourite: str | None = None) -> Iterator[tuple[Work, Status]]:
    """A page's frame. The bar is filled last, once the page has found out which settings hold."""
    visit = current_visit()
    work = settle(visit, favourite)
    status = Status(work)
    with st.container(key="frame"):
        bar = st.container(key="bar", horizontal=True, vertical_alignment="center", gap="xsmall")
        notices = st.empty()
        try:
            with st.container(key="page", gap="xsmall"):
                yield work, status
        except DtvizError as error:
            status.problem = error.message
        with bar:
            if status.uses_table:
                if not visit[Shared.hide_settings]:
                    _controls(work)
                with st.container(key="status"):
                    status.show_line()
        with st.container(key="corner", horizontal=True, vertical_alignment="center", width="content"):
            if not status.player_shares and st.button(work.say("player.share"), type="tertiary"):
                visit.asked = Asked("share")
            _language(visit)
        status.show_notices(notices)
    visit.write_address(stepping=status.stepping)
    open_dialog(work, status.tree)


def _controls(work: Work) -> None:
    visit, say = work.visit, work.say
    names = {name: title(name, say) for name in data_sets()}
    if visit.upload is not None:
        names = {UPLOAD: shorten(visit.upload.name), **names}
    st.selectbox(
        options=list(names),
        format_func=distinct(names).__getitem__,
        label_visibility="collapsed",
        width=200,
        **bound(visit, Study.data, visit.showing),
    )
    with suppress(DtvizError):
        target = work.target
        targets = {
            name: say("bar.target", name=shorten(name))
            for name in work.table.frame.columns
            if name == target or name in work.table.usable
        }
        st.selectbox(
            options=list(targets),
            format_func=distinct(targets).__getitem__,
            label_visibility="collapsed",
            width=210,
            **bound(visit, Study.target, target),
        )
    uploader(visit)
    with st.popover(say("bar.settings")), st.container(key="settings"), suppress(DtvizError):
        _settings(work)


def uploader(visit: Visit) -> None:
    # A new key after each upload empties the widget: the visit keeps the file, across pages too.
    turn = visit.uploads

    def receive() -> None:
        if file := st.session_state[f"upload_{turn}"]:
            visit.open(Source.uploaded(file.name, file.getvalue()))
            visit.uploads += 1

    st.file_uploader(
        visit.say("upload.button"),
        key=f"upload_{turn}",
        on_change=receive,
        label_visibility="collapsed",
        max_upload_size=HOSTING.upload_megabytes,
    )


def feature_picker(work: Work) -> None:
    names = distinct({name: shorten(name) for name in work.table.frame.columns if name != work.target})
    st.multiselect(
        options=list(names),
        format_func=names.__getitem__,
        placeholder=work.say("bar.usable_features"),
        **bound(work.visit, Study.features, list(work.features), tuple),
    )


def _settings(work: Work) -> None:
    visit, say = work.visit, work.say
    feature_picker(work)
    how, limits, held_out = st.columns([1.15, 1, 1], gap="medium")
    with how:
        option_buttons(visit, Study.task, work.everything.data.task)
        criteria = [criterion.name for criterion in criteria_for(work.everything.data.task)]
        option_buttons(visit, Study.criterion, work.options.criterion.name, criteria)
        for setting in GROWTH.values():
            if setting.options:
                option_buttons(visit, setting)
    with limits:
        depth = visit.study.max_depth or AUTOMATIC
        st.selectbox(
            options=list(dict.fromkeys([AUTOMATIC, NO_LIMIT, *OFFERED_DEPTHS, depth])),
            format_func=lambda value: (
                say(f"option.max_depth.{value}") if isinstance(value, str) else str(value)
            ),
            **bound(visit, Study.max_depth, depth, lambda value: None if value == AUTOMATIC else value),
        )
        for setting in GROWTH.values():
            if setting.bounds:
                number_box(visit, setting, placeholder=say("option.max_depth.none"))
    with held_out:
        st.slider(
            min_value=0,
            max_value=90,
            step=5,
            format="%d%%",
            **bound(visit, Study.test_share, round(100 * work.test_share), lambda percent: percent / 100),
        )
        number_box(visit, Study.seed)
        number_box(visit, Study.folds)
        option_buttons(visit, Study.rows)
        toggle(visit, Study.stratify)
    if visit.showing != UPLOAD and visit.showing not in HOSTING.files:
        tell(say(f"datasets.{visit.showing}.teaches"), "quiet")


def _language(visit: Visit) -> None:
    st.segmented_control(
        options=languages(),
        format_func=lambda code: str(words_for(code).locale.get_language_name()).capitalize(),
        required=True,
        label_visibility="collapsed",
        **bound(visit, Shared.lang, visit.say.language),
    )
