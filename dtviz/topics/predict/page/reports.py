"""The Predict page's views of the whole tree: scores, importances, rules, a node's rows, and a file of new rows."""

from contextlib import suppress
from functools import partial

import numpy as np
import streamlit as st

from dtviz import progress
from dtviz.app.cache import TABLES
from dtviz.app.held_out import offer_held_out
from dtviz.app.page import heading, tell
from dtviz.app.player import show_plots
from dtviz.app.sources import Source, hashed
from dtviz.app.visit import Visit
from dtviz.app.widgets import controlled, file_button
from dtviz.engine import Dataset, Tree
from dtviz.evaluation.rules import rules
from dtviz.export.spreadsheet import predict_file, read_for, to_csv
from dtviz.story.conditions import Wording, path_name, read_path
from dtviz.story.markup import table
from dtviz.tables.new_rows import NewRows
from dtviz.tables.table import as_typed
from dtviz.text import DtvizError, Message, short, shorten
from dtviz.topics.predict.page.model import Model
from dtviz.topics.predict.parameters import Parameters
from dtviz.topics.predict.plots import predicted_against_actual
from dtviz.topics.predict.reports import (
    MAX_RULES,
    confusion_table,
    importance_table,
    rule_table,
    score_facts,
)

MAX_ROWS = 200


def show_scores(model: Model) -> None:
    translate, tree = model.work.translate, model.tree
    work = model.work
    judged = work.pruning == "reduced_error" and work.validation is work.holdout
    lead = translate("report.judged_lead" if judged else "report.scores_lead")
    heading(translate("report.scores"), lead * ("test" in model.parts))
    if "test" not in model.parts:
        offer_held_out(model.work, translate("report.no_test"))
    for column, (name, rows) in zip(st.columns(2), model.parts.items(), strict=False):
        with column:
            _scores(model, rows, "validation" if judged and name == "test" else name)
    tell(translate("report.confusion" if tree.data.classes else "report.diagonal"), "quiet")


def _scores(model: Model, rows: Dataset, name: str) -> None:
    translate, tree = model.work.translate, model.tree
    with st.container(border=True, gap="xsmall"):
        heading(translate(f"report.on_{name}", count=rows.size), small=True)
        st.html(score_facts(tree, rows, model.wording))
        if rows.classes:
            st.html(confusion_table(tree, rows, Wording(rows, translate)))
        else:
            show_plots(name, predicted_against_actual(tree, rows, translate))


def show_importances(model: Model) -> None:
    translate = model.work.translate
    if model.tree.leaves == 1:
        return heading(translate("report.importances"), translate("report.no_splits"))
    heading(translate("report.importances"), translate("report.importances_lead"))
    st.html(importance_table(model.tree, model.wording))
    return tell(
        translate("report.importances_note" if model.tree.data.classes else "report.importances_error"),
        "quiet",
    )


def show_rules(model: Model) -> None:
    translate, count = model.work.translate, len(rules(model.tree, model.with_blanks))
    heading(translate("rules.title", count=count), translate("rules.lead"))
    st.html(rule_table(model.tree, model.wording, model.with_blanks))
    if model.tree.options.algorithm.scores_known_rows and model.with_blanks:
        tell(translate("rules.no_blanks"), "quiet")
    if count > MAX_RULES:
        tell(translate("rules.some", shown=MAX_RULES), "quiet")


def show_node(model: Model) -> None:
    translate, tree, wording = (
        model.work.translate,
        model.tree,
        Wording(model.tree.data, model.work.translate),
    )
    heading(translate("report.node"), translate("report.node_lead"))
    visit, node, way = model.work.visit, tree.nodes[0], tuple[int, ...]()
    with suppress(ValueError):
        way = read_path(visit[Parameters.at] or "root")
    with st.container(horizontal=True, gap="xsmall"):
        while node.split is not None:
            above = tree.path(node.id)
            ways = [
                f"{at + 1}. {wording.way_to(tree, tree.node(child))}"
                for at, child in enumerate(node.children)
            ]
            taken = next((at for at in way[len(above) :][:1] if at < len(ways)), None)
            name = f"branch_{hashed(repr((model.work.key, above)))}_{translate.language}"
            st.selectbox(
                translate("report.branch"),
                range(len(ways)),
                None,
                format_func=ways.__getitem__,
                placeholder=translate("report.branch"),
                label_visibility="collapsed",
                width=260,
                **controlled(name, taken, partial(_go_down, visit, above)),
            )
            if taken is None:
                break
            node = tree.node(node.children[taken])
    tell(translate("report.node_rows", count=short(node.size), prediction=wording.prediction(node)))
    numbers = np.sort(tree.data.row_numbers[node.rows])
    frame = model.work.table.frame[
        [*model.work.features, *filter(None, [model.work.weights]), model.work.target]
    ]

    def listed(most: int | None) -> list[list[str]]:
        cells = as_typed(frame.iloc[numbers[:most]]).to_numpy().tolist()
        return [["#", *frame.columns], *([str(n + 1), *row] for n, row in zip(numbers, cells, strict=False))]

    _preview(model, listed(MAX_ROWS), node.samples)
    st.download_button(
        translate("report.download"), lambda: to_csv(listed(None)), "rows.csv", "text/csv", on_click="ignore"
    )


def _go_down(visit: Visit, above: tuple[int, ...], branch: int | None) -> None:
    visit.change(Parameters.at, path_name(above if branch is None else (*above, branch)))


def show_file(model: Model) -> None:
    work, translate = model.work, model.work.translate
    heading(translate("predict.file"), translate("predict.file_lead"))
    memory, key = work.visit.memory, f"{work.study.data}.new_rows"
    file = memory.file(key) if memory.listed(key) else None
    with st.container(key="new_rows", horizontal=True, vertical_alignment="center"):
        file_button(translate("predict.file"), "new_rows_file", partial(memory.keep_file, key))
        if file is None or not isinstance(content := file.content, bytes):
            return
        tell(shorten(file.name))
        st.button(translate("predict.close_file"), type="tertiary", on_click=memory.drop_file, args=(key,))
    if isinstance(new := _read_once(model, file, content), Message):
        tell(translate.message(new), "error")
        return
    with progress.job("progress.predicting"):
        found = predict_file(model.tree, new, translate)
    for note in found.notes:
        tell(translate.message(note), "warning")
    st.download_button(
        translate("predict.download"),
        lambda: to_csv(found.rows(), found.separator),
        "predictions.csv",
        "text/csv",
        type="primary",
        on_click="ignore",
    )
    if new.labelled:
        _scores(model, new.labelled, "new")
    # The answer comes first, where a narrow screen shows it.
    rows = [[str(at or "#"), row[-1], *row[:-1]] for at, row in enumerate(found.rows(MAX_ROWS))]
    _preview(model, rows, len(found.places), "answered")


def _read_once(model: Model, file: Source, content: bytes) -> NewRows | Message:
    """A file that suits the unpruned tree suits all its prunings, so moving alpha does not read it again."""
    work = model.work

    def read(tree: Tree) -> NewRows | Message:
        try:
            return read_for(tree, content)
        except DtvizError as error:
            return error.message

    def weigh(found: NewRows | Message) -> int:
        return 24 * found.given.size if isinstance(found, NewRows) else 0

    for tree in (work.whole.tree, model.tree):
        key = ("new rows", work.training.key, tree.used_features, file)
        if isinstance(found := TABLES.get(key, partial(read, tree), weigh), NewRows):
            break
    return found


def _preview(model: Model, rows: list[list[str]], count: int, look: str = "") -> None:
    st.html(table(rows[0], rows[1:], f"cells {look}"))
    if count > MAX_ROWS:
        tell(model.work.translate("ranking.sampled", shown=MAX_ROWS, count=count), "quiet")
