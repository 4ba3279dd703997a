"""See a full tree overfit, and cut it back."""

from dtviz.ui.controls import workbench
from dtviz.ui.pruning import VIEWS

with workbench(favourite="moons") as (work, status):
    status.using(work.training)
    status.player_shares = True
    VIEWS[work.visit["method"]](work, status)
