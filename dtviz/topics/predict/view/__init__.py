"""The Predict page."""

from collections.abc import Iterator

from dtviz.session.controls import choice
from dtviz.session.elements import Content, row
from dtviz.session.results import Results
from dtviz.session.state import State
from dtviz.topics.predict.parameters import Parameters
from dtviz.topics.predict.view import new_rows, reports
from dtviz.topics.predict.view.follow import follow_a_row
from dtviz.topics.predict.view.left_out import left_out
from dtviz.topics.predict.view.typed_tree import typed_tree

REPORTS = {
    "scores": reports.scores,
    "leave_one_out": left_out,
    "importances": reports.importances,
    "rules": reports.rule_list,
    "node": reports.node_rows,
    "file": new_rows.predictions,
    "typed_tree": typed_tree,
}


LEAVES_STUDY = Parameters.show


def uses_study(state: State) -> bool:
    return state[Parameters.show] != "typed_tree"


def view(results: Results) -> Iterator[Content]:
    tabs = choice(results.state, Parameters.show, show_label=False)
    if report := REPORTS.get(results[Parameters.show]):
        yield row(tabs, key="views"), report(results)
    else:
        yield follow_a_row(results, tabs)
