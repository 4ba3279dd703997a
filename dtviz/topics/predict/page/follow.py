"""Pick a row or type one, and step it down the tree."""

import math
from functools import partial

import numpy as np
import streamlit as st

from dtviz.app.page import tell
from dtviz.app.player import show_player
from dtviz.evaluation.metrics import worst_rows
from dtviz.story.following import Row, table_row
from dtviz.tables.numbers import typed_number
from dtviz.text import shorten
from dtviz.topics.predict.board import predict_board
from dtviz.topics.predict.page.model import Model

MOST_LISTED = 2000
MOST_TYPED = 24


def follow_a_row(model: Model) -> None:
    say = model.work.say
    kinds = [*reversed(model.parts), "wrong", "typed"]
    with st.container(key="picker", horizontal=True, vertical_alignment="center", gap="xsmall"):
        kind = st.segmented_control(
            say("predict.which"),
            kinds,
            default=kinds[0],
            required=True,
            format_func=lambda name: say(f"predict.kinds.{name}"),
            label_visibility="collapsed",
            key=f"kind_{say.language}_{len(kinds)}",
        )
        row = None if kind == "typed" else _picked(model, kind)
    if kind == "typed":
        row = _typed(model)
    if row is not None:
        # A typed row opens on its answer, so that each change of a cell shows its effect at once.
        start = {"step": str(len(model.tree.nodes))} if kind == "typed" else {}
        build = partial(predict_board, model.tree, row, say)
        show_player(model.work.visit, ("predict", model.key, repr(row)), build, fill=True, start=start)


def _picked(model: Model, kind: str) -> Row | None:
    say, wording, parts = model.work.say, model.wording, model.parts
    data = parts.get(kind) or model.work.everything.data
    rows = np.argsort(data.row_numbers)
    if kind == "wrong":
        rows = worst_rows(model.tree, data)
        if not len(rows):
            tell(say("predict.none_wrong"))
            return None
    held = set(parts["test"].row_numbers.tolist()) if kind == "wrong" and "test" in parts else set()

    def label(row: int) -> str:
        actual, number = data.target[row], int(data.row_numbers[row])
        value = shorten(wording.label(data.classes[int(actual)]), 24) if data.classes else say.number(actual)
        return say("predict.test_row" if number in held else "predict.row", number=number + 1, actual=value)

    listed = rows[:MOST_LISTED].tolist()
    at = st.selectbox(
        say("predict.which"), listed, format_func=label, label_visibility="collapsed", width=260
    )
    if len(rows) > MOST_LISTED:
        tell(say("ranking.sampled", shown=MOST_LISTED, count=len(rows)), "quiet")
    return table_row(data, at, wording)


def _typed(model: Model) -> Row | None:
    say, data, wording = model.work.say, model.tree.data, model.wording
    used = {node.split.feature for node in model.tree.nodes if node.split}
    asked = range(len(data.features)) if len(data.features) <= MOST_TYPED // 3 else sorted(used)
    values, texts = [math.nan] * len(data.features), [say("condition.missing")] * len(data.features)
    wrong = []
    with st.container(key="typed", horizontal=True, gap="xsmall"):
        for position in asked:
            feature, key = data.features[position], f"cell_{hash(model.work.everything.key)}_{position}"
            with st.container(width=160, gap=None):
                # A widget's label is Markdown, which would format a user's column name.
                tell(shorten(feature.name, 22), "quiet", feature.name)
                label, blank = say("read.column", number=position + 1), say("predict.blank")
                if feature.categories is None:
                    text = st.text_input(
                        label, key=key, placeholder=blank, label_visibility="collapsed"
                    ).strip()
                    value = typed_number(text) if text else math.nan
                else:
                    known = [wording.label(category) for category in feature.categories]
                    picked = st.selectbox(
                        label,
                        known,
                        None,
                        key=key,
                        placeholder=blank,
                        accept_new_options=True,
                        label_visibility="collapsed",
                    )
                    text = (picked or "").strip()
                    value = known.index(text) if text in known else len(known) if text else math.nan
            if value is None:
                wrong.append(say("grow_error.not_a_number", name=shorten(feature.name), cell=shorten(text)))
            elif text:
                values[position] = float(value)
                texts[position] = text if feature.categories else say.exact(value)
    for complaint in wrong:
        tell(complaint, "warning")
    return None if wrong else Row(values, texts)
