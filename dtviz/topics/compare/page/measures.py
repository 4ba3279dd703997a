"""Gini against entropy, and the column that fools information gain."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from dtviz.app.page import heading, tell
from dtviz.app.player import show_markup, show_plots
from dtviz.app.status import Status
from dtviz.app.study import Study
from dtviz.app.widgets import typed, whole_number
from dtviz.app.work import Work
from dtviz.evaluation.holdout import written_out
from dtviz.evaluation.measures import ceilings, with_an_id
from dtviz.story.conditions import Wording
from dtviz.topics.compare.measures import id_table, measure_lines
from dtviz.topics.compare.plots import impurity_curves

CLASS_COUNTS = range(2, 7)
MAX_ROWS = 1000


def show_impurity(work: Work, status: Status) -> None:
    translate, data = work.translate, work.training.data
    counts = np.bincount(data.target, data.counts).astype(int).tolist() if data.classes else []
    if len(counts) not in CLASS_COUNTS or max(counts) > MAX_ROWS:
        counts = [30, 10]
    heading(translate("curves.heading"), translate("curves.lead"))
    sliders, figure, words = st.columns([0.62, 1.25, 1.15], gap="medium")
    with sliders:
        key = f"counts_{counts}"
        buttons = partial(st.segmented_control, translate("curves.classes"), CLASS_COUNTS, required=True)
        classes = typed(work.visit, "", key, buttons, whole_number(len(counts), CLASS_COUNTS)) or len(counts)
        with st.container(gap=None):
            counts = count_sliders([*counts, *[10] * classes][:classes], key, work)
    with figure:
        show_plots("curves", impurity_curves(counts, translate))
        tell(translate("curves.when"))
    with words, st.container(gap="xsmall"):
        show_markup(measure_lines(counts, translate), "measures")
        heading(translate("curves.why"), small=True)
        bounds = {name: translate.fixed(value) for name, value in ceilings(classes).items()}
        for name in ("why_equal", "why_gini", "why_entropy"):
            tell(translate(f"curves.{name}", classes=classes, **bounds))


def count_sliders(start: Sequence[int], key: str, work: Work) -> list[int]:
    """The rows of each class. A node has at least one row, so all sliders at zero count as one of the first."""
    most = 2 * max(10, *start)
    counts = [
        typed(
            work.visit,
            "",
            f"{key}_{at}",
            partial(st.slider, work.translate("curves.count", number=at + 1), 0, most),
            whole_number(count, range(most + 1)),
        )
        for at, count in enumerate(start)
    ]
    return counts if any(counts) else [1, *counts[1:]]


def show_id_trap(work: Work, status: Status) -> None:
    translate, rows = work.translate, work.training
    heading(translate("id_trap.heading"), translate("id_trap.lead"))
    if not needs_classes(work, "id_trap.needs_classes"):
        return
    data, rivals = work.once(
        ("id", rows.key, translate.language),
        lambda: with_an_id(replace(written_out(rows.data), weights=None), translate("id_trap.column")),
    )
    by_id = next((split for split in rivals if split.feature == len(data.features) - 1), None)
    honest = next((split for split in rivals if split is not by_id), None)
    if by_id is None or honest is None:
        tell(translate("id_trap.nothing"), "warning")
        return
    show_markup(id_table(data, rivals, translate), "ids")
    facts = {
        "count": len(data),
        "gain": translate.fixed(by_id.gain),
        "information": translate.fixed(ceilings(len(data))["entropy"]),
        "ratio": translate.fixed(by_id.score),
        "best": Wording(data, translate).question(honest),
        "best_ratio": translate.fixed(honest.score),
    }
    fooled, helped = st.columns(2, gap="medium")
    with fooled:
        heading(translate("id_trap.fooled"), translate("id_trap.fooled_detail", **facts), small=True)
    with helped:
        outcome = translate("id_trap.still_wins" if rivals[0] is by_id else "id_trap.loses", **facts)
        heading(
            translate("id_trap.helped"),
            f"{translate('id_trap.helped_detail', **facts)} {outcome}",
            small=True,
        )


def needs_classes(work: Work, why: str) -> bool:
    """False, with the reason and a way on, if the target is a number."""
    if work.everything.data.task == "classification":
        return True
    tell(work.translate(why), "warning")
    st.button(
        work.translate("compare.open_tennis"),
        type="primary",
        on_click=work.visit.change,
        args=(Study.data, "play_tennis"),
    )
    return False
