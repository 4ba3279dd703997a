"""Compare measures, settings and models on the current table."""

from dtviz.ui.compare import bayes, measures, trees
from dtviz.ui.controls import workbench
from dtviz.ui.visit import current_visit
from dtviz.ui.widgets import option_buttons

VIEWS = {
    "impurity": measures.show_impurity,
    "trees": trees.show_two_trees,
    "id": measures.show_id_trap,
    "bayes": bayes.show_bayes,
    "sklearn": trees.show_sklearn,
    "resample": trees.show_resamples,
}

with workbench(favourite=current_visit().favourite) as (work, status):
    option_buttons(work.visit, "view", label_visibility="collapsed")
    VIEWS[work.visit["view"]](work, status)
