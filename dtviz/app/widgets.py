"""Widgets that show and change one of the shared settings."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from dtviz.app.settings import SETTINGS
from dtviz.app.visit import Visit
from dtviz.text import Words


def controlled(key: str, value: Any, changed: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments that make a widget show `value`, wherever that came from, and report the user's changes."""
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: changed(st.session_state[key])}


def bound(visit: Visit, name: str, shown: Any, store: Callable[[Any], Any] = lambda v: v) -> dict[str, Any]:
    """A widget's label, help and wiring. `shown` is the value in force, which may be a guess or a default."""
    say = visit.say
    hint = say(f"hint.{name}") if f"hint.{name}" in say.catalogue else None
    # A widget remembers its choice by the label it showed, so another language needs another widget.
    wiring = controlled(f"{name}_{say.language}", shown, lambda value: visit.change(name, store(value)))
    return {"label": say(f"setting.{name}"), "help": hint, **wiring}


def option_label(say: Words, name: str, option: object) -> str:
    return say(f"criterion.{option}.name" if name == "criterion" else f"option.{name}.{option}")


def option_buttons(
    visit: Visit, name: str, shown: str | None = None, options: Sequence[str] = (), **more: Any
) -> None:
    say = visit.say
    st.segmented_control(
        options=options or SETTINGS[name].options,
        format_func=lambda option: option_label(say, name, option),
        required=True,
        **bound(visit, name, shown or visit[name]),
        **more,
    )


def number_box(visit: Visit, name: str, **more: Any) -> None:
    setting = SETTINGS[name]
    assert setting.bounds is not None
    st.number_input(
        min_value=setting.bounds[0],
        max_value=setting.bounds[1],
        value=None,
        **bound(visit, name, visit[name], lambda value: setting.default if value is None else value),
        **more,
    )


def toggle(visit: Visit, name: str) -> None:
    st.toggle(**bound(visit, name, visit[name]))
