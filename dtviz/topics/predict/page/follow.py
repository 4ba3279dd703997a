"""Pick a row or type one, and step it down the tree."""

import re
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from dtviz.app.page import tell
from dtviz.app.player import show_player
from dtviz.app.widgets import bound, option_label, typed
from dtviz.evaluation.metrics import worst_rows
from dtviz.story.following import Row, cell_text, table_row
from dtviz.tables.new_rows import read_rows
from dtviz.text import DtvizError, shorten
from dtviz.topics.predict.board import predict_board
from dtviz.topics.predict.page.model import Model
from dtviz.topics.predict.parameters import Parameters

MAX_LISTED = 2000
MAX_TYPED = 24


def follow_a_row(model: Model) -> bool:
    work, translate = model.work, model.work.translate
    kinds = [*reversed(model.parts), "wrong", "typed"]
    kind = work.visit[Parameters.which] if work.visit[Parameters.which] in kinds else kinds[0]
    with model.menus:
        wiring, label = bound(work.visit, Parameters.which, kind), partial(option_label, translate, "which")
        st.selectbox(options=kinds, format_func=label, label_visibility="collapsed", width=180, **wiring)
        row = None if kind == "typed" else _picked(model, kind)
    if kind == "typed":
        row = _typed(model)
    if row is None:
        return False
    # A typed row opens on its answer, so that each change of a cell shows its effect at once.
    start = {"step": str(len(model.tree.nodes))} if kind == "typed" else {}
    build, series = partial(predict_board, model.tree, row, translate), ("predict", work.key, repr(row))
    show_player(work.visit, series, build, fill=True, link=True, start=start, actions=["share", "export"])
    return True


def _picked(model: Model, kind: str) -> Row | None:
    visit, translate, wording, parts = model.work.visit, model.work.translate, model.wording, model.parts
    # Rows of a second file are numbered after the table's own.
    apart = len(model.work.table.frame) * (model.work.study.held_from == "file")
    found = {}
    for name, data in reversed(parts.items()):
        rows = worst_rows(model.tree, data) if kind == "wrong" else np.argsort(data.row_numbers)
        for at in rows.tolist() if kind in ("wrong", name) else ():
            found[int(data.row_numbers[at]) + 1 + apart * (name == "test")] = (name, at)
    if not found:
        tell(translate("predict.none_wrong"))
        return None

    def label(number: int) -> str:
        name, at = found[number]
        data, key = parts[name], "predict.test_row" if (kind, name) == ("wrong", "test") else "predict.row"
        actual = data.target[at]
        value = (
            shorten(wording.label(data.classes[int(actual)]), 24)
            if data.classes
            else translate.number(actual)
        )
        return translate(key, number=int(data.row_numbers[at]) + 1, actual=value)

    chosen = visit[Parameters.row] if visit[Parameters.row] in found else next(iter(found))
    listed = list(dict.fromkeys([*list(found)[:MAX_LISTED], chosen]))
    wiring = bound(visit, Parameters.row, chosen, about=(model.work.key, kind))
    st.selectbox(options=listed, format_func=label, label_visibility="collapsed", width=230, **wiring)
    if len(found) > MAX_LISTED:
        tell(translate("ranking.sampled", shown=MAX_LISTED, count=len(found)), "quiet")
    name, at = found[chosen]
    return table_row(parts[name], at, wording)


def _typed(model: Model) -> Row | None:
    translate, data = model.work.translate, model.tree.data
    splits = [node.split for node in model.tree.nodes if node.split]
    used = {one.feature for split in splits for one in (split, *(other.split for other in split.surrogates))}
    asked = range(len(data.features)) if len(data.features) <= MAX_TYPED // 3 else sorted(used)
    with st.container(key="cells", horizontal=True, gap="xsmall"):
        cells = {
            feature.name: _cell(model, at) if at in asked else "" for at, feature in enumerate(data.features)
        }
    try:
        read = read_rows(data, pd.DataFrame([cells]))
    except DtvizError as error:
        tell(translate.message(error.message), "warning")
        return None
    for note in read.notes if any(cells.values()) else ():
        tell(translate.message(note), "warning")
    values = [float(column[0]) for column in read.columns]
    texts = [
        text
        if feature.categories and value >= len(feature.categories)
        else cell_text(model.wording, at, value)
        for at, (feature, text, value) in enumerate(zip(data.features, cells.values(), values, strict=True))
    ]
    return Row(values, texts)


def _cell(model: Model, position: int) -> str:
    work, translate, feature = model.work, model.work.translate, model.tree.data.features[position]
    look: dict[str, Any] = {"placeholder": translate("predict.blank"), "label_visibility": "collapsed"}
    label, keep = (
        " ".join(re.findall(r"[^\W_]+", feature.name)) or translate("read.column", number=position + 1),
        partial(typed, work.visit, work.study.data, feature.name),
    )
    with st.container(width=160, gap=None):
        # A widget's label is Markdown, which would format a user's column name, so it has only the letters.
        tell(shorten(feature.name, 22), "quiet", feature.name)
        if feature.categories is None:
            return str(keep(partial(st.text_input, label, **look), str)).strip()
        known = [str(category) for category in feature.categories]
        menu = partial(st.selectbox, label, known, None, accept_new_options=True, **look)
        return str(keep(menu, lambda text: text or None) or "").strip()
