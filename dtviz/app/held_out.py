"""Controls for the held-out rows: a share of the table, those that a column marks, or a second file."""

import re
from functools import partial

import streamlit as st

from dtviz.app.page import tell
from dtviz.app.sources import Source
from dtviz.app.study import Study
from dtviz.app.visit import Visit
from dtviz.app.widgets import bound, controlled, distinct, file_button, option_buttons, toggle
from dtviz.app.work import USUAL_TEST_SHARE, Work, labelled_rows
from dtviz.evaluation.holdout import hold_out_is_possible
from dtviz.tables.table import as_typed
from dtviz.text import DtvizError, Message, shorten

MAX_MARKS = 12
HELD_MARK = re.compile("val|test|hold|held|prun|dev", re.IGNORECASE)


def held_out_controls(work: Work) -> None:
    visit, translate = work.visit, work.translate
    option_buttons(visit, Study.held_from)
    if work.study.held_from == "share":
        percent = bound(visit, Study.test_share, round(100 * work.test_share), lambda whole: whole / 100)
        st.slider(min_value=0, max_value=90, step=5, format="%d%%", **percent)
        toggle(visit, Study.stratify)
    elif work.study.held_from == "column":
        _column(work)
    else:
        source = visit.memory.listed("").get(work.study.held_file or "")
        tell(
            translate("held.file_is", name=shorten(source.name)) if source else translate("held.file_lead"),
            "quiet",
        )
        file_button(translate("held.file_lead"), "held_file", partial(_open_file, work))
        for notice in visit.notices:
            if notice.key == "held.refused":
                tell(translate.message(notice), "warning")
    if work.pruning == "reduced_error":
        option_buttons(visit, Study.validation)


def offer_held_out(work: Work, why: str) -> None:
    """For a page that needs held-out rows and has none. One press holds some out, for every page."""
    with st.container(key="offer", horizontal=True, vertical_alignment="center", gap="xsmall"):
        tell(why, "warning")
        if hold_out_is_possible(work.everything.data.size, USUAL_TEST_SHARE):
            st.button(
                work.translate("held.offer"), type="primary", on_click=hold_some_out, args=(work.visit,)
            )


def hold_some_out(visit: Visit) -> None:
    visit.change(Study.held_from, "share")
    visit.change(Study.test_share, USUAL_TEST_SHARE)


def _open_file(work: Work, source: Source) -> None:
    try:
        labelled_rows(work.everything.data, source)
    except DtvizError as error:
        work.visit.notices[:] = [Message("held.refused", why=error.message)]
    else:
        work.visit.hold_out_file(source)


def _column(work: Work) -> None:
    visit, translate, frame = work.visit, work.translate, work.table.frame
    few = [name for name in frame.columns if name != work.target and 2 <= frame[name].nunique() <= MAX_MARKS]
    names = distinct(
        {name: shorten(name) for name in dict.fromkeys([*few, *filter(None, [work.held_column])])}
    )
    if not names:
        return tell(translate("held.no_column", most=MAX_MARKS), "quiet")

    def marks(name: str) -> list[str]:
        """The likeliest to mean "held out" comes first: by its spelling, then the rarest."""
        counts = as_typed(frame[[name]].dropna())[name].value_counts(ascending=True)
        return sorted(counts.index, key=lambda mark: not HELD_MARK.search(mark))

    def choose(name: str | None) -> None:
        visit.change(Study.held_column, name)
        visit.change(Study.held_value, name and marks(name)[0])

    wiring = controlled(f"held_column_{translate.language}", work.held_column, choose)
    st.selectbox(
        translate("setting.held_column"),
        list(names),
        None,
        names.__getitem__,
        placeholder=translate("held.choose"),
        **wiring,
    )
    if work.held_column:
        options = list(dict.fromkeys([*marks(work.held_column), work.study.held_value or ""]))
        st.selectbox(options=options, **bound(visit, Study.held_value, work.study.held_value or ""))
    return None
