"""Draw your own: an empty plane, whose first points of both classes become a table."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from dtviz.engine import Dataset, Feature, Options, grow
from dtviz.session.editing import open_drawing
from dtviz.session.elements import Player
from dtviz.session.events import change, move_player
from dtviz.session.player import player
from dtviz.session.sources import Source
from dtviz.session.state import State, event
from dtviz.session.study import NO_LIMIT, Study
from dtviz.story import Caption
from dtviz.story.board import BoardWriter, caption_fields
from dtviz.story.parts import Board, Frame
from dtviz.story.rows import WHOLE_TABLE
from dtviz.text import DtvizError, Translator
from dtviz.topics.grow.parameters import Parameters

CLASSES = ("A", "B")


class PlaneBoard(Board):
    frames: list[Frame]


def empty_plane(state: State) -> Player:
    handlers = {"edit": use_drawing, "leave": lambda _: change(Parameters.draw, False)}
    return player(
        state, "plane", partial(_board, state.translate), handlers=handlers, actions=[], onward=False
    )


def _board(translate: Translator) -> PlaneBoard:
    """Its two rows are not shown. They only give the plane its axes and its classes."""
    both = np.arange(len(CLASSES))
    data = Dataset(
        tuple(Feature(name, both / 1) for name in "xy"), both, translate("draw.class"), CLASSES, both
    )
    caption = Caption(translate("draw.title"), translate("draw.lead"))
    common = BoardWriter(grow(data, Options()), translate).common("grow", "plane")
    return {**common, "frames": [caption_fields(caption)]}


@event
def use_drawing(state: State, message: Mapping[str, Any]) -> State:
    target = state.translate("draw.class")
    try:
        points = (dict(edit["cells"]) for edit in message["edits"][:WHOLE_TABLE])
        lines = [f"{point[0]:g},{point[1]:g},{CLASSES[point[-1]]}" for point in points]
    except (ValueError, LookupError, TypeError):
        raise DtvizError("edit.failed") from None
    source = Source.uploaded(state.translate("draw.name"), "\n".join([f"x,y,{target}", *lines]).encode())
    reading = {"separator": ",", "header": 1, "target": target, "features": ["x", "y"]}
    kinds = {"x": "number", "y": "number", target: "category"}
    state = open_drawing(source.overruled(**reading, kinds=kinds))(state)
    if state.study.max_depth == Study.max_depth.default:
        state = state.changed(Study.max_depth, NO_LIMIT)
    return move_player({"phase": "end", "display": "data.plot"})(state.changed(Study.test_share, 0.0))
