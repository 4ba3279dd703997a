"""The Share dialog: a link to the view on screen, and its QR code."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from urllib.parse import urlsplit

import segno

from dtviz.export.anonymous import are_points
from dtviz.session import packing
from dtviz.session.cache import TABLES
from dtviz.session.controls import choice
from dtviz.session.elements import Code, Content, Control, Download, Html, Subject, paragraph, row
from dtviz.session.events import change
from dtviz.session.hosting import UPLOAD
from dtviz.session.links import url_of, write_link
from dtviz.session.panels.downloads import replay_download
from dtviz.session.results import Results
from dtviz.session.second_file import sheets_of
from dtviz.session.settings import Setting, Values, switch
from dtviz.session.sources import Source, is_own, own_key, table_weight
from dtviz.session.state import Shared
from dtviz.session.store import held_key
from dtviz.session.study import Study
from dtviz.story.markup import tag
from dtviz.tables.new_rows import read_rows
from dtviz.tables.retyping import editable
from dtviz.text import Translator, shorten

QR_LETTERS = 2900
MAX_NAMED_ROWS = 40


class Dialog:
    """The dialog's own controls."""

    hide_settings = switch("dialog").optional()
    link_choice = Setting("dialog", "")


def share_dialog(results: Results, values: Values, subject: Subject, *, replayed: bool) -> Iterator[Content]:
    """`values` are what the view depends on. Only a table that they name goes into the link.

    The view is `replayed` if an offline file can show it.
    """
    if subject.link_choice:
        setting, offered = subject.link_choice
        picked = results[Dialog.link_choice] or values[setting]
        yield choice(results.state, setting, picked, offered, on_change=partial(change, Dialog.link_choice))
        values = values.having(setting, picked)
    state, translate, shared = results.state, results.translate, _with_tables(results, values)
    linked, file, held = (
        with_files(results, values, all_columns=False) if shared is None else (shared, None, None)
    )
    if values[Study.data]:
        asked = state[Dialog.hide_settings]
        hidden = state[Shared.hide_settings] if asked is None else bool(asked)
        yield Control(
            "toggle", "share_hides", translate("share.hide"), hidden, partial(change, Dialog.hide_settings)
        )
        linked = linked.having(Shared.hide_settings, hidden)
    url = url_of(state, state.page, write_link(state.page, linked))
    yield _table_files(file, held, translate) if file else _qr_code(url, translate)
    yield Code(url)
    if file and (linked[Study.data], linked[Study.held_file]) != (
        values[Study.data],
        values[Study.held_file],
    ):
        yield paragraph(translate("share.file_too"), "quiet")
    if file or linked[Study.table] or linked[Study.held_table]:
        names = translate.some([shorten(name) for name in _linked_columns(results)], 12)
        yield paragraph(translate("share.file_holds" if file else "share.holds_table", names=names), "quiet")
    if urlsplit(url).hostname in ("localhost", "127.0.0.1"):
        yield paragraph(translate("share.only_here"), "quiet")
    if shared is None and replayed:
        yield replay_download(results, subject)


def _qr_code(url: str, translate: Translator) -> Content:
    if len(url) > QR_LETTERS:
        return paragraph(translate("share.no_qr"), "quiet")
    code = segno.make(url, error="l").png_data_uri(scale=6, border=4)
    return Html(tag("img", classes="qr", src=code, alt=translate("share.qr")))


def with_files(
    results: Results, values: Values, *, all_columns: bool
) -> tuple[Values, Source, Source | None]:
    """Values that name files to hand on, the table's file, and that of its held-out rows.

    Each file has one sheet and, unless `all_columns`, only the columns in use.
    """
    source, table, copy = results.source, results.table, None
    if is_own(values[Study.data]):
        if not all_columns and len(_linked_columns(results)) < len(table.frame.columns):
            values, copy = with_columns_in_use(results, values)
        elif len(table.reading.sheets) > 1:
            copy = source.retyped("", editable(table), results.target)
    if copy:
        source = replace(copy, name=f"{PurePath(source.name).stem} {table.reading.sheet or ''}")
        values = values.having(Study.data, own_key(source)).having(Study.reading, source.overrides)
    values = values.excluding([Study.table, Study.held_table])
    if not (values[Study.held_file] and (held := results.held_file)):
        return values, source, None
    if sheets_of(held) or not all_columns:
        name = f"{PurePath(held.name).stem} {held.sheet or ''}"
        held = Source.uploaded(name, _held_text(results, held, all_columns=all_columns))
    key = held_key(values[Study.data], held)
    return values.excluding([Study.held_sheet]).having(Study.held_file, key), source, held


def _held_text(results: Results, held: Source, *, all_columns: bool = False) -> bytes:
    """The held-out rows as a CSV file."""

    def write() -> bytes:
        assert isinstance(held.content, bytes)
        rows = read_rows(results.all_rows.data, held.content, sheet=held.sheet)
        kept = [name for name in rows.cells.columns if all_columns or name in rows.used]
        return rows.cells[kept].to_csv(index=False).encode()

    return TABLES.get(("held text", results.all_rows.key, held, all_columns), write, len)


def _table_files(source: Source, held: Source | None, translate: Translator) -> Iterator[Content]:
    too = f" {translate('share.held_too')}" if held else ""
    yield paragraph(translate("share.too_big", most=packing.MAX_LETTERS) + too, "warning")
    files = {"share.file": source, "share.held_file": held}
    yield row(_download(file, translate(key)) for key, file in files.items() if file)


def _download(source: Source, label: str) -> Download | None:
    # A table that was typed or edited is saved as text, which no spreadsheet runs.
    named, content = re.fullmatch(r"(.*\.\w{2,4})( \(\d+\))?", source.name), source.content
    words = "-".join(re.findall(r"[^\W_]+", source.name))[:60] or "table"
    return (
        Download(label, named[1] if named else f"{words}.txt", lambda: content)
        if isinstance(content, bytes)
        else None
    )


def _linked_columns(results: Results) -> list[str]:
    """Those in use. A small table also keeps names such as A or x14, by which a class talks about its rows."""
    names = results.table.conventions.row_names
    named = names is not None and len(names) <= MAX_NAMED_ROWS and are_points(names)
    return [*dict.fromkeys([*results.table.frame.columns[: int(named)], *results.columns_in_use])]


def packed_table(source: Source) -> Values:
    """The settings that carry a table inside a link."""
    return Values({Study.data: UPLOAD, Study.table: source.content}).having(Study.reading, source.overrides)


def with_columns_in_use(results: Results, values: Values) -> tuple[Values, Source]:
    """The same study on a copy of its table that has no other columns, and that copy."""
    columns = _linked_columns(results)
    source = TABLES.get(
        ("copy", results.source, results.target, *columns),
        lambda: results.source.retyped("", editable(results.table)[columns], results.target),
        lambda _: table_weight(results.table),
    )
    table = source.read()
    values = values.excluding([Study.reading, Study.features, Study.left_out]) | packed_table(source)
    return (
        values.having(Study.added, tuple(name for name in results.features if name not in table.usable))
        .having(Study.task, results.task)
        .having(Study.weights, results.weights)
        .having(Study.unweighted, not results.weights and bool(table.weights))
    ), source


def _with_tables(results: Results, values: Values) -> Values | None:
    """The values as another browser needs them, with the columns in use of the visitor's own tables.

    None if those are too large for a link.
    """
    if is_own(values[Study.data]):
        if len(results.table.frame) > packing.MAX_UNPACKED:
            return None
        values = with_columns_in_use(results, values)[0]
    if values[Study.held_file] and (held := results.held_file):
        values = values.excluding([Study.held_file, Study.held_sheet])
        values = values.having(Study.held_table, _held_text(results, held))
    return values if packing.fits(values[Study.table], values[Study.held_table]) else None
