"""Controls that show and change a setting, or a note in the visitor's browser."""

import re
from collections.abc import Callable, Container, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from dtviz.session.elements import Control
from dtviz.session.events import REFUSED, change, keep_typed
from dtviz.session.settings import Setting
from dtviz.session.sources import Source, hashed
from dtviz.session.state import Event, State, event
from dtviz.session.store import AwaitedError
from dtviz.session.typed import CONTROL, NOTE
from dtviz.text import DtvizError, Message, Translator, distinct, shorten
from dtviz.text.names import short_names


def control(
    state: State, setting: Setting[Any], kind: Any, value: Any = None, options: Any = None, **look: Any
) -> Control:
    """`value` is the one in force, where that is a guess or a default. `on_change` may stand in for a plain change."""
    translate, name = state.translate, setting.name
    look.setdefault("hint", translate(f"hint.{name}") if f"hint.{name}" in translate.catalogue else None)
    on_change = look.pop("on_change", partial(change, setting))
    shown = state[setting] if value is None else value
    return Control(kind, name, translate(f"setting.{name}"), shown, on_change, options or {}, **look)


def choice(
    state: State,
    setting: Setting[Any],
    value: Any = None,
    among: Iterable[Any] = (),
    kind: str = "buttons",
    **look: Any,
) -> Control:
    """One of the setting's options, or of those `among` them."""
    return control(
        state, setting, kind, value, labels(state.translate, setting.name, among or setting.options), **look
    )


def labels(translate: Translator, name: str, options: Iterable[Any]) -> dict[Any, str]:
    key = "criterion.{1}.name" if name == "criterion" else "option.{0}.{1}"
    return {option: translate(key.format(name, option)) for option in options}


def number_box(state: State, setting: Setting[Any], value: float | None = None, **look: Any) -> Control:
    """A whole number gets a stepper, unless it is `clearable`. An empty box sets the default."""
    assert setting.bounds is not None

    def enter(number: float | None) -> Event:
        return change(setting, setting.default if number is None else number)

    box = control(state, setting, "number", value, bounds=setting.bounds, on_change=enter, **look)
    kind = type(setting.bounds[0])
    return box if kind is int and not box.clearable else as_text_box(state.translate, box, kind)


def as_text_box(translate: Translator, box: Control, kind: Callable[[str], float] = float) -> Control:
    """A number's box as a text box, which takes either decimal mark. A browser's own would read 0,02 as 2."""
    (low, high), enter, name = box.bounds, box.on_change, box.label.strip("` ")

    @event
    def read(state: State, text: str) -> State:
        # The visitor who goes on to the next box may not have seen that this one was refused.
        others = [one for one in state.notices if one.key == REFUSED and one.values["box"] != name]
        try:
            number = _typed_number(text, kind, low, high, translate)
        except DtvizError as error:
            return replace(state, notices=(*others, Message(REFUSED, box=name, why=error.message)))
        state = enter(number)(state)
        return replace(state, notices=(*others, *state.notices))

    text = "" if box.value is None else f"{box.value:.12g}".replace(".", translate.decimal)
    box.kind, box.value, box.on_change = "text", text, read
    return box


def _typed_number(
    text: str, kind: Callable[[str], float], low: float, high: float, translate: Translator
) -> float | None:
    """None for an empty box."""
    plain = re.sub(r"(?<=\d)\s(?=\d{3})", "", text.strip())
    group, decimal = map(re.escape, (translate.group, translate.decimal))
    if re.fullmatch(rf"[1-9]\d{{0,2}}({group}\d{{3}})+({decimal}\d+|{group}\d{{3}})", plain):
        plain = plain.replace(translate.group, "")
    if re.fullmatch(rf"[1-9]\d{{0,2}}{group}\d{{3}}", plain):
        whole = plain.replace(translate.group, "")
        if kind is not int:
            raise DtvizError(
                "app.two_readings", text=plain, large=whole, small=translate.exact(int(whole) / 1000)
            )
        plain = whole
    if not plain:
        return None
    with suppress(ValueError):
        if low <= (number := kind(plain.replace(",", "."))) <= high:
            return number
    key = "app.not_whole" if kind is int else "app.not_in_range" if high < 1e300 else "app.not_at_least"
    raise DtvizError(key, text=shorten(text), low=translate.exact(low), high=high)


def typed(
    state: State, about: str, name: str, kind: Any, label: str, read: Callable[[str], Any] = str, **look: Any
) -> Control:
    """For what is typed or picked and is no setting. `about` is the table that it belongs to, if any.

    The browser keeps it as text, which `read` turns into the control's value. Raises `AwaitedError` until the browser
    has sent that, since a later arrival would replace what is being typed.
    """
    if not state.store.loaded:
        raise AwaitedError
    note = hashed(about) + hashed(name)

    def keep(value: object) -> Event:
        return keep_typed(NOTE + note, "" if value is None else str(value))

    return Control(kind, CONTROL + note, label, read(state.store.notes.get(NOTE + note, "")), keep, **look)


def whole_number(default: int, among: Container[int]) -> Callable[[str], int]:
    """A `read` for `typed`."""
    return lambda text: int(text) if text.isdecimal() and len(text) < 12 and int(text) in among else default


def file_button(name: str, label: str, on_open: Callable[[Source], Event]) -> Control:
    return Control("file", name, label, None, on_open, show_label=False)


def column_labels(names: Iterable[str]) -> dict[str, str]:
    labels = short_names(listed := tuple(names), 40)
    return distinct({name: labels[name] for name in listed})


def as_label(text: str) -> str:
    """A user's text for a label, which is Markdown. In a code span, nothing is formatted or fetched."""
    if re.fullmatch(r"[^\W_][\w ,'’“”≤?()…]*(\.\d+|\.)?", text) and "__" not in text and " _" not in text:
        return text
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}"
