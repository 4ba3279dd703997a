"""A link to what is on screen, and its QR code."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode, urlsplit

import segno
import streamlit as st

from dtviz.app import packing
from dtviz.app.hosting import HOSTING, UPLOAD
from dtviz.app.page import tell
from dtviz.app.settings import defaults, to_link
from dtviz.app.visit import Visit
from dtviz.story.markup import tag
from dtviz.tables.table import as_typed

# What a player may add to a link.
PLACE = ("node", "phase", "alpha", "step", "guess")
QR_LETTERS = 2900


def address_of(
    visit: Visit, page: str, values: Mapping[str, Any], place: Mapping[str, str] | None = None
) -> str:
    """A whole link, in the visitor's language. Settings that `values` leaves out are at their defaults."""
    here = (st.context.url or "").rstrip("/").removesuffix(f"/{visit.page}")
    parameters = to_link(defaults() | dict(values) | {"lang": visit.say.language})
    parameters |= {name: str(text) for name, text in (place or {}).items() if name in PLACE}
    query = urlencode({name: text for name, text in parameters.items() if text})
    return f"{HOSTING.address or here}/{'' if page == 'grow' else page}?{query}"


def link_to(
    visit: Visit, label: str, page: str, values: Mapping[str, Any], place: Mapping[str, str] | None = None
) -> None:
    """A link that opens in a tab of its own, so that the visitor's own table and settings stay as they are."""
    address = address_of(visit, page, values, place)
    st.html(tag("a", f"{label} ↗", classes="go", href=address, target="_blank", rel="noopener"))


def shared_values(visit: Visit) -> dict[str, Any] | None:
    """The settings as another browser needs them. None if the visitor's own table is too large to go along."""
    values = visit.values | {"data": visit.showing}
    if visit.showing != UPLOAD or visit.upload is None:
        return values
    source = visit.source(visit.favourite)
    if (table := source.read()).reading.sheets:
        # A workbook is mostly packaging, so its cells go in its place.
        source = source.retyped(source.name, as_typed(table.frame.head(packing.MOST_UNPACKED)), table.target)
    assert isinstance(source.content, bytes)
    return (
        values | {"table": source.content, "reading": source.overrides}
        if packing.fits(source.content)
        else None
    )


def share_panel(visit: Visit, place: Mapping[str, str]) -> bool:
    """False if there can be no link."""
    say, values = visit.say, shared_values(visit)
    if values is None:
        tell(say("share.too_big", most=packing.MOST_LETTERS), "warning")
        return False
    hidden = st.toggle(say("share.hide"), visit["hide_settings"], key="share_hides")
    link = address_of(visit, visit.page, values | {"hide_settings": hidden}, place)
    if len(link) <= QR_LETTERS:
        code = segno.make(link, error="l").png_data_uri(scale=6, border=4)
        st.html(tag("img", classes="qr", src=code, alt=say("share.qr")))
    else:
        tell(say("share.no_qr"), "quiet")
    st.code(link, language=None)
    if values["table"]:
        tell(say("share.holds_table"), "quiet")
    if urlsplit(link).hostname in ("localhost", "127.0.0.1"):
        tell(say("share.only_here"), "quiet")
    return True
