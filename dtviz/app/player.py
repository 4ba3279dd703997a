"""The player on a page, and the messages it sends back."""

import hashlib
import json
from collections.abc import Callable, Hashable, Mapping
from typing import Any, Unpack

import orjson
import streamlit as st
from markupsafe import Markup

from dtviz.app.cache import BOARDS
from dtviz.app.routes import asset_address
from dtviz.app.visit import Asked, Visit
from dtviz.app.work import Grown, Work
from dtviz.story.board import as_json
from dtviz.story.parts import Board, PageOptions, Place
from dtviz.story.plots import Plot

Handlers = Mapping[str, Callable[[dict[str, Any]], object]]

# A picture that a topic lends to the lesson. It draws on the page, or gives `Play` the maker of a storyboard.
Play = Callable[[Callable[[], Board]], None]
Figure = Callable[[Work, Grown, Play], None]

MARKUP = """
export default ({ parentElement, data }) => {
  (parentElement.querySelector(":scope > div") ?? parentElement.appendChild(document.createElement("div")))
    .innerHTML = data.html;
};
"""
LOADER = """
const player = await import(new URL(%s, location.href));
export default player.%s;
"""


def show_player(
    visit: Visit,
    series: Hashable,
    build: Callable[[], Board],
    *,
    variant: Hashable = (),
    handlers: Handlers | None = None,
    start: Place | None = None,
    **page: Unpack[PageOptions],
) -> None:
    """Show the storyboard that `build` makes, which is cached under `series`, `variant` and the language.

    When only `variant` or the language changes, the player keeps its frame. `handlers` take the player's
    messages by their `type`, before the page runs again.
    """
    handlers, options = handlers or {}, {"series": _name(series), **page}
    identity = (series, variant, visit.say.language)
    board = BOARDS.get(identity, lambda: as_json(build()), len)
    # The id comes first, so that the player can tell a storyboard that it has without parsing it.
    parcel = {"id": _name((identity, page)), "page": options, "start": start, "board": orjson.Fragment(board)}

    def receive() -> None:
        message = st.session_state["player"].get("message")
        if not isinstance(message, dict):
            return
        if message.get("type") in page.get("actions", ()):
            place = message.get("place")
            visit.asked = Asked(message["type"], place if isinstance(place, dict) else {})
        elif message.get("type") in handlers:
            handlers[message["type"]](message)

    # Plotly's styles do not reach into a shadow root.
    component = st.components.v2.component("dtviz_player", js=_loader("render"), isolate_styles=False)
    component(data=as_json(parcel), key="player", on_message_change=receive)


def show_markup(markup: Markup, key: str) -> None:
    """Show our own HTML as it is. `st.html` would drop its formulas and drawings."""
    st.components.v2.component("dtviz_markup", js=MARKUP, isolate_styles=False)(
        data={"html": str(markup)}, key=key
    )


def show_plots(key: str, *plots: Plot) -> None:
    """Side by side. `st.plotly_chart` would load a second plotly.js, and go blank at every change."""
    component = st.components.v2.component("dtviz_plots", js=_loader("plots"), isolate_styles=False)
    component(data=as_json(plots), key=key)


def recall_place(series: Hashable, receive: Callable[[dict[str, str]], object]) -> None:
    """Ask the browser where the player of `series` was left, since stepping never tells Python."""

    def received() -> None:
        if isinstance(place := st.session_state["recall"].get("place"), dict):
            receive(place)

    component = st.components.v2.component("dtviz_recall", js=_loader("recall"))
    component(data=_name(series), key="recall", on_place_change=received)


def _name(series: object) -> str:
    return hashlib.sha256(repr(series).encode()).hexdigest()[:16]


def _loader(function: str) -> str:
    return LOADER % (json.dumps(asset_address() + "player/streamlit.js"), function)
