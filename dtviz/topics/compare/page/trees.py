"""Two trees at a time: under two settings, beside scikit-learn's, and on resampled rows."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from dtviz.app.links import from_link
from dtviz.app.page import heading, tell
from dtviz.app.player import show_player, show_to_copy
from dtviz.app.setting import Setting
from dtviz.app.status import Status
from dtviz.app.study import COURSE_IRIS, GROWTH, Study
from dtviz.app.widgets import bound, number_box, option_label
from dtviz.app.work import Grown, Rows, Work
from dtviz.engine import ALGORITHMS, CRITERIA, Dataset, Tree
from dtviz.evaluation.holdout import written_out
from dtviz.evaluation.versus import fit_sklearn
from dtviz.story.algorithms import algorithm_name
from dtviz.story.board import HALF_NODES, depth_that_fits
from dtviz.story.parts import Board
from dtviz.topics.compare.algorithms import between_algorithms
from dtviz.topics.compare.board import PairBoard, difference_board, resample_board
from dtviz.topics.compare.code import HeldOut, sklearn_code
from dtviz.topics.compare.differences import between_settings, from_sklearn_tree
from dtviz.topics.compare.parameters import Parameters

SIDES = (
    (Parameters.left, Parameters.left_categorical, Parameters.left_depth),
    (Parameters.right, Parameters.right_categorical, Parameters.right_depth),
)
# Only the top of a tree is drawn here, so comparing a far larger one would be a long wait for little.
MAX_NODES = 10_000


def show_two_trees(work: Work, status: Status) -> None:
    visit, translate = work.visit, work.translate
    grown, titles = [], []
    for (criterion, categorical, depth), column in zip(SIDES, st.columns(2, gap="small"), strict=True):
        options = replace(work.options, categorical=visit[categorical], max_depth=visit[depth])
        with column, st.container(horizontal=True, gap="xsmall"):
            if work.everything.data.task == "classification":
                options = replace(options, criterion=CRITERIA[_menu(work, criterion, "criterion")])
            if any(feature.categories for feature in work.training.data.features):
                _menu(work, categorical, "categorical")
            st.selectbox(
                options=range(1, 11),
                format_func=lambda depth: translate("compare.depth", depth=depth),
                label_visibility="collapsed",
                **bound(visit, depth, visit[depth]),
            )
        grown.append(work.finished(work.grow(work.training, options)))
        titles.append(translate(f"criterion.{grown[-1].tree.options.criterion}.name"))
    left, right = (one.tree for one in grown)

    def board() -> Board:
        return difference_board(
            [left, right],
            titles,
            between_settings(left, right, translate),
            [work.holdout.test] * 2,
            translate,
        )

    _show(work, status, ("trees", grown[0].key, grown[1].key), board)


def show_algorithms(work: Work, status: Status) -> None:
    """Each with its own defaults, on the study's rows."""
    visit, translate = work.visit, work.translate
    offered = [name for name, one in ALGORITHMS.items() if name and work.task in one.tasks]
    names: list[str] = []
    for setting, column in zip(
        (Parameters.left_algorithm, Parameters.right_algorithm), st.columns(2), strict=True
    ):
        usual = [name for name in (work.algorithm.name, "cart", "c4.5", "rpart") if name not in names]
        names.append(next(name for name in (visit[setting], *usual) if name and name in offered))
        with column:
            wiring = bound(visit, setting, names[-1])
            st.segmented_control(
                options=offered,
                format_func=lambda name: algorithm_name(ALGORITHMS[name], translate),
                required=True,
                label_visibility="collapsed",
                **wiring,
            )
    # Both read the table alike, so that a class has one colour in both.
    rows = Work(
        visit,
        work.study.changed(
            GROWTH["algorithm"], next((n for n in names if ALGORITHMS[n].declared_categories), None)
        ),
    )
    options = [Work(visit, work.study.changed(GROWTH["algorithm"], name)).asked_options for name in names]
    grown = [work.finished(work.grow(rows.training, own)) for own in options]
    left, right = (one.tree for one in grown)
    if any(_is_too_large(work, tree, offer=False) for tree in (left, right)):
        return

    def board() -> Board:
        titles, found = (
            [algorithm_name(ALGORITHMS[name], translate) for name in names],
            between_algorithms(left, right, translate),
        )
        return difference_board([left, right], titles, found, [rows.holdout.test] * 2, translate)

    _show(work, status, ("algorithms", grown[0].key, grown[1].key, rows.held_key), board)


def show_sklearn(work: Work, status: Status) -> None:
    visit, translate, grown = work.visit, work.translate, _as_sklearn_can(work, status)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        with st.container(width="content"):
            tell(f"{translate('setting.random_state')} =")
        number_box(visit, Parameters.random_state, label_visibility="collapsed", width=140)
        st.button(translate("versus.course"), on_click=_open_course_tree, args=(work,))
        if st.button(translate("versus.code")):
            st.dialog(translate("versus.code"), width="large")(_code)(work, grown.tree)
    if _is_too_large(work, grown.tree):
        return
    _show(
        work,
        status,
        ("sklearn", grown.key, visit[Parameters.random_state]),
        partial(sklearn_board, work, grown.tree),
    )


def sklearn_board(work: Work, ours: Tree) -> PairBoard:
    translate, seed = work.translate, work.visit[Parameters.random_state]
    theirs = fit_sklearn(ours, _rows_for_code(work)[0], seed)
    titles = [translate("versus.ours"), translate("versus.theirs", seed=seed)]
    return difference_board(
        [ours, theirs.tree], titles, from_sklearn_tree(ours, theirs, translate), [], translate
    )


def show_resamples(work: Work, status: Status) -> None:
    seed, grown = work.study.seed, _plain(work, status)
    if not _is_too_large(work, grown.tree):
        _show(
            work,
            status,
            ("resample", grown.key, seed),
            partial(resample_board, grown.tree, seed, work.translate),
        )


def _is_too_large(work: Work, tree: Tree, offer: bool = True) -> bool:
    """If it is, say so, and offer a depth that can be drawn."""
    if len(tree.nodes) <= MAX_NODES:
        return False
    translate, depth = work.translate, max(1, depth_that_fits(tree, HALF_NODES))
    tell(translate("compare.too_large", count=len(tree.nodes), most=MAX_NODES), "warning")
    change = partial(work.visit.change, Study.max_depth, depth)
    if offer:
        st.button(translate("compare.to_depth", depth=depth), type="primary", on_click=change)
    return True


def _plain(work: Work, status: Status) -> Grown:
    """Others can only be compared with what the algorithm grows by itself. Say so if the study's tree is not that."""
    grown = work.finished(work.grow(work.training, work.options))
    if grown.tree is not work.tree:
        status.add("compare.plain")
    return grown


def _as_sklearn_can(work: Work, status: Status) -> Grown:
    """It has neither C4.5's nor rpart's own rules, and its limits count lines, so counts are written out."""
    rows, options = work.training, work.options
    if rows.data.counts is not None:
        rows = Rows(("written out", rows.key), written_out(rows.data))
    if options.algorithm.scores_known_rows:
        status.add("compare.usual_rules", algorithm=algorithm_name(options.algorithm, work.translate))
        return work.grow(rows, options.having("algorithm", ALGORITHMS[None]))
    _plain(work, status)
    return work.grow(rows, options)


def _menu(work: Work, setting: Setting[str], labels: str) -> str:
    chosen: str = st.selectbox(
        options=setting.options,
        format_func=lambda option: option_label(work.translate, labels, option),
        label_visibility="collapsed",
        **bound(work.visit, setting, work.visit[setting]),
    )
    return chosen


def _open_course_tree(work: Work) -> None:
    """The button names a whole tree, so it sets the whole study."""
    visit = work.visit
    visit.study, visit.named_by = from_link(COURSE_IRIS)[0], None
    visit.change(Parameters.random_state, int(COURSE_IRIS["random_state"]))


def _rows_for_code(work: Work) -> tuple[Dataset, HeldOut]:
    """Where `train_test_split` picks the very same rows, the code calls it. Otherwise it lists both parts."""
    study, held = work.study, work.holdout
    if held.test and study.held_from == "share" and work.validation is held and not work.weights:
        return work.everything.data, (work.test_share, study.seed, study.stratify and not held.reason)
    return written_out(work.training.data), held.test and written_out(held.test)


def _code(work: Work, tree: Tree) -> None:
    translate = work.translate
    data, held_out = _rows_for_code(work)
    code = sklearn_code(data, tree.options, work.visit[Parameters.random_state], held_out)
    tell(translate("versus.code_lead"))
    for at, cell in enumerate(code.cells):
        heading(translate.message(cell.title), small=True)
        look: dict[str, Any] = {"height": 150} if cell.holds_rows else {"language": "python"}
        show_to_copy(cell.code, f"copy_cell_{at}", translate, **look)
    with st.container(horizontal=True):
        for file in code.files:
            st.download_button(
                translate.message(file.label), file.content, file.name, "text/plain", on_click="ignore"
            )
    tell(translate("versus.replay"), "quiet")


def _show(work: Work, status: Status, series: Hashable, build: Callable[[], Board]) -> None:
    show_player(work.visit, series, build, actions=["share", "export"], link=True, fill=True)
    status.has_player = True
