"""The Compare page."""

from dtviz.app.frame import workbench
from dtviz.app.widgets import option_buttons
from dtviz.topics.compare.page import bayes, measures, trees
from dtviz.topics.compare.parameters import Parameters

VIEWS = {
    "impurity": measures.show_impurity,
    "trees": trees.show_two_trees,
    "algorithms": trees.show_algorithms,
    "id": measures.show_id_trap,
    "bayes": bayes.show_bayes,
    "sklearn": trees.show_sklearn,
    "resample": trees.show_resamples,
}


def show() -> None:
    with workbench() as (work, status):
        option_buttons(work.visit, Parameters.view, label_visibility="collapsed")
        VIEWS[work.visit[Parameters.view]](work, status)
