"""Watch the tree grow, one decision at a time."""

from functools import partial

from dtviz.ui.controls import workbench
from dtviz.ui.growing import check_linked_frame, offer_smaller_tree, take_offer
from dtviz.ui.player import show_player
from dtviz.views.board import MAX_NODES
from dtviz.views.grow_board import grow_board

with workbench() as (work, status):
    visit, rows = work.visit, work.watched
    depth = work.readable_depth(rows)
    grown = work.tree(rows, depth)
    status.using(rows)
    if depth:
        status.add("status.readable_depth", depth=depth)
    check_linked_frame(visit, grown.tree)
    if len(grown.tree.nodes) > MAX_NODES:
        offer_smaller_tree(visit, grown.tree)
    else:
        status.player_shares, status.tree = True, grown.tree
        show_player(
            visit,
            ("grow", grown.series),
            partial(grow_board, grown.tree, work.say),
            variant=grown.choices,
            handlers={"choose": partial(take_offer, visit, grown.tree)},
            actions=["share", "export"],
            link=True,
            fill=True,
        )
