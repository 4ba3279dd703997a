"""One run of the app: apply the events, then draw the view of the state."""

import json
import logging
from copy import copy
from functools import cache, partial
from pathlib import Path

import streamlit as st
from streamlit.proto.Html_pb2 import Html

from dtviz import player, registry
from dtviz.app.connection import current_connection
from dtviz.app.drawing import Drawing
from dtviz.app.progress_bar import showing_progress
from dtviz.app.store import sync_store
from dtviz.session.elements import paragraph
from dtviz.session.events import go_to
from dtviz.session.hosting import HOSTING
from dtviz.session.links import open_link
from dtviz.session.panels.notices import after_a_failure
from dtviz.session.screen import served
from dtviz.session.state import Shared, State
from dtviz.session.store import AwaitedError
from dtviz.text import DtvizError, Translator

FOLDER = Path(__file__).parent
STYLE_FILES = [
    *sorted(FOLDER.glob("*.css")),
    *registry.page_styles(),
    player.FOLDER / "styles/7-saved.css",
]
STYLES = "".join(path.read_text(encoding="utf-8") for path in STYLE_FILES)
ICON = (FOLDER / "icon.svg").read_text(encoding="utf-8")


def run(scripts: Path) -> None:
    """`scripts` is the folder with each page's script, which calls `show`."""
    connection = current_connection()
    st.set_page_config(page_icon=ICON, layout="wide")
    with showing_progress(connection):
        link = connection.new_link()
        connection.apply_waiting()
        # The menu is made before the link is read, since only the menu can tell which page the link is to.
        translate = (
            connection.state if link is None else connection.state.having(Shared.lang, link.get("lang"))
        ).translate
        pages = _pages(scripts, translate)
        chosen = st.navigation(list(pages.values()), position="top")
        name = next(name for name in pages if pages[name] is chosen)
        if link is not None:
            connection.apply(
                open_link(name, link, (st.context.url or "").rstrip("/").removesuffix(f"/{name}"))
            )
            if HOSTING.notice and connection.address is None and st.context.ip_address is None:
                connection.apply(partial(State.with_notice, notice=HOSTING.notice))
            connection.address = link
        elif name not in (connection.page, connection.state.page):
            connection.apply(go_to(name))
        connection.page = name
        if connection.state.page != name:
            st.switch_page(pages[connection.state.page])
        # As `st.html` sends styles, but without going through their text on every run.
        st._event._enqueue("html", _styles(translate))
        chosen.run()


@cache
def _styles(translate: Translator) -> Html:
    texts = translate.section("chrome").items()
    words = "".join(f"--dtviz-text-{key}: {json.dumps(text, ensure_ascii=False)};" for key, text in texts)
    return Html(body=f"<style>:root {{ {words} }} {STYLES}</style>")


def _pages(scripts: Path, translate: Translator) -> dict[str, st.Page]:
    """They are kept, since making one asks the disk. Runs can overlap and a page runs once, so each gets copies."""
    if (key := f"pages_{translate.language}") not in st.session_state:
        st.session_state[key] = {
            name: st.Page(scripts / f"{name}.py", title=translate(f"pages.{name}"), default=name == "grow")
            for name in registry.TOPICS
        }
    return {name: copy(page) for name, page in st.session_state[key].items()}


def show() -> None:
    """Draw the page that the state is on."""
    connection = current_connection()
    drawing, translate = Drawing(connection), connection.state.translate
    pictures, connection.pictures, synced = connection.pictures, 0, False
    frame = st.container(key="frame")
    bar = frame.container(key="bar", horizontal=True, vertical_alignment="center", gap="xsmall")
    # Not `st.empty`: the last run's notices must stay until the new ones come, or the page would jump under a press.
    above = frame.container(gap="xxsmall")
    page = frame.container(key="page", gap="xsmall")
    drawing.boxes |= {"bar": bar, "page": page, "footer": frame}
    try:
        with served(connection.token, connection.state, connection.ordered, pictures) as parts:
            for place, content in parts:
                if place == "notices" and content:
                    with above:
                        drawing.draw(content)
                elif place == "dialog":
                    drawing.draw(content)
                elif place == "file":
                    drawing.hand_over(content)
                elif place == "link":
                    drawing.finish()
                    sync_store(connection, bookmark=content[2])
                    connection.write_address(content[0], reporting=content[1])
                    synced = True
                elif place == "again":
                    connection.pictures = pictures + 1
                else:
                    drawing.fill(place, content)
    except AwaitedError as awaited:
        # The browser's answer runs the page again.
        drawing.draw(paragraph(translate("memory.opening"), "quiet"))
        sync_store(connection, awaited)
    except DtvizError as error:
        with above:
            drawing.draw(after_a_failure(connection.state, error.message))
        connection.ordered = ""
        if not synced:
            sync_store(connection)
    if connection.pictures:
        st.rerun()


def apologise(error: Exception) -> bool:
    """Stand in for a traceback, which goes to the server's log."""
    logging.getLogger("dtviz").error("A page failed", exc_info=error)
    st.html(paragraph(current_connection().state.translate("app.failed"), "error").markup)
    return True
