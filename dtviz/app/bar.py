"""The bar at the top of every page: the data set, the upload, the target, and the settings behind a button."""

from contextlib import suppress

import streamlit as st

from dtviz.app.held_out import held_out_controls
from dtviz.app.hosting import UPLOAD
from dtviz.app.page import tell
from dtviz.app.sources import Source, data_sets, title
from dtviz.app.study import AUTOMATIC, GROWTH, NO_LIMIT, Study
from dtviz.app.visit import Visit
from dtviz.app.weighing import weight_controls
from dtviz.app.widgets import bound, controlled, distinct, file_button, number_box, option_buttons, toggle
from dtviz.app.work import Work
from dtviz.engine import ALGORITHMS
from dtviz.engine.algorithm import algorithms_with
from dtviz.engine.criteria import criteria_for
from dtviz.story.algorithms import algorithm_name
from dtviz.text import DtvizError, shorten

OFFERED_DEPTHS = range(1, 21)


def controls(work: Work) -> None:
    visit, translate = work.visit, work.translate
    names = {key: shorten(source.name) for key, source in own_tables(visit).items()}
    names |= {name: title(name, translate) for name in data_sets()}
    st.selectbox(
        options=list(names),
        format_func=distinct(names).__getitem__,
        label_visibility="collapsed",
        width=200,
        **bound(visit, Study.data, visit.study.data),
    )
    with suppress(DtvizError):
        target = work.target
        targets = {
            name: translate("bar.target", name=shorten(name))
            for name in work.table.frame.columns
            if name == target or name in work.table.usable
        }
        st.selectbox(
            options=list(targets),
            format_func=distinct(targets).__getitem__,
            label_visibility="collapsed",
            width=210,
            **bound(visit, Study.target, target),
        )
    file_button(translate("chrome.upload"), "upload", visit.receive)
    with st.popover(translate("bar.settings")), st.container(key="settings"), suppress(DtvizError):
        _settings(work)
    if visit.study.built or visit.study.finished:
        toggle(visit, Study.use_built)


def own_tables(visit: Visit) -> dict[str, Source]:
    """The newest first."""
    return {key: source for key, source in reversed(visit.memory.listed(UPLOAD).items()) if "." not in key}


def _feature_picker(work: Work) -> None:
    translate, taken = work.translate, (work.target, work.held_column, work.weights)
    names = distinct({name: shorten(name) for name in work.table.frame.columns if name not in taken})

    def choose(chosen: list[str]) -> None:
        work.visit.choose_features(chosen or work.table.usable, names)

    st.multiselect(
        translate("setting.features"),
        list(names),
        format_func=names.__getitem__,
        placeholder=translate("bar.usable_features"),
        **controlled(f"features_{translate.language}", list(work.features), choose),
    )


def _algorithm_picker(work: Work) -> None:
    translate, setting = work.translate, GROWTH["algorithm"]
    asked = ALGORITHMS[work.study[setting]]
    with st.container(key="algorithm", horizontal=True, vertical_alignment="bottom"):
        st.segmented_control(
            options=["", *setting.options],
            format_func=lambda name: algorithm_name(ALGORITHMS[name or None], translate),
            required=True,
            **bound(work.visit, setting, str(asked), lambda name: name or None),
        )
        refused = translate("status.classes_only", algorithm=algorithm_name(asked, translate))
        tell(translate(f"{asked.section}.taught") if asked == work.algorithm else refused, "quiet")


def _settings(work: Work) -> None:
    visit, translate = work.visit, work.translate
    options = work.asked_options.plain()
    _algorithm_picker(work)
    _feature_picker(work)
    how, limits, held_out = st.columns([1.15, 1, 1], gap="medium")
    with how:
        option_buttons(visit, Study.task, work.everything.data.task)
        criteria = [criterion.name for criterion in criteria_for(work.everything.data.task)]
        option_buttons(visit, Study.criterion, work.asked_options.criterion.name, criteria)
        for setting in GROWTH.values():
            if setting.options and setting.name != "algorithm":
                option_buttons(visit, setting, options[setting.name])
        if work.pruning == "alpha":
            number_box(visit, Study.alpha, format="%.12g")
        for name, setting in GROWTH.items():
            if name in work.algorithm.own_options:
                (number_box if setting.bounds else toggle)(visit, setting)
    with limits:
        depth = visit.study.max_depth
        st.selectbox(
            options=list(dict.fromkeys([AUTOMATIC, NO_LIMIT, *OFFERED_DEPTHS, depth])),
            format_func=lambda value: (
                translate(f"option.max_depth.{value}") if isinstance(value, str) else str(value)
            ),
            **bound(visit, Study.max_depth, depth),
        )
        for setting in GROWTH.values():
            if setting.bounds and not algorithms_with(setting.name):
                number_box(
                    visit, setting, options[setting.name], placeholder=translate("option.max_depth.none")
                )
    with held_out:
        held_out_controls(work)
        number_box(visit, Study.seed)
        number_box(visit, Study.folds)
        weight_controls(work)
    if f"datasets.{visit.study.data}.teaches" in translate.catalogue:
        tell(translate(f"datasets.{visit.study.data}.teaches"), "quiet")
