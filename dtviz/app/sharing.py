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
from dtviz.app.player import show_to_copy
from dtviz.app.sources import Source, is_own
from dtviz.app.study import Study
from dtviz.app.visit import Visit
from dtviz.app.work import Work
from dtviz.story.markup import tag
from dtviz.tables.new_rows import read_rows
from dtviz.tables.retyping import editable
from dtviz.text import shorten

# What a player may add to a link.
PLACE = ("node", "phase", "rival", "threshold", "alpha", "step", "guess", "screen", "pace", "panel")
QR_LETTERS = 2900


def address_of(visit: Visit, page: str, link: Mapping[str, str]) -> str:
    """A whole link, in the visitor's language."""
    here = (st.context.url or "").rstrip("/").removesuffix(f"/{visit.page}")
    query = urlencode(
        {name: text for name, text in {**link, "lang": visit.translate.language}.items() if text}
    )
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


def shared_study(work: Work) -> Study | None:
    """The study as another browser needs it. Of the visitor's own tables, only the columns in use go along.

    None if they are too large for a link.
    """
    study = work.study.having(Study.held_file, None)
    if is_own(study.data):
        if len(work.table.frame) > packing.MAX_UNPACKED:
            return None
        source = work.source.retyped("", editable(work.table)[work.columns_in_use], work.target)
        added = tuple(name for name in work.features if name not in source.read().usable)
        study = with_table(study, source).having(Study.left_out, ()).having(Study.added, added)
        study = study.having(Study.task, work.everything.data.task).having(
            Study.held_column, work.held_column
        )
        study = study.having(Study.weights, work.weights).having(
            Study.unweighted, not work.weights and bool(source.read().weights)
        )
    if study.held_from == "file" and (held := work.held_file) and isinstance(held.content, bytes):
        cells = read_rows(work.everything.data, held.content).cells
        used = cells[[name for name in cells.columns if name in work.columns_in_use]]
        study = study.having(Study.held_table, used.to_csv(index=False).encode())
    return study if packing.fits(study.table, study.held_table) else None


def share_panel(work: Work, place: Mapping[str, str]) -> bool:
    """False if there can be no link."""
    visit, translate, study = work.visit, work.translate, shared_study(work)
    if study is None:
        tell(translate("share.too_big", most=packing.MAX_LETTERS), "warning")
        return False
    hidden = st.toggle(translate("share.hide"), visit[Shared.hide_settings], key="share_hides")
    frame = {name: str(text) for name, text in place.items() if name in PLACE}
    shown = visit.shown.having(Shared.hide_settings, hidden)
    link = address_of(visit, visit.page, to_link(study, shown) | frame)
    if len(link) <= QR_LETTERS:
        code = segno.make(link, error="l").png_data_uri(scale=6, border=4)
        st.html(tag("img", classes="qr", src=code, alt=translate("share.qr")))
    else:
        tell(translate("share.no_qr"), "quiet")
    show_to_copy(link, "copy_link", translate)
    if study.table or study.held_table:
        tell(
            translate(
                "share.holds_table", names=translate.some([shorten(name) for name in work.columns_in_use], 12)
            ),
            "quiet",
        )
    if urlsplit(link).hostname in ("localhost", "127.0.0.1"):
        tell(translate("share.only_here"), "quiet")
    return True
