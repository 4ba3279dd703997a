"""The tree against Naive Bayes."""

from functools import partial

import streamlit as st

from dtviz.app.page import heading, tell
from dtviz.app.player import show_markup, show_plots
from dtviz.app.status import Status
from dtviz.app.widgets import bound, distinct, toggle, typed, whole_number
from dtviz.app.work import Rows, Work
from dtviz.engine import Dataset
from dtviz.evaluation.bayes import Answers, Bayes, changed, on_the_same_folds
from dtviz.evaluation.holdout import Folds, make_folds, written_out
from dtviz.evaluation.importances import importances
from dtviz.story.conditions import Wording
from dtviz.story.markup import class_name, tag
from dtviz.story.plots import Plot
from dtviz.text import Translator, shorten
from dtviz.topics.compare.bayes import change_effect, factor_table, needs_table, path_table, score_table
from dtviz.topics.compare.page.measures import needs_classes
from dtviz.topics.compare.parameters import Parameters
from dtviz.topics.compare.plots import region_plots


def show_bayes(work: Work, status: Status) -> None:
    visit, translate, rows = work.visit, work.translate, work.training
    heading(translate("bayes.heading"), translate("bayes.lead"))
    if not needs_classes(work, "bayes.needs_classes"):
        return
    tree = work.finished(work.grow(rows, work.options)).tree
    if work.tree is not tree:
        status.add("compare.plain")
    useful = [found.feature for found in importances(tree)]
    if rows.data.counts is not None:
        rows = Rows(("written out", rows.key), written_out(rows.data))
    ranked = list(dict.fromkeys([*useful, *range(len(rows.data.features))]))
    left, right = st.columns([1, 1.45], gap="medium")
    with left, st.container(gap="xsmall"):
        scores = st.container(gap="xsmall")
        at, changes = _switches(work, ranked[0])
        copy = translate("bayes.copy", name=shorten(rows.data.features[at].name, 20))
        after = (
            Rows((rows.key, at, changes, copy), changed(rows.data, at, changes, copy)) if changes else rows
        )
        folds = make_folds(rows.data, visit.study.folds, visit.study.seed)
        with scores:
            if folds.parts:
                answers = [_answers(work, one, folds) for one in (rows, after)]
                show_markup(
                    score_table(rows.data, answers[0], answers[1] if changes else None, translate), "scores"
                )
            tell(
                translate(f"folds.{folds.reason}")
                if folds.reason
                else translate("bayes.folds", count=len(folds.parts)),
                "quiet",
            )
    with right:
        axes = list(dict.fromkeys([at, *ranked]))[:2]
        key = ("regions", after.key, tuple(axes), work.options, translate.language)
        drawn = work.once(key, lambda: region_plots(after.data, axes, work.options, translate))
        _show_regions(after.data, drawn, translate)
        tell(translate("bayes.regions"), "quiet")
    heading(translate("bayes.needs_heading"), small=True)
    show_markup(needs_table(after.data, work.algorithm, translate), "needs")
    _one_row(work, after)


def _show_regions(data: Dataset, plots: list[Plot], translate: Translator) -> None:
    with st.container(gap=None):
        show_plots("regions", *plots)
        wording = Wording(data, translate)
        st.html(
            tag(
                "p",
                *(tag("span", class_name(wording, at)) for at in range(len(data.classes or ()))),
                classes="key",
            )
        )


def _switches(work: Work, usual: int) -> tuple[int, tuple[str, ...]]:
    """The feature to change, and the changes that are switched on."""
    visit, translate, features = work.visit, work.translate, work.everything.data.features
    names = distinct({feature.name: shorten(feature.name) for feature in features})
    name = next((name for name in names if name == visit[Parameters.changing]), features[usual].name)
    st.selectbox(
        options=list(names), format_func=names.__getitem__, **bound(visit, Parameters.changing, name)
    )
    at = list(names).index(name)
    possible = [
        *[Parameters.rescale, Parameters.log] * (not features[at].categories),
        Parameters.duplicate,
        Parameters.blank,
    ]
    with st.container(horizontal=True, gap="xsmall"):
        for change in possible:
            toggle(visit, change)
    changes = tuple(change.name for change in possible if visit[change])
    for made in changes:
        tell(change_effect(made, work.algorithm, translate))
    return at, changes


def _answers(work: Work, rows: Rows, folds: Folds) -> Answers:
    key = ("bayes", rows.key, work.options, work.study.folds, work.study.seed)
    make = partial(on_the_same_folds, rows.data, work.options, folds)
    return work.once(key, make, lambda answers: 2 * answers.tree.nbytes, "progress.validating")


def _one_row(work: Work, rows: Rows) -> None:
    translate, data = work.translate, rows.data
    heading(translate("bayes.one_row"), translate("bayes.one_row_lead"), small=True)
    row = _row_picker(work, data)
    path, factors = st.columns(2, gap="medium")
    with path:
        show_markup(
            path_table(work.finished(work.grow(rows, work.options)).tree, data, row, translate), "path"
        )
    with factors:
        show_markup(factor_table(Bayes(data, data.with_blanks), row, translate), "factors")


def _row_picker(work: Work, data: Dataset) -> int:
    """By its number in the table. A row that was dropped or not sampled gives way to the nearest."""
    numbers = data.row_numbers + 1
    low, high = int(numbers.min()), int(numbers.max())
    box = partial(st.number_input, work.translate("predict.which"), low, high, width=160)
    number = typed(work.visit, work.study.data, "bayes_row", box, whole_number(low, range(low, high + 1)))
    return int(abs(numbers - number).argmin())
