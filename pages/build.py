"""Build a tree by hand, and see how each move ranks."""

from dtviz.ui.building import Builder
from dtviz.ui.controls import workbench
from dtviz.ui.visit import current_visit

with workbench(favourite=current_visit().favourite) as (work, status):
    builder = Builder(work)
    status.using(work.training)
    status.player_shares, status.tree = True, builder.grown.tree
    builder.show()
