"""The reader's decisions about a file, each with a way to overrule it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from dtviz.session import uploads
from dtviz.session.controls import as_label
from dtviz.session.elements import Content, Control, paragraph
from dtviz.session.overrides import arguments
from dtviz.session.sources import Source
from dtviz.session.state import Event
from dtviz.tables import DEFAULT_MISSING, ENCODINGS, SEPARATORS, Reading, Table
from dtviz.tables.dates import DATE_ORDERS
from dtviz.tables.delimited import SIGN_NAMES
from dtviz.text import Translator, shorten

AUTOMATIC = ""
HEADER_LINES = range(21)


def reading_controls(
    source: Source, found: Reading | None, translate: Translator, reread: Callable[..., Event]
) -> Iterator[Content]:
    """`found` is None for a file that could not be read. `reread` takes arguments of `read_table`."""
    chosen, prefix = arguments(source.overrides), "reading" if found else "refused"

    def menu(name: str, options: Sequence[Any], label: Callable[[Any], str]) -> Control | None:
        used, value = getattr(found, name, None), chosen.get(name, AUTOMATIC)
        if found is not None and used is None:
            return None
        guess = used is not None and name not in chosen
        labels = {
            AUTOMATIC: translate("data.found", value=label(used)) if guess else translate("data.automatic")
        }
        labels |= {option: label(option) for option in (*options, value) if option != AUTOMATIC}

        def pick(new: object) -> Event:
            return reread(**{name: None if new == AUTOMATIC else new})

        return Control("menu", f"{prefix}_{name}", translate(f"data.{name}"), value, pick, labels)

    def sign(value: str) -> str:
        return translate(f"data.signs.{SIGN_NAMES[value]}")

    def encoding(value: str) -> str:
        key = f"data.encodings.{value.lower()}"
        return translate(key) if key in translate.catalogue else value

    if found is not None and found.sheets:
        yield menu("sheet", found.sheets, str)
    yield menu("encoding", ENCODINGS, encoding)
    if found is not None and found.accented:
        yield paragraph(translate("data.reads_as", words=found.accented), "quiet")
    yield menu("separator", SEPARATORS, sign)
    yield menu("decimal", (".", ","), sign)
    if found is None or found.declared is None:
        yield menu(
            "header",
            HEADER_LINES,
            lambda line: translate("data.line" if line else "data.no_header", line=line),
        )
    yield Control(
        "tags",
        f"{prefix}_missing",
        translate("data.markers"),
        list(chosen.get("missing", (found or Reading()).markers)),
        lambda markers: reread(missing=markers),
        {marker: marker for marker in DEFAULT_MISSING},
        open_ended=True,
        placeholder=translate("data.markers_empty"),
        hint=translate("data.markers_hint"),
    )
    label, merged = translate("data.merge_case"), chosen.get("merge_case", True)
    yield Control(
        "toggle", f"{prefix}_case", label, merged, lambda on: reread(merge_case=None if on else False)
    )


def table_controls(source: Source, table: Table, translate: Translator) -> Iterator[Content]:
    """The choices that only some tables have: the order of their dates, and their columns of counts."""
    given, dates = arguments(source.overrides).get("date_order"), table.conventions.dates.values()
    if given or any(order.doubtful for order in dates):
        orders = {order: translate(f"data.date_orders.{order}") for order in DATE_ORDERS}
        label, order = translate("data.date_order"), given or DATE_ORDERS[0]
        yield Control(
            "menu", "reading_dates", label, order, lambda new: uploads.reread(date_order=new), orders
        )
    if names := [*(table.conventions.counts or table.likely_counts)]:
        label = as_label(translate("data.counts", names=[*map(shorten, names)]))
        counted = bool(table.conventions.counts)
        yield Control(
            "toggle",
            "reading_counts",
            label,
            counted,
            lambda on: uploads.reread(counts=names if on else None),
        )
