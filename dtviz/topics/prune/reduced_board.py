"""The storyboard of reduced-error pruning: a frame for each branch on trial."""

import math

import numpy as np

from dtviz.engine import Dataset, Tree
from dtviz.evaluation.metrics import loss
from dtviz.evaluation.reduced_error import reduce_errors
from dtviz.story.board import MAX_NODES, BoardWriter, caption_fields, top_of
from dtviz.story.captions import Caption
from dtviz.story.parts import Board, Chart, Frame
from dtviz.text import Words
from dtviz.topics.prune.captions import error_text, verdict_caption
from dtviz.topics.prune.charts import MOST_TICKS, chart, score_line


class ReducedFrame(Frame):
    node: int | None
    cut: bool
    sides: list[tuple[str, float]]


class ReducedBoard(Board):
    frames: list[ReducedFrame]
    chart: Chart | None


def reduced_board(tree: Tree, validation: Dataset, say: Words) -> ReducedBoard:
    writer, verdicts, rows = BoardWriter(tree, say), reduce_errors(tree, validation), len(validation)
    errors = [loss(tree, validation) * rows, *(verdict.error for verdict in verdicts)]
    before, after = (error_text(tree, error, say) for error in (errors[0], errors[-1]))
    start = Caption(say("reduced.start"), say("reduced.start_detail", grown=len(tree.data), count=rows))
    frames: list[ReducedFrame] = [{"node": None, "cut": False, "sides": [], **caption_fields(start)}]
    for verdict in verdicts:
        both = (verdict.as_branch, verdict.as_leaf)
        sides = [(error_text(tree, error, say), error / (max(both) or 1)) for error in both]
        caption = verdict_caption(tree, verdict, writer.wording)
        frames.append({"node": verdict.node, "cut": verdict.cut, "sides": sides, **caption_fields(caption)})
    leaves = say("units.leaves", count=verdicts[-1].leaves if verdicts else 1)
    detail = say("reduced.end_detail", count=tree.leaves, before=before, after=after)
    end = Caption(say("reduced.end", leaves=leaves), detail, leaves)
    frames.append({"node": None, "cut": False, "sides": [], **caption_fields(end)})
    line = score_line(validation, np.array(errors) / rows, say("score.validation"), say)
    x = list(range(len(errors)))
    ticks = [(tried, say.count(tried)) for tried in x[:: math.ceil(len(x) / MOST_TICKS)]]
    drawn = chart(validation, say("reduced.axis"), x, ticks, {"validated": line}, say)
    return {**writer.common("prune", "reduced"), "frames": frames, "chart": {**drawn, "stepped": True}}


def unjudged_board(tree: Tree, say: Words) -> ReducedBoard:
    """The tree as it stands, where there is no trial to replay."""
    leaves = say("units.leaves", count=tree.leaves)
    caption = Caption(say("reduced.standing", leaves=leaves), "", leaves)
    frame: ReducedFrame = {"node": None, "cut": False, "sides": [], **caption_fields(caption)}
    return {
        **BoardWriter(top_of(tree, MAX_NODES), say).common("prune", "reduced"),
        "frames": [frame],
        "chart": None,
    }
