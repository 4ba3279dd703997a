"""The Data page."""

from contextlib import suppress

import streamlit as st

from dtviz.app.frame import workbench
from dtviz.app.page import heading, tell
from dtviz.app.work import Work
from dtviz.text import DtvizError, Message, shorten
from dtviz.topics.data.page.columns import column_cards
from dtviz.topics.data.page.kept import own_tables_list
from dtviz.topics.data.page.reading import reading_controls
from dtviz.topics.data.page.typing_in import paste_box, rows_editor


def show() -> None:
    with workbench() as (work, status):
        visit, translate = work.visit, work.translate
        status.warn_of_reading = False
        if visit.refused is not None:
            refused, why = visit.refused
            with st.container(border=True):
                heading(
                    translate("data.refused", name=shorten(refused.name)), translate.message(why), small=True
                )
                with st.container(horizontal=True, vertical_alignment="bottom"):
                    reading_controls(
                        refused, None, translate, lambda **changes: visit.open(refused.overruled(**changes))
                    )
                st.button(translate("data.forget"), on_click=visit.forget_refused)

        table, target = work.table, None
        with suppress(DtvizError):
            target = work.target
        size = translate("data.size", rows=len(table.frame), columns=len(table.columns))
        heading(size, translate("data.lead", target=shorten(target)) if target else "")
        contents, decisions = st.columns([2.7, 1], gap="medium")
        with contents:
            columns, rows, paste = st.tabs(
                [translate(f"data.tab_{name}") for name in ("columns", "rows", "paste")]
            )
            with columns:
                column_cards(work, target)
            with rows:
                rows_editor(work)
            with paste:
                paste_box(work)
        with decisions, st.container(gap="xsmall"):
            heading(translate("data.decisions"), small=True)
            notes = _notes(work, target)
            for note in notes:
                tell(translate.message(note), "warning" if note in table.warnings else "plain")
            if not notes:
                tell(translate("data.no_notes"))
            reading_controls(work.source, table.reading, translate, visit.reread)
            own_tables_list(visit)


def _notes(work: Work, target: str | None) -> list[Message]:
    """The reader's decisions, but for those that the visitor has overruled since."""
    table, used = work.table, [target, *(work.features if target else ())]
    overruled = [why for name, why in table.left_out.items() if name in used]
    if target and table.weights and table.weights != work.weights:
        overruled.append(table.left_out[table.weights])
    guessing = not (work.study.target or work.undecided)
    return [
        n
        for n in table.reading.notes
        if n not in overruled and (guessing or not n.key.startswith("read.target"))
    ]
