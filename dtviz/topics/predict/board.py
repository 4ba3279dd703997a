"""The storyboard of one row's way down a tree: a frame for each node that it meets."""

import math
from typing import TypedDict

from dtviz.engine import Tree, cut
from dtviz.story.board import MAX_NODES, BoardWriter, caption_fields
from dtviz.story.following import Row, decision_path
from dtviz.story.parts import Board, Frame
from dtviz.text import Translator, short

MAX_CELLS = 60


class PredictFrame(Frame):
    node: int
    feature: int | None
    counts: list[float]
    shares: list[str]


class Cell(TypedDict):
    feature: int
    text: str


class PredictBoard(Board):
    frames: list[PredictFrame]
    cells: list[Cell]
    point: list[float | None]
    folded: list[int]


def predict_board(tree: Tree, row: Row, translate: Translator) -> PredictBoard:
    writer = BoardWriter(tree, translate)
    way = list(decision_path(tree, row, writer.wording))
    met, folded = {node.id for node, _ in way}, set[int]()
    if len(tree.nodes) > MAX_NODES:
        met = {above.id for node, _ in way for above in tree.down_to(node.id)}
        folded = {node.id for node in tree.nodes if node.split and node.parent in met and node.id not in met}
        writer = BoardWriter(cut(tree, folded), translate)
    frames: list[PredictFrame] = [
        {
            "node": node.id,
            "feature": node.split.feature if node.split else None,
            "counts": [*map(short, counts)],
            "shares": [translate.percent(count / (node.weight or 1)) for count in counts],
            **caption_fields(caption),
        }
        for node, caption in way
        for counts in [node.value if isinstance(node.value, tuple) else ()]
    ]
    asked = [node.split.feature for node, _ in way if node.split]
    features = sorted({*asked, *range(min(MAX_CELLS, len(row.texts)))})
    return {
        **writer.common("predict", "predict"),
        "frames": frames,
        "cells": [{"feature": feature, "text": row.texts[feature]} for feature in features],
        "point": [None if math.isnan(value) else value for value in row.values],
        "folded": sorted(folded),
    }
