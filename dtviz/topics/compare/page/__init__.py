"""The Compare page."""

from dtviz.app.controls import workbench
from dtviz.app.visit import current_visit
from dtviz.app.widgets import option_buttons
from dtviz.topics.compare.page import bayes, measures, trees

VIEWS = {
    "impurity": measures.show_impurity,
    "trees": trees.show_two_trees,
    "id": measures.show_id_trap,
    "bayes": bayes.show_bayes,
    "sklearn": trees.show_sklearn,
    "resample": trees.show_resamples,
}


def show() -> None:
    with workbench(favourite=current_visit().favourite) as (work, status):
        option_buttons(work.visit, "view", label_visibility="collapsed")
        VIEWS[work.visit["view"]](work, status)
