"""Draws a view's elements with Streamlit, and queues the events that they name."""

import json
import secrets
from collections import Counter
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtviz.app.connection import Connection, reported
from dtviz.app.routes import asset_address
from dtviz.app.widgets import draw_control
from dtviz.session.elements import (
    Box,
    Button,
    Code,
    Content,
    Control,
    Download,
    Html,
    Player,
    Script,
    flatten,
)
from dtviz.session.events import open_dialog
from dtviz.session.screen import Made
from dtviz.session.sources import hashed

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


class Drawing:
    """For one run of a page."""

    def __init__(self, connection: Connection) -> None:
        self.connection, self.translate = connection, connection.state.translate
        self.counts, self.controls = Counter[str](), set[str]()
        self.boxes: dict[str | None, DeltaGenerator] = {}
        # A place for the error of the download that was pressed.
        self.under_ordered: DeltaGenerator | None = None

    def draw(self, content: Content) -> None:
        for element in flatten(content):
            match element:
                case Html(markup) if "<math" in markup or "<svg" in markup:
                    # `st.html` would drop formulas and drawings.
                    _component("markup", MARKUP)(data={"html": str(markup)}, key=self._key("markup"))
                case Html(markup):
                    st.html(markup)
                case Code(text, language, height):
                    st.code(text, language=language, height=height)
                    words = {"label": self.translate("share.copy"), "done": self.translate("share.copied")}
                    run_script(Script(self._key("copy"), "copy", "copyButton", {"text": text, **words}))
                case Button(label, pressed, look, hint, icon):
                    press, icon = self.connection.presses.append, icon and f":material/{icon}:"
                    st.button(label, self._key(label), hint, press, (pressed,), type=look, icon=icon)
                case Download():
                    self._download(element)
                case Control():
                    self.controls.add(element.name)
                    draw_control(element, self.connection)
                case Script():
                    self._script(element)
                case Player():
                    if "rest" in element.handlers:
                        self.connection.reporter = element
                    self._script(Script("player", "streamlit", "render", element.parcel, element.handlers))
                case Box():
                    self._box(element)

    def fill(self, key: str, content: Content) -> None:
        """Add to a box that was drawn earlier."""
        if content:
            with self.boxes[key]:
                self.draw(content)

    def hand_over(self, made: Made) -> None:
        """Have the browser save the file that was asked for, or say why there is none."""
        self.connection.ordered = ""
        if not made.warning:
            self.connection.download = secrets.token_hex(8), made.name, made.content
        elif self.under_ordered:
            self.under_ordered.html(made.warning.markup)

    def finish(self) -> None:
        mounted = self.connection.mounted
        self.connection.mounted = {name: mounted[name] for name in self.controls & {*mounted}}
        self.connection.ordered = ""

    def _key(self, name: str) -> str:
        self.counts[name] += 1
        return f"{hashed(name)}_{self.counts[name]}"

    def _download(self, download: Download) -> None:
        """Streamlit's own button would give the file of the run before, without what was typed since."""
        connection, key = self.connection, self._key(download.label)

        def order() -> None:
            connection.ordered = download.label
            connection.presses.append(lambda state: state)

        st.button(download.label, key, on_click=order, type="primary" if download.primary else "secondary")
        if connection.ordered == download.label:
            self.under_ordered = st.empty()

    def _script(self, script: Script) -> None:
        connection = self.connection

        def receive() -> None:
            message = reported(script.key, {}).get("message") or {}
            connection.receive_rest(message)
            handler = script.handlers.get(message.get("type", ""))
            connection.presses.append(handler(message) if handler else lambda state: state)

        run_script(script, **({"on_message_change": receive} if script.handlers else {}))

    def _box(self, box: Box) -> None:
        if box.kind == "dialog":
            return self._dialog(box)
        places: list[tuple[DeltaGenerator, Any]]
        if box.kind == "columns":
            places = list(zip(st.columns(box.shares, gap=box.gap), box.parts, strict=True))
        elif box.kind == "popover":
            places = [(st.popover(box.label, key=box.key), box)]
        else:
            look: dict[str, Any] = (
                {"horizontal": True, "vertical_alignment": box.align} if box.kind == "row" else {}
            )
            places = [
                (st.container(key=box.key, border=box.border, gap=box.gap, width=box.width, **look), box)
            ]
        for place, part in places:
            self.boxes[part.key] = place
            with place:
                self.draw(part.children)
        return None

    def _dialog(self, box: Box) -> None:
        drawn = False

        def content() -> None:
            # A control in a dialog runs only this function again, and its event needs the whole page.
            nonlocal drawn
            if drawn:
                st.rerun()
            drawn = True
            self.draw(box.children)

        def close() -> None:
            self.connection.entries.append(open_dialog(""))

        st.dialog(box.label, width="large" if box.width == "content" else "small", on_dismiss=close)(
            content
        )()


def run_script(script: Script, **callbacks: Any) -> None:
    source = LOADER % (json.dumps(f"{asset_address()}player/{script.module}.js"), script.function)
    _component(f"{script.module.rpartition('/')[2]}_{script.function}", source)(
        data=script.data, key=script.key, **callbacks
    )


def _component(name: str, source: str) -> Any:
    """The player's styles do not reach into a shadow root."""
    return st.components.v2.component(f"dtviz_{name}", js=source, isolate_styles=False)
