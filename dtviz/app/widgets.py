"""Widgets that show and change one of the shared settings."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from dtviz.app.setting import Setting, T
from dtviz.app.visit import Visit
from dtviz.text import Words


def controlled(key: str, value: Any, changed: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments that make a widget show `value`, wherever that came from, and report the user's changes."""
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: changed(st.session_state[key])}


def bound(
    visit: Visit, setting: Setting[T], shown: Any, store: Callable[[Any], T] = lambda v: v
) -> dict[str, Any]:
    """A widget's label, help and wiring. `shown` is the value in force, which may be a guess or a default."""
    say, name = visit.say, setting.name
    hint = say(f"hint.{name}") if f"hint.{name}" in say.catalogue else None
    # A widget remembers its choice by the label it showed, so another language needs another widget.
    wiring = controlled(f"{name}_{say.language}", shown, lambda value: visit.change(setting, store(value)))
    return {"label": say(f"setting.{name}"), "help": hint, **wiring}


def option_label(say: Words, name: str, option: object) -> str:
    return say(f"criterion.{option}.name" if name == "criterion" else f"option.{name}.{option}")


def option_buttons(
    visit: Visit, setting: Setting[Any], shown: str | None = None, options: Sequence[str] = (), **more: Any
) -> None:
    st.segmented_control(
        options=options or setting.options,
        format_func=partial(option_label, visit.say, setting.name),
        required=True,
        **bound(visit, setting, shown or visit[setting]),
        **more,
    )


def number_box(visit: Visit, setting: Setting[Any], **more: Any) -> None:
    assert setting.bounds is not None
    fine: dict[str, Any] = {"step": 0.005, "format": "%g"} if isinstance(setting.bounds[0], float) else {}
    st.number_input(
        min_value=setting.bounds[0],
        max_value=setting.bounds[1],
        value=None,
        **bound(visit, setting, visit[setting], lambda value: setting.default if value is None else value),
        **fine | more,
    )


def toggle(visit: Visit, setting: Setting[bool]) -> None:
    st.toggle(**bound(visit, setting, visit[setting]))


def distinct(labels: dict[str, str]) -> dict[str, str]:
    """Menus tell their options apart by label, so number the labels that shortening has made equal."""
    seen: dict[str, int] = {}
    for name, label in labels.items():
        seen[label] = seen.get(label, 0) + 1
        labels[name] = label if seen[label] == 1 else f"{label} ({seen[label]})"
    return labels
