"""An ensemble in one HTML file: its overview, and the growth of as many members as fit."""

from dtviz.engine.ensembles import Team
from dtviz.export.replay import offline_page
from dtviz.story.parts import Parcel
from dtviz.text import Words
from dtviz.topics.ensembles.board import drawable, member_board, overview
from dtviz.topics.ensembles.parts import EnsembleBoard

# In one member's replay, and in all of them together.
MOST_NODES, MOST_IN_ALL = 255, 1500


def team_html(team: Team, say: Words, board: EnsembleBoard | None = None) -> str:
    board, nodes = board or overview(team, say), 0
    parcels: list[Parcel] = [{"board": board, "start": {}, "title": say("team.all")}]
    for member in board["members"]:
        member["number"] *= nodes < MOST_IN_ALL
        if number := member["number"]:
            tree = drawable(team.member(number - 1), MOST_NODES)
            nodes += len(tree.nodes)
            title = say("team.tree", number=number)
            parcels.append({"board": member_board(tree, say), "start": {}, "title": title, "member": number})
    return offline_page(parcels, team.data, say)
