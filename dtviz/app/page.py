"""What every page starts with, and how it shows sentences."""

import json
import logging
from pathlib import Path
from typing import Literal

import streamlit as st

from dtviz import registry
from dtviz.app.visit import current_visit
from dtviz.story.markup import tag

FOLDER = Path(__file__).parent
STYLES = "".join(
    path.read_text(encoding="utf-8") for path in [*sorted(FOLDER.glob("*.css")), *registry.files("page.css")]
)
ICON = (FOLDER / "icon.svg").read_text(encoding="utf-8")
Tone = Literal["plain", "quiet", "question", "right", "warning", "error"]


def begin() -> None:
    """Set up the page."""
    translate = current_visit().translate
    st.set_page_config(page_icon=ICON, layout="wide")
    words = "".join(
        f"--dtviz-text-{name}: {json.dumps(text, ensure_ascii=False)};"
        for name, text in translate.section("chrome").items()
    )
    st.html(f"<style>:root {{ {words} }}\n{STYLES}</style>")


def tell(text: str, tone: Tone = "plain", hover: str = "") -> None:
    """Show a sentence that may hold a user's text. Markdown would format that text, so this is escaped HTML."""
    role = "alert" if tone in ("right", "warning", "error") else None
    st.html(tag("p", text, classes=f"said {tone}", role=role, title=hover or None))


def heading(title: str, lead: str = "", *, small: bool = False) -> None:
    """A headline and the sentence under it, like the player's. Both may hold a user's text."""
    st.html(
        tag("h3" if small else "h2", title, classes="heading") + (lead and tag("p", lead, classes="said"))
    )


def apologise(error: Exception) -> bool:
    """Stand in for a traceback, which goes to the server's log."""
    logging.getLogger("dtviz").error("A page failed", exc_info=error)
    tell(current_visit().translate("app.failed"), "error")
    return True
