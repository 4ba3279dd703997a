"""The reader's decisions about a file, each with a way to overrule it."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from dtviz.app.overrides import arguments
from dtviz.app.sources import Source
from dtviz.app.widgets import controlled
from dtviz.tables import DEFAULT_MISSING, ENCODINGS, SEPARATORS, Reading
from dtviz.tables.delimited import SIGN_NAMES
from dtviz.text import Translator

AUTOMATIC = ""
HEADER_LINES = range(21)


def reading_controls(
    source: Source, found: Reading | None, translate: Translator, reread: Callable[..., object]
) -> None:
    """`found` is None for a file that could not be read. `reread` takes arguments of `read_table`."""
    chosen = arguments(source.overrides)

    def wire(name: str, value: Any, store: Callable[[Any], Any]) -> dict[str, Any]:
        key = f"reading_{name}_{translate.language}_{source.digest[:8]}"
        return controlled(key, value, lambda new: reread(**{name: store(new)}))

    def menu(name: str, options: Sequence[Any], label: Callable[[Any], str]) -> None:
        used = getattr(found, name, None)
        if found is not None and used is None:
            return
        guess = used is not None and name not in chosen
        automatic = translate("data.found", value=label(used)) if guess else translate("data.automatic")
        st.selectbox(
            translate(f"data.{name}"),
            list(dict.fromkeys([AUTOMATIC, *options, chosen.get(name, AUTOMATIC)])),
            format_func=lambda option: automatic if option == AUTOMATIC else label(option),
            **wire(name, chosen.get(name, AUTOMATIC), lambda new: None if new == AUTOMATIC else new),
        )

    def sign(value: str) -> str:
        return translate(f"data.signs.{SIGN_NAMES[value]}")

    def encoding(value: str) -> str:
        key = f"data.encodings.{value.lower()}"
        return translate(key) if key in translate.catalogue else value

    if found is not None and found.sheets:
        menu("sheet", found.sheets, str)
    menu("encoding", ENCODINGS, encoding)
    menu("separator", SEPARATORS, sign)
    menu("decimal", (".", ","), sign)
    if found is None or found.declared is None:
        menu(
            "header",
            HEADER_LINES,
            lambda line: translate("data.line", line=line) if line else translate("data.no_header"),
        )
    markers = chosen.get("missing", (found or Reading()).markers)
    st.multiselect(
        translate("data.markers"),
        list(dict.fromkeys([*DEFAULT_MISSING, *markers])),
        accept_new_options=True,
        placeholder=translate("data.markers_empty"),
        help=translate("data.markers_hint"),
        **wire("missing", markers, list),
    )
    merged = chosen.get("merge_case", True)
    st.toggle(translate("data.merge_case"), **wire("merge_case", merged, lambda on: None if on else False))
