"""The player on a page, and the messages it sends back."""

import hashlib
import json
from collections.abc import Callable, Hashable, Mapping
from typing import Any

import streamlit as st

from dtviz.app.cache import BOARDS
from dtviz.app.routes import asset_address
from dtviz.app.visit import Visit
from dtviz.story.board import Json, to_bytes
from dtviz.story.markup import Markup

Handlers = Mapping[str, Callable[[dict[str, Any]], object]]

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
    build: Callable[[], Json],
    *,
    variant: Hashable = (),
    handlers: Handlers | None = None,
    key: str = "player",
    start: Mapping[str, str] | None = None,
    **page: Any,
) -> None:
    """Show the storyboard that `build` makes, which is cached under `series`, `variant` and the language.

    When only `variant` or the language changes, the player keeps its frame. `handlers` take the player's
    messages by their `type`, before the page runs again. `page` is `Board["page"]` in player/board.d.ts.
    """
    handlers = handlers or {}
    page = {"series": _name(series), **page}
    identity = (series, variant, visit.say.language, json.dumps(page))
    board = BOARDS.get(identity, lambda: to_bytes(build() | {"page": page}), len)
    # Outside the cache and the id: another start is not another storyboard.
    board = b'%s,"start":%s}' % (board[:-1], json.dumps(start).encode())

    def receive() -> None:
        message = st.session_state[key].get("message")
        if not isinstance(message, dict):
            return
        if message.get("type") in page.get("actions", ()):
            visit.asked = message
        elif message.get("type") in handlers:
            handlers[message["type"]](message)

    # Plotly's styles do not reach into a shadow root.
    component = st.components.v2.component("dtviz_player", js=_loader("render"), isolate_styles=False)
    component(data=board, key=key, on_message_change=receive)


def show_markup(markup: Markup, key: str) -> None:
    """Show our own HTML as it is. `st.html` would drop its formulas and drawings."""
    st.components.v2.component("dtviz_markup", js=MARKUP, isolate_styles=False)(
        data={"html": markup}, key=key
    )


def recall_place(series: Hashable, receive: Callable[[dict[str, str]], object]) -> None:
    """Ask the browser where the player of `series` was left, since stepping never tells Python."""

    def received() -> None:
        if isinstance(place := st.session_state["recall"].get("place"), dict):
            receive(place)

    component = st.components.v2.component("dtviz_recall", js=_loader("recall"))
    component(data=_name(series), key="recall", on_place_change=received)


def _name(series: Hashable) -> str:
    return hashlib.sha256(repr(series).encode()).hexdigest()[:16]


def _loader(function: str) -> str:
    return LOADER % (json.dumps(asset_address() + "player/streamlit.js"), function)
