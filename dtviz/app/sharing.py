"""A link to what is on screen, and its QR code."""

from collections.abc import Mapping
from urllib.parse import urlencode, urlsplit

import segno
import streamlit as st

from dtviz import registry
from dtviz.app import packing
from dtviz.app.hosting import HOSTING, UPLOAD
from dtviz.app.links import Shared, to_link
from dtviz.app.page import tell
from dtviz.app.sources import Source
from dtviz.app.study import Study
from dtviz.app.visit import Visit
from dtviz.story.markup import tag
from dtviz.tables.table import as_typed

# What a player may add to a link.
PLACE = ("node", "phase", "alpha", "step", "guess")
QR_LETTERS = 2900


def address_of(visit: Visit, page: str, link: Mapping[str, str]) -> str:
    """A whole link, in the visitor's language."""
    here = (st.context.url or "").rstrip("/").removesuffix(f"/{visit.page}")
    query = urlencode({name: text for name, text in {**link, "lang": visit.say.language}.items() if text})
    return f"{HOSTING.address or here}/{'' if page == 'grow' else page}?{query}"


def link_to(visit: Visit, label: str, page: str, link: Mapping[str, str]) -> None:
    """A link that opens in a tab of its own, so that the visitor's own table and settings stay as they are."""
    if page in registry.TOPICS:
        address = address_of(visit, page, link)
        st.html(tag("a", f"{label} ↗", classes="go", href=address, target="_blank", rel="noopener"))


def with_table(study: Study, source: Source) -> Study:
    """The study with a table of its own inside, ready for a link."""
    assert isinstance(source.content, bytes)
    return (
        study.having(Study.data, UPLOAD)
        .having(Study.table, source.content)
        .having(Study.reading, source.overrides)
    )


def shared_study(visit: Visit) -> Study | None:
    """The study as another browser needs it. None if the visitor's own table is too large to go along."""
    if visit.showing != UPLOAD:
        return visit.study.having(Study.data, visit.showing)
    source = visit.source
    if (table := source.read()).reading.sheets:
        # A workbook is mostly packaging, so its cells go in its place.
        source = source.retyped(source.name, as_typed(table.frame.head(packing.MOST_UNPACKED)), table.target)
    study = with_table(visit.study, source)
    return study if packing.fits(study.table) else None


def share_panel(visit: Visit, place: Mapping[str, str]) -> bool:
    """False if there can be no link."""
    say, study = visit.say, shared_study(visit)
    if study is None:
        tell(say("share.too_big", most=packing.MOST_LETTERS), "warning")
        return False
    hidden = st.toggle(say("share.hide"), visit[Shared.hide_settings], key="share_hides")
    frame = {name: str(text) for name, text in place.items() if name in PLACE}
    shown = visit.shown.having(Shared.hide_settings, hidden)
    link = address_of(visit, visit.page, to_link(study, shown) | frame)
    if len(link) <= QR_LETTERS:
        code = segno.make(link, error="l").png_data_uri(scale=6, border=4)
        st.html(tag("img", classes="qr", src=code, alt=say("share.qr")))
    else:
        tell(say("share.no_qr"), "quiet")
    st.code(link, language=None)
    if study.table:
        tell(say("share.holds_table"), "quiet")
    if urlsplit(link).hostname in ("localhost", "127.0.0.1"):
        tell(say("share.only_here"), "quiet")
    return True
