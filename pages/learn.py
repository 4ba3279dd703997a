"""The lesson, one idea at a time."""

from dtviz.teaching.lesson import QUESTIONS
from dtviz.ui.controls import workbench
from dtviz.ui.learning import show_contents, show_questions, show_screen
from dtviz.ui.visit import current_visit

with workbench(favourite=current_visit().favourite) as (work, status):
    visit, status.uses_table = work.visit, False
    show_contents(visit)
    if visit["screen"] == QUESTIONS:
        show_questions(visit)
    else:
        show_screen(visit, visit["screen"])
