"""The player on a page, and the messages it sends back."""

import hashlib
import json
from collections.abc import Callable, Hashable, Mapping
from typing import Any

import streamlit as st

from dtviz.ui.cache import BOARDS
from dtviz.ui.routes import asset_address
from dtviz.ui.visit import Visit
from dtviz.views.board import Json, to_bytes

Handlers = Mapping[str, Callable[[dict[str, Any]], object]]

LOADER = """
const { render } = await import(new URL(%s, location.href));
export default render;
"""


def show_player(
    visit: Visit,
    series: Hashable,
    build: Callable[[], Json],
    *,
    variant: Hashable = (),
    handlers: Handlers | None = None,
    key: str = "player",
    **page: Any,
) -> None:
    """Show the storyboard that `build` makes, which is cached under `series`, `variant` and the language.

    When only `variant` or the language changes, the player keeps its frame. `handlers` take the player's
    messages by their `type`, before the page runs again. `page` is `Board["page"]` in player/board.d.ts.
    """
    handlers = handlers or {}
    page = {"series": hashlib.sha256(repr(series).encode()).hexdigest()[:16], **page}
    identity = (series, variant, visit.say.language, json.dumps(page))
    board = BOARDS.get(identity, lambda: to_bytes(build() | {"page": page}), len)

    def receive() -> None:
        message = st.session_state[key].get("message")
        if isinstance(message, dict) and message.get("type") in handlers:
            handlers[message["type"]](message)

    loader = LOADER % json.dumps(asset_address() + "streamlit.js")
    # Plotly's styles do not reach into a shadow root.
    component = st.components.v2.component("dtviz_player", js=loader, isolate_styles=False)
    component(data=board, key=key, on_message_change=receive)
