"""The tree against Naive Bayes."""

from collections.abc import Iterator
from functools import partial

from dtviz.evaluation.bayes import Answers, Bayes, on_the_same_folds
from dtviz.evaluation.holdout import Folds, make_folds
from dtviz.evaluation.importances import importances
from dtviz.session.cache import TREES
from dtviz.session.controls import column_labels, control, typed, whole_number
from dtviz.session.elements import Box, Content, Html, Unused, columns, heading, paragraph, plots, row
from dtviz.session.heavy import heavy
from dtviz.session.results import Results, grow
from dtviz.session.rows import KeyedData
from dtviz.story.conditions import Wording
from dtviz.story.markup import class_name, tag
from dtviz.topics.compare.bayes import (
    change_effect,
    changed_table,
    factor_table,
    needs_table,
    path_table,
    score_table,
)
from dtviz.topics.compare.parameters import Parameters
from dtviz.topics.compare.plots import region_plots
from dtviz.topics.compare.view.measures import needs_classes
from dtviz.topics.compare.view.trees import plain_tree


def naive_bayes(results: Results) -> Iterator[Content]:
    state, translate, names = results.state, results.translate, results.features
    yield heading(translate("bayes.heading"), translate("bayes.lead"))
    if results.task != "classification":
        yield needs_classes(results, "bayes.needs_classes")
        return
    plain, about = plain_tree(results)
    rows, ranked = (
        results.training.written_out(),
        [*(one.feature for one in importances(plain.tree)), *range(len(names))],
    )
    if (name := state[Parameters.changing]) not in names:
        name = names[ranked[0]]
        yield Unused(Parameters.changing)
    at = names.index(name)
    feature = rows.data.features[at]
    for_numbers = [] if feature.categories or feature.unit.dates else [Parameters.rescale, Parameters.log]
    switches = [*for_numbers, Parameters.duplicate, Parameters.blank]
    changes = tuple(one.name for one in switches if state[one])
    key = (rows.key, at, changes, translate.language)
    after = KeyedData(key, changed_table(rows.data, at, changes, translate)) if changes else rows
    controls = Box(
        Box(_scores(results, rows, after)),
        control(state, Parameters.changing, "menu", name, column_labels(names)),
        row(control(state, one, "toggle") for one in switches),
        (paragraph(change_effect(one, feature, results.algorithm, translate)) for one in changes),
    )
    yield (
        about,
        columns(controls, _regions(results, after, list(dict.fromkeys([at, *ranked]))[:2]), widths=(1, 1.45)),
    )
    yield (
        heading(translate("bayes.needs_heading"), small=True),
        Html(needs_table(after.data, results.algorithm, translate)),
    )
    yield _one_row(results, after)


def _scores(results: Results, before: KeyedData, after: KeyedData) -> Iterator[Content]:
    translate, folds = results.translate, make_folds(before.data, results.fold_count, results.study.seed)
    if folds.parts:
        changed_answers = None if after is before else _answers(results, after, folds)
        yield Html(
            score_table(before.data, folds, _answers(results, before, folds), changed_answers, translate)
        )
        yield paragraph(translate("bayes.folds", count=len(folds.parts)), "quiet")
    if folds.reason:
        yield paragraph(translate(f"folds.{folds.reason}"), "quiet")


def _answers(results: Results, rows: KeyedData, folds: Folds) -> Answers:
    key = ("bayes", rows.key, results.options, results.fold_count, results.study.seed)
    heavy()
    make = partial(on_the_same_folds, rows.data, results.options, folds)
    return TREES.get(key, make, lambda answers: 2 * answers.tree.nbytes, "progress.validating")


def _regions(results: Results, rows: KeyedData, axes: list[int]) -> Content:
    translate, wording = results.translate, Wording(rows.data, results.translate)
    key = ("regions", rows.key, tuple(axes), results.options, translate.style)
    drawn = TREES.get(key, lambda: region_plots(rows.data, axes, results.options, translate))
    legend = tag(
        "p",
        *(tag("span", class_name(wording, at)) for at in range(len(rows.data.classes or ()))),
        classes="key",
    )
    caption = paragraph(translate("bayes.regions"), "quiet")
    return Box(plots("regions", *drawn), Html(legend), gap=None), caption


def _one_row(results: Results, rows: KeyedData) -> Iterator[Content]:
    """It is picked by its number in the table. A row that the tree does not learn from gives way to the nearest."""
    translate, data, numbers = results.translate, rows.data, rows.data.row_numbers + 1
    low, high = int(numbers.min()), int(numbers.max())
    read, label = whole_number(low, range(low, high + 1)), translate("predict.which")
    box = typed(
        results.state, results.study.data, "bayes_row", "number", label, read, bounds=(low, high), width=160
    )
    at, tree = int(abs(numbers - box.value).argmin()), grow(rows, results.options).self_pruned().tree
    yield heading(translate("bayes.one_row"), translate("bayes.one_row_lead"), small=True), box
    if numbers[at] != box.value:
        yield paragraph(translate("bayes.other_row", asked=box.value, shown=int(numbers[at])), "warning")
    yield columns(
        Html(path_table(tree, data, at, translate)),
        Html(factor_table(Bayes(data, data.with_blanks), at, translate)),
    )
