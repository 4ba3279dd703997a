"""Solve exercises that mark themselves, or print some."""

from dtviz.ui.controls import workbench
from dtviz.ui.practice import VIEWS
from dtviz.ui.visit import current_visit
from dtviz.ui.widgets import option_buttons

with workbench(favourite=current_visit().favourite) as (work, status):
    visit = work.visit
    option_buttons(visit, "practice", label_visibility="collapsed")
    status.uses_table = visit["practice"] == "new" and visit["source"] == "table"
    VIEWS[visit["practice"]](work)
