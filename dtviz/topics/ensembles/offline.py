"""An ensemble in one HTML file: its overview, and the growth of as many members as fit."""

from dtviz.engine.ensembles import BaseEnsemble
from dtviz.export.replay import offline_page
from dtviz.story.parts import Parcel
from dtviz.text import Translator
from dtviz.topics.ensembles.board import drawable, member_board, overview
from dtviz.topics.ensembles.parts import EnsembleBoard

# In one member's replay, and in all of them together.
MAX_NODES, MAX_IN_ALL = 255, 1500


def ensemble_html(ensemble: BaseEnsemble, translate: Translator, board: EnsembleBoard | None = None) -> str:
    board, nodes = board or overview(ensemble, translate), 0
    parcels: list[Parcel] = [{"board": board, "start": {}, "title": translate("ensemble.all")}]
    for member in board["members"]:
        if nodes >= MAX_IN_ALL:
            member["number"] = 0
        elif number := member["number"]:
            tree = drawable(ensemble.member(number - 1), MAX_NODES)
            nodes += len(tree.nodes)
            title = translate("ensemble.tree", number=number)
            parcels.append(
                {"board": member_board(tree, translate), "start": {}, "title": title, "member": number}
            )
    return offline_page(parcels, ensemble.data, translate)
