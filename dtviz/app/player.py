"""The player on a page, and the messages it sends back."""

import hashlib
import json
from collections.abc import Callable, Hashable, Mapping
from typing import Any, Unpack

import orjson
import streamlit as st
from markupsafe import Markup

from dtviz.app.cache import BOARDS
from dtviz.app.onward import next_step
from dtviz.app.routes import asset_address
from dtviz.app.visit import Asked, Visit
from dtviz.story.board import as_json
from dtviz.story.parts import Board, PageOptions, Place
from dtviz.story.plots import Plot
from dtviz.text import Translator

Handlers = Mapping[str, Callable[[dict[str, Any]], object]]


MARKUP = """
export default ({ parentElement, data }) => {
  (parentElement.querySelector(":scope > div") ?? parentElement.appendChild(document.createElement("div")))
    .innerHTML = data.html;
};
"""
# Files are found as Streamlit finds its own: from the address that the page was loaded at, whatever its prefix.
LOADER = """
const module = import(new URL(%s, performance.getEntriesByType("navigation")[0].name));
export default (component) => {
  const started = module.then((loaded) => loaded.%s(component));
  return () => started.then((stop) => stop?.());
};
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
    handlers, options = handlers or {}, {"series": _name(series), "tree": _name((series, variant)), **page}
    step = next_step(visit) if page.get("actions") else None
    options["onward"] = step and step[1]
    identity = (series, variant, visit.translate.language)
    board = BOARDS.get(identity, lambda: as_json(build()), len)
    # The id comes first, so that the player can tell a storyboard that it has without parsing it.
    parcel = {
        "id": _name((identity, options)),
        "page": options,
        "start": start,
        "board": orjson.Fragment(board),
    }

    if page.get("reports"):
        visit.alpha_from = _name(series), visit.study.without("alpha")

    def receive() -> None:
        message = st.session_state.get("player", {}).get("message")
        if not isinstance(message, dict):
            return
        visit.hear_resting(message)
        if message.get("type") in page.get("actions", ()):
            place = message.get("place")
            visit.asked = Asked(message["type"], place if isinstance(place, dict) else {})
        elif message.get("type") == "onward" and step:
            visit.go(step[0])
        elif message.get("type") in handlers:
            handlers[message["type"]](message)

    # The player's styles do not reach into a shadow root.
    component = st.components.v2.component(
        "dtviz_player", js=script_of("streamlit", "render"), isolate_styles=False
    )
    component(data=as_json(parcel), key="player", on_message_change=receive)


def show_markup(markup: Markup, key: str) -> None:
    """Show our own HTML as it is. `st.html` would drop its formulas and drawings."""
    st.components.v2.component("dtviz_markup", js=MARKUP, isolate_styles=False)(
        data={"html": str(markup)}, key=key
    )


def show_plots(key: str, *plots: Plot) -> None:
    """Side by side. `st.plotly_chart` would load a second plotly.js, and go blank at every change."""
    component = st.components.v2.component(
        "dtviz_plots", js=script_of("streamlit", "plots"), isolate_styles=False
    )
    component(data=as_json(plots), key=key)


def show_to_copy(
    text: str, key: str, translate: Translator, language: str | None = None, **look: Any
) -> None:
    st.code(text, language=language, **look)
    component = st.components.v2.component(
        "dtviz_copy", js=script_of("copy", "copyButton"), isolate_styles=False
    )
    component(
        data={"text": text, "label": translate("share.copy"), "done": translate("share.copied")}, key=key
    )


def _name(series: object) -> str:
    return hashlib.sha256(repr(series).encode()).hexdigest()[:16]


def script_of(module: str, function: str) -> str:
    """A component's script, which is one function of a module in player/."""
    return LOADER % (json.dumps(f"{asset_address()}player/{module}.js"), function)
