"""The Predict page's views of the whole tree: scores, importances, rules and a node's rows."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from dtviz.engine import Dataset
from dtviz.evaluation.rules import rules
from dtviz.export.spreadsheet import to_csv
from dtviz.session.elements import (
    Box,
    Content,
    Control,
    Download,
    Html,
    Unused,
    columns,
    heading,
    paragraph,
    plots,
    row,
)
from dtviz.session.events import change
from dtviz.session.panels.held_out import offer_held_out, seen_in_training
from dtviz.session.results import Results
from dtviz.session.state import Event
from dtviz.story import blanks_note
from dtviz.story.conditions import Wording, path_name, read_path, row_name
from dtviz.story.markup import table
from dtviz.tables.table import as_typed
from dtviz.text import short
from dtviz.topics.predict.parameters import Parameters
from dtviz.topics.predict.plots import predicted_against_actual
from dtviz.topics.predict.reports import MAX_RULES, confusion_table, importance_table, rule_table, score_facts

MAX_ROWS = 200


def wording_of(results: Results) -> Wording:
    """With names in full."""
    return Wording(results.tree.data, results.translate, width=None)


def parts_of(results: Results) -> dict[str, Dataset]:
    """The training rows and, if any are held out, the test rows."""
    test = results.holdout.test
    return {"training": results.tree.data} | ({"test": test} if test else {})


def scores(results: Results) -> Iterator[Content]:
    translate, tree, test = results.translate, results.tree, results.holdout.test
    pruned_by_them = results.pruning_rows is test
    lead = translate("report.judged_lead" if pruned_by_them else "report.scores_lead") if test else ""
    yield heading(translate("report.scores"), "" if seen_in_training(results) else lead)
    if not test:
        yield offer_held_out(results, translate("report.no_test"))
    held_out = test and score_card(results, test, "validation" if pruned_by_them else "test")
    yield columns(score_card(results, tree.data, "training"), held_out or None, gap="small")
    yield paragraph(translate("report.confusion" if tree.data.classes else "report.diagonal"), "quiet")


def score_card(results: Results, rows: Dataset, name: str) -> Box:
    translate, tree = results.translate, results.tree
    title = heading(translate(f"report.on_{name}", count=rows.size), small=True)
    facts = Html(score_facts(tree, rows, wording_of(results)))
    if rows.classes:
        return Box(title, facts, Html(confusion_table(tree, rows, Wording(rows, translate))), border=True)
    return Box(title, facts, plots(name, predicted_against_actual(tree, rows, translate)), border=True)


def importances(results: Results) -> Iterator[Content]:
    translate, tree = results.translate, results.tree
    yield heading(
        translate("report.importances"),
        translate("report.importances_lead" if tree.leaves > 1 else "report.no_splits"),
    )
    if tree.leaves > 1:
        yield Html(importance_table(tree, wording_of(results)))
        yield paragraph(
            translate("report.importances_note" if tree.data.classes else "report.importances_error"), "quiet"
        )


def rule_list(results: Results) -> Iterator[Content]:
    translate, tree, with_blanks = results.translate, results.tree, results.moment.with_blanks
    count = len(rules(tree, with_blanks))
    yield heading(translate("rules.title", count=count), translate("rules.lead"))
    yield Html(rule_table(tree, wording_of(results), with_blanks))
    if tree.splits:
        yield paragraph(blanks_note(tree, translate, with_blanks), "quiet")
    if count > MAX_RULES:
        yield paragraph(translate("rules.some", shown=MAX_RULES), "quiet")


def node_rows(results: Results) -> Iterator[Content]:
    translate, tree, wording = results.translate, results.tree, Wording(results.tree.data, results.translate)
    node, label, menus = None, translate("report.branch"), list[Control]()
    with suppress(ValueError):
        node = tree.at(read_path(results[Parameters.at] or "root"))
    if node is None:
        node = tree.nodes[0]
        yield Unused(Parameters.at)
    path = tree.path(node.id)
    for depth in range(len(path) + bool(node.children)):
        parent, taken = tree.at(path[:depth]) or node, path[depth] if depth < len(path) else None
        ways = {
            at: f"{at + 1}. {wording.way_to(tree, tree.node(child))}"
            for at, child in enumerate(parent.children)
        }
        pick = partial(_go_down, path[:depth])
        menus.append(
            Control(
                "menu",
                f"branch_{depth}",
                label,
                taken,
                pick,
                ways,
                placeholder=label,
                show_label=False,
                width=260,
                clearable=True,
            )
        )
    yield heading(translate("report.node")), row(menus)
    taken_ways = (wording.way_to(tree, tree.at(path[: depth + 1]) or node) for depth in range(len(path)))
    said = {"count": short(node.size), "prediction": wording.answer(node)}
    if path:
        yield paragraph(
            translate("report.node_rows", way=f" {translate('rules.and')} ".join(taken_ways), **said)
        )
    else:
        yield paragraph(translate("report.root_rows", **said))
    order = tree.data.row_numbers[node.rows].argsort()
    numbers = tree.data.row_numbers[node.rows][order]
    frame = results.table.frame[[*results.features, *filter(None, [results.weights]), results.target]]
    frame = frame.iloc[numbers]
    if tree.data.counts is not None:
        # Some of a line's rows may be held out.
        frame[results.weights] = tree.data.counts[node.rows][order]
    decimal = results.table.conventions.decimal if results.table.reading.sheet is None else translate.decimal

    def listed(limit: int | None) -> list[list[str]]:
        cells = as_typed(frame.iloc[:limit], decimal).to_numpy().tolist()
        return [
            ["#", *frame.columns],
            *([row_name(tree.data, n), *line] for n, line in zip(numbers, cells, strict=False)),
        ]

    yield preview(results, listed(MAX_ROWS), node.samples)
    yield Download(
        translate("report.download"), "rows.csv", lambda: to_csv(listed(None), ";" if decimal == "," else ",")
    )


def _go_down(above: tuple[int, ...], branch: int | None) -> Event:
    return change(Parameters.at, path_name(above if branch is None else (*above, branch)))


def preview(results: Results, rows: list[list[str]], count: int, look: str = "") -> Iterator[Content]:
    """The header and the first rows of `count`."""
    yield Html(table(rows[0], rows[1:], f"cells {look}"))
    if count > MAX_ROWS:
        yield paragraph(results.translate("ranking.sampled", shown=MAX_ROWS, count=count), "quiet")
