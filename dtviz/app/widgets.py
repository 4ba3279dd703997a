"""Widgets that show and change one of the shared settings."""

import secrets
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from dtviz.app.hosting import HOSTING
from dtviz.app.setting import Setting, T
from dtviz.app.sources import Source, hashed
from dtviz.app.visit import Visit
from dtviz.text import Translator


@dataclass
class Mounted:
    """A widget as the browser has it."""

    key: str
    value: Any
    # Whether it has reported, so that the browser is sure to hold its value.
    heard: bool = False


def mounted(name: str, value: Any) -> Mounted:
    """A value that did not come from the widget itself gets a new widget.

    One in a closed panel never hears of the change, and would send its old value with the next press.
    """
    known: dict[str, Mounted] = st.session_state.setdefault("mounted", {})
    if name not in known or known[name].value != value:
        known[name] = Mounted(f"{name}_{secrets.token_hex(3)}", value)
    return known[name]


def controlled(name: str, value: Any, changed: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments that make a widget show `value`, and report only what the user then does to it."""
    widget = mounted(name, value)
    widget.heard &= widget.key in st.session_state
    # Until it has reported it is told on every run, since it may first be drawn much later, when its panel opens.
    if value is not None and not widget.heard:
        st.session_state[widget.key] = value

    def report() -> None:
        if (new := st.session_state.get(widget.key, widget.value)) != widget.value:
            widget.value, widget.heard = new, True
            changed(new)

    return {"key": widget.key, "on_change": report}


def typed(visit: Visit, about: str, name: str, widget: Callable[..., T], read: Callable[[str], T]) -> T:
    """A widget for something that is typed or picked and is no setting. The visitor's browser keeps it.

    `widget` takes a `key`, and `read` turns the kept text, which may be empty, into its value. `about` is
    the table that it belongs to, if any.
    """
    note = hashed(about) + hashed(name)
    kept = mounted(
        f"typed-{note}_{visit.translate.language}", read(visit.memory.notes.get(f"typed.{note}", ""))
    )
    # Only at first, or a run of the page would wipe what is being typed.
    if kept.value is not None:
        st.session_state.setdefault(kept.key, kept.value)
    value = widget(key=kept.key)
    if value != kept.value:
        kept.value = value
        visit.memory.keep(f"typed.{note}", "" if value is None else str(value))
    return value


def whole_number(default: T, among: Container[int]) -> Callable[[str], int | T]:
    """For `typed`."""
    return lambda text: int(text) if text.isdecimal() and len(text) < 12 and int(text) in among else default


def file_button(label: str, name: str, opened: Callable[[Source], object]) -> None:
    """An uploader that hands its file on and is empty again."""

    def receive(file: Any) -> None:
        if file:
            opened(Source.uploaded(file.name, file.getvalue()))

    wiring = controlled(name, None, receive)
    st.file_uploader(label, label_visibility="collapsed", max_upload_size=HOSTING.upload_megabytes, **wiring)


def bound(
    visit: Visit, setting: Setting[T], shown: Any, store: Callable[[Any], T] = lambda v: v, about: object = ()
) -> dict[str, Any]:
    """A widget's label, help and wiring. `shown` is the value in force, which may be a guess or a default."""
    translate, name = visit.translate, setting.name
    hint = translate(f"hint.{name}") if f"hint.{name}" in translate.catalogue else None
    # A widget remembers its choice by the label it showed, so another language needs another widget,
    # and so does anything else, `about`, that its labels depend on.
    wiring = controlled(
        f"{name}_{translate.language}_{hashed(repr(about))}",
        shown,
        lambda value: visit.change(setting, store(value)),
    )
    return {"label": translate(f"setting.{name}"), "help": hint, **wiring}


def option_label(translate: Translator, name: str, option: object) -> str:
    return translate(f"criterion.{option}.name" if name == "criterion" else f"option.{name}.{option}")


def option_buttons(
    visit: Visit, setting: Setting[Any], shown: str | None = None, options: Sequence[str] = (), **more: Any
) -> None:
    st.segmented_control(
        options=options or setting.options,
        format_func=partial(option_label, visit.translate, setting.name),
        required=True,
        **bound(visit, setting, shown or visit[setting]),
        **more,
    )


def number_box(visit: Visit, setting: Setting[Any], shown: float | None = None, **more: Any) -> None:
    assert setting.bounds is not None
    fine: dict[str, Any] = {"step": 0.005, "format": "%g"} if isinstance(setting.bounds[0], float) else {}
    st.number_input(
        min_value=setting.bounds[0],
        max_value=setting.bounds[1],
        value=None,
        **bound(
            visit,
            setting,
            visit[setting] if shown is None else shown,
            lambda value: setting.default if value is None else value,
        ),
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
