"""An ensemble in one HTML file: its overview, and the growth of as many members as fit."""

from dtviz.engine.ensembles import BaseEnsemble
from dtviz.export.anonymous import anonymous
from dtviz.export.replay import offline_page
from dtviz.story.parts import Parcel, Place
from dtviz.text import Translator
from dtviz.topics.ensembles.board import drawable, member_board, overview
from dtviz.topics.ensembles.parts import EnsembleBoard

# In one member's replay, and in all of them together.
MAX_NODES, MAX_IN_ALL = 255, 1500


def ensemble_html(
    ensemble: BaseEnsemble,
    translate: Translator,
    board: EnsembleBoard | None = None,
    start: Place | None = None,
    opened: int = 0,
) -> str:
    """It opens at the frame `start` of the overview, or of the member with the number `opened`."""
    board, nodes = board or overview(anonymous(ensemble), translate), 0
    parcels: list[Parcel] = [{"board": board, "start": {}, "title": translate("ensemble.all")}]
    for member in board["members"]:
        if nodes >= MAX_IN_ALL:
            member["number"] = 0
        elif number := member["number"]:
            tree = drawable(anonymous(ensemble.member(number - 1)), MAX_NODES)
            nodes += len(tree.nodes)
            title, growth = translate("ensemble.tree", number=number), member_board(tree, translate)
            parcels.append({"board": growth, "start": {}, "title": title, "member": number})
    for parcel in parcels:
        if parcel.get("member", 0) == opened:
            parcel["start"] = {**(start or {}), "node": (start or {}).get("node", "root" if opened else "")}
    return offline_page(parcels, ensemble.data, translate)
