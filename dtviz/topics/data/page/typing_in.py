"""Tables that come from the keyboard: a small one edited in place, or text pasted from elsewhere."""

import pandas as pd
import streamlit as st

from dtviz.app.hosting import UPLOAD
from dtviz.app.page import tell
from dtviz.app.sources import Source, title
from dtviz.app.work import Work
from dtviz.tables.table import as_typed

EDITABLE_ROWS, EDITABLE_COLUMNS = 500, 40
PREVIEW_ROWS, PREVIEW_COLUMNS = 500, 100


def rows_editor(work: Work, target: str | None) -> None:
    """The rows, which can be changed if the table is small."""
    say, frame = work.say, work.table.frame
    # Numbered columns with labels: Streamlit gives some column names, such as `_index`, a meaning of its own.
    labels = {
        f"c{position}": st.column_config.TextColumn(name, width="medium" if len(name) > 30 else None)
        for position, name in enumerate(frame.columns[:PREVIEW_COLUMNS])
    }
    if len(frame) > EDITABLE_ROWS or frame.shape[1] > EDITABLE_COLUMNS:
        shown = as_typed(frame.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS]).set_axis(list(labels), axis=1)
        tell(say("data.preview", rows=len(shown), columns=len(labels), most=EDITABLE_ROWS), "quiet")
        st.dataframe(shown.set_axis(shown.index + 1), column_config=labels, placeholder="")
        return
    cells = as_typed(frame)
    cells.columns = pd.Index(labels)
    tell(say("data.edit_hint"), "quiet")
    edited = st.data_editor(
        cells,
        column_config=labels,
        num_rows="dynamic",
        hide_index=True,
        placeholder="",
        row_height=28,
        height=min(len(cells), 14) * 28 + 68,
        key=f"editor_{hash(work.source)}",
    )
    showing = work.visit.showing or UPLOAD
    name = work.source.name if showing == UPLOAD else say("data.edited", name=title(showing, say))
    source = work.source.retyped(name, edited.set_axis(frame.columns, axis=1), target)
    st.button(
        say("data.use_edited"),
        type="primary",
        disabled=edited.equals(cells),
        on_click=work.visit.open,
        args=(source,),
    )


def paste_box(work: Work) -> None:
    say = work.say

    def receive() -> None:
        work.visit.open(Source.uploaded(say("data.pasted"), st.session_state["pasted"].encode()))

    with st.form("paste", border=False):
        st.text_area(
            say("data.paste_hint"),
            height=300,
            placeholder=say("data.paste_example"),
            key="pasted",
            persist_state="session",
        )
        st.form_submit_button(say("data.use_pasted"), type="primary", on_click=receive)
