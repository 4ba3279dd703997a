"""A `Control` as a Streamlit widget. The widget shows the state's value, and only reports what the visitor does."""

import secrets
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
import streamlit as st

from dtviz.app.connection import Connection, reported
from dtviz.app.repeating import Repeater
from dtviz.session.elements import Control
from dtviz.session.hosting import HOSTING
from dtviz.session.sources import Source


@dataclass
class Mounted:
    """A widget as the browser has it: what it was first given, and the value that it holds now."""

    key: str
    first: Control
    value: Any
    # The last that was drawn. A repeated widget keeps its old callback, which must not make an old event.
    last: Control
    repeater: Repeater = field(default_factory=Repeater)


def draw_control(control: Control, connection: Connection) -> None:
    """A value or a label that did not come from the widget itself gets a new widget.

    One in a closed panel never hears of a change, and would send its old value with the next press.
    """
    known: dict[str, Mounted] = connection.mounted
    widget = known.get(control.name)
    if not widget or (widget.value, widget.first.options, widget.first.bounds) != (
        control.value,
        control.options,
        control.bounds,
    ):
        widget = known[control.name] = Mounted(
            f"{control.name}_{secrets.token_hex(3)}", control, control.value, control
        )
    widget.last = control

    def report() -> None:
        value = reported(widget.key, widget.value)
        if control.kind == "grid":
            value = _edited(widget.first, value)
        if value != widget.value:
            widget.value = value
            entered = Source.uploaded(value.name, value.getvalue()) if control.kind == "file" else value
            connection.entries.append(widget.last.on_change(entered))

    if control.kind == "grid":
        _grid(widget.first, key=widget.key, on_change=report)
    elif control.kind == "pages":
        st.pagination(control.bounds[1], default=control.value, key=widget.key, on_change=report)
    else:
        look = vars(control) | {"on_change": None, "options": list(control.options.items())}
        widget.repeater.draw(widget.key, look, lambda: _widget(control, key=widget.key, on_change=report))


def _widget(control: Control, **wiring: Any) -> None:
    value, options, (low, high) = control.value, list(control.options), control.bounds
    if control.open_ended:
        options = list(
            dict.fromkeys([*options, *(value if isinstance(value, list) else filter(None, [value]))])
        )
    wiring |= {"label": control.label, "help": control.hint, "disabled": control.disabled}
    wiring |= {"label_visibility": "visible" if control.show_label else "collapsed"}
    wiring |= {"width": control.width} if control.width else {}
    listed: dict[str, Any] = {
        "options": options,
        "format_func": lambda one: control.options.get(one, one),
        **wiring,
    }
    typed: dict[str, Any] = {"placeholder": control.placeholder, **wiring}
    menu: dict[str, Any] = {
        "placeholder": control.placeholder,
        "accept_new_options": control.open_ended,
        **listed,
    }
    # Only a menu whose default is None can be emptied, so its first value goes by the session. A closed panel would
    # miss that value, so such a menu cannot stand in one.
    if value is not None and control.clearable and control.kind == "menu":
        st.session_state.setdefault(wiring["key"], value)
    match control.kind:
        case "menu":
            st.selectbox(index=None if control.clearable or value is None else options.index(value), **menu)
        case "tags":
            st.multiselect(default=value, **menu)
        case "buttons":
            st.segmented_control(default=value, required=value is not None, **listed)
        case "pills":
            st.pills(selection_mode="multi", default=value, **listed)
        case "toggle" | "checkbox":
            (st.toggle if control.kind == "toggle" else st.checkbox)(value=value, **wiring)
        case "number":
            st.number_input(min_value=low, max_value=high, value=value, **typed)
        case "slider":
            steps: dict[str, Any] = {"step": 5, "format": "%d%%"} if control.percent else {}
            st.slider(min_value=low, max_value=high, value=value, **steps, **wiring)
        case "text":
            st.text_input(value=value, **typed)
        case "area":
            st.text_area(value=value, height=300, **typed)
        case "file":
            st.file_uploader(max_upload_size=HOSTING.upload_megabytes, **wiring)


def _grid(control: Control, **wiring: Any) -> None:
    """The editor works out its result from what it was first given, so that stays the same while it lives."""
    config = {
        key: st.column_config.TextColumn(name, width="medium" if len(name) > 30 else None)
        for key, name in control.options.items()
    }
    # The rows have the numbers that warnings call them by.
    cells = pd.DataFrame(control.value, range(1, len(control.value) + 1), list(config), dtype=object)
    if control.disabled:
        st.dataframe(cells, column_config=config, placeholder="")
        return
    height = min(len(cells), 12) * 28 + 68
    st.data_editor(
        cells,
        column_config=config,
        num_rows="dynamic",
        hide_index=False,
        placeholder="",
        row_height=28,
        height=height,
        **wiring,
    )


def _edited(first: Control, edits: dict[str, Any]) -> list[list[str]]:
    """The grid's rows after the editor's changes."""
    kept = (
        dict(zip(first.options, row, strict=True)) | edits["edited_rows"].get(at, {})
        for at, row in enumerate(first.value)
        if at not in edits["deleted_rows"]
    )
    return [[row.get(key) or "" for key in first.options] for row in (*kept, *edits["added_rows"])]
