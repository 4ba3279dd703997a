"""Tables that come from the keyboard: a small one edited in place, or text pasted from elsewhere."""

import json
from functools import partial

import pandas as pd
import streamlit as st

from dtviz.app.page import tell
from dtviz.app.sources import Source, is_own, title
from dtviz.app.widgets import mounted, typed
from dtviz.app.work import Work
from dtviz.tables.retyping import editable
from dtviz.tables.table import as_typed
from dtviz.text import DtvizError, languages, translator_for

EDITABLE_ROWS, EDITABLE_COLUMNS = 500, 40
PREVIEW_ROWS, PREVIEW_COLUMNS = 500, 100


def rows_editor(work: Work) -> None:
    """The rows, which can be changed if the table is small."""
    translate, frame = work.translate, work.table.frame
    # Numbered columns with labels: Streamlit gives some column names, such as `_index`, a meaning of its own.
    labels = {
        f"c{position}": st.column_config.TextColumn(name, width="medium" if len(name) > 30 else None)
        for position, name in enumerate(frame.columns[:PREVIEW_COLUMNS])
    }
    if len(frame) > EDITABLE_ROWS or frame.shape[1] > EDITABLE_COLUMNS:
        shown = as_typed(frame.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS]).set_axis(list(labels), axis=1)
        tell(translate("data.preview", rows=len(shown), columns=len(labels), most=EDITABLE_ROWS), "quiet")
        st.dataframe(shown.set_axis(shown.index + 1), column_config=labels, placeholder="")
        return
    visit, note = work.visit, f"edits.{work.study.data}"
    cells = editable(work.table).set_axis(list(labels), axis=1).reset_index(drop=True)
    tell(translate("data.edit_hint"), "quiet")
    # The editor works out its result from what it was first given, so that must stay the same while it lives.
    editor = mounted(f"editor_{hash(work.source)}", visit.memory.notes.get(note, ""))
    base: pd.DataFrame = st.session_state.setdefault(f"base_{editor.key}", _unpacked(editor.value, cells))
    edited = st.data_editor(
        base,
        column_config=labels,
        num_rows="dynamic",
        hide_index=True,
        placeholder="",
        row_height=28,
        height=min(len(base), 14) * 28 + 68,
        key=editor.key,
    ).fillna("")
    changed = edited.to_numpy().tolist() != cells.to_numpy().tolist()
    editor.value = json.dumps(edited.to_numpy().tolist()) * changed
    visit.memory.keep(note, editor.value)

    def use() -> None:
        before, old = (
            work.study.data,
            work.source.name if is_own(work.study.data) else title(work.study.data, translate),
        )
        again = any(old.endswith(translator_for(code)("data.edited", name="")) for code in languages())
        try:
            name = old if again else translate("data.edited", name=old)
            sure = None if work.table.likely_targets else work.table.target
            source = work.source.retyped(name, edited.set_axis(frame.columns, axis=1), sure)
        except DtvizError as error:
            visit.notices[:] = [error.message]
            return
        visit.open(source, edited=True)
        if visit.study.data != before:
            visit.memory.keep(note, "")
            if again:
                visit.memory.drop_file(before)

    with st.container(horizontal=True):
        st.button(translate("data.use_edited"), type="primary", disabled=not changed, on_click=use)
        st.button(
            translate("data.discard"), disabled=not changed, on_click=visit.memory.keep, args=(note, "")
        )


def _unpacked(text: str, cells: pd.DataFrame) -> pd.DataFrame:
    """Edits that were kept but not used yet, if they still fit the table."""
    try:
        return pd.DataFrame(json.loads(text), columns=cells.columns, dtype=object)
    except (ValueError, TypeError):
        return cells


def paste_box(work: Work) -> None:
    visit, translate = work.visit, work.translate
    with st.form("paste", border=False):
        box = partial(
            st.text_area,
            translate("data.paste_hint"),
            height=300,
            placeholder=translate("data.paste_example"),
        )
        text = typed(visit, "", "pasted", box, str)
        if st.form_submit_button(translate("data.use_pasted"), type="primary"):
            again = any(work.source.name == translator_for(code)("data.pasted") for code in languages())
            visit.open(Source.uploaded(translate("data.pasted"), text.encode()), edited=again)
            st.rerun()
