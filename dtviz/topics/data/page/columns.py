"""A card for each column: what it holds, what kind it is, and whether the tree may use it."""

import math
from functools import partial

import streamlit as st

from dtviz.app.overrides import arguments
from dtviz.app.page import tell
from dtviz.app.study import Study
from dtviz.app.widgets import controlled
from dtviz.app.work import Work
from dtviz.story.markup import tag
from dtviz.tables import KINDS, Column
from dtviz.topics.data.distribution import distribution

CARDS_A_PAGE = 12


def column_cards(work: Work, target: str | None) -> None:
    columns = work.table.columns
    pages = math.ceil(len(columns) / CARDS_A_PAGE)
    page = st.pagination(pages, key=f"cards_{pages}") if pages > 1 else 1
    with st.container(key="cards", horizontal=True):
        for position in range((page - 1) * CARDS_A_PAGE, min(len(columns), page * CARDS_A_PAGE)):
            key = f"{position}_{work.translate.language}_{work.source.digest[:8]}"
            with st.container(border=True, gap="xsmall", key=f"card_{position}"):
                _card(work, columns[position], target, key)


def _card(work: Work, column: Column, target: str | None, key: str) -> None:
    translate, name = work.translate, column.name
    missing = (
        translate("data.missing", count=column.missing) if column.missing else translate("data.complete")
    )
    st.html(
        tag("div", name, classes="column-name", title=name)
        + tag("div", *distribution(work.table.frame[name], column.kind, translate), classes="distribution")
        + tag("p", missing, classes="said quiet")
    )
    st.selectbox(
        translate("data.kind"),
        KINDS,
        format_func=lambda kind: translate(f"data.kinds.{kind}"),
        label_visibility="collapsed",
        **controlled(f"kind_{key}", column.kind, partial(_set_kind, work, column.name)),
    )
    if column.name == target:
        guessed = work.study.target is None and work.table.target_guessed
        st.html(tag("p", translate("data.guessed" if guessed else "data.target"), classes="target"))
    elif column.name == work.held_column:
        tell(translate("data.marks_held_out"), "quiet")
    elif target is not None and column.name == work.weights:
        tell(translate("data.gives_weights"), "quiet")
    elif target is not None:
        used = column.name in work.features
        st.checkbox(
            translate("data.use"),
            disabled=column.kind == "empty" or (used and len(work.features) == 1),
            **controlled(f"use_{key}", used, partial(_set_used, work, column.name)),
        )
    strays = arguments(work.source.overrides).get("strays_as_missing", [])
    if column.strays or column.name in strays:
        st.checkbox(
            translate("data.strays"),
            **controlled(
                f"strays_{key}", column.name in strays, partial(_set_strays, work, column.name, strays)
            ),
        )
    if column.name not in (
        target,
        work.held_column,
        *((*work.features, work.weights) if target else ()),
    ) and (why := work.table.left_out.get(column.name)):
        tell(translate.message(why), "quiet")


def _set_kind(work: Work, name: str, kind: str) -> None:
    kinds = arguments(work.source.overrides).get("kinds", {})
    work.visit.reread(kinds=kinds | {name: kind})
    # The new kind now says whether it can be used.
    work.visit.change(Study.added, tuple(other for other in work.study.added if other != name))


def _set_used(work: Work, name: str, used: bool) -> None:
    work.visit.choose_features([name] * used, [name])


def _set_strays(work: Work, name: str, names: list[str], as_missing: bool) -> None:
    others = [other for other in names if other != name]
    work.visit.reread(strays_as_missing=[*others, name] if as_missing else others or None)
