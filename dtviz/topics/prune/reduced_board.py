"""The storyboard of reduced-error pruning: a frame for each branch on trial."""

import math
from dataclasses import replace

import numpy as np

from dtviz.engine import Dataset, Tree, cut
from dtviz.evaluation.metrics import loss
from dtviz.evaluation.reduced_error import reduce_errors
from dtviz.story.alphas import branch_name
from dtviz.story.board import MAX_NODES, BoardWriter, caption_fields, top_of
from dtviz.story.captions import Caption
from dtviz.story.listing import call_names
from dtviz.story.parts import Board, Chart, Frame, Listing, Lit
from dtviz.text import Words
from dtviz.topics.prune.captions import error_text, trial_remarks, verdict_caption
from dtviz.topics.prune.charts import MOST_TICKS, chart, score_line
from dtviz.topics.prune.lit import reduced_listing, start_lit, verdict_lit

# So few validation rows are named one by one, to check by hand.
MOST_NAMED = 4


class ReducedFrame(Frame):
    node: int | None
    cut: bool
    sides: list[tuple[str, float]]
    lit: Lit


class ReducedBoard(Board):
    frames: list[ReducedFrame]
    chart: Chart | None
    listing: Listing
    calls: dict[int, str]


def reduced_board(tree: Tree, validation: Dataset, say: Words) -> ReducedBoard:
    writer, verdicts, rows = BoardWriter(tree, say), reduce_errors(tree, validation), validation.size
    errors = [loss(tree, validation) * validation.total, *(verdict.error for verdict in verdicts)]
    before, after = (error_text(tree, error, say) for error in (errors[0], errors[-1]))
    start = Caption(say("reduced.start"), say("reduced.start_detail", grown=tree.data.size, count=rows))
    frames: list[ReducedFrame] = [_no_trial(start, start_lit(tree, rows, writer.wording))]
    reaching, cuts = {node.id: found for node, found in tree.walk(validation.columns)}, set[int]()
    for verdict in verdicts:
        both = (verdict.as_branch, verdict.as_leaf)
        sides = [(error_text(tree, error, say), error / (max(both) or 1)) for error in both]
        caption = verdict_caption(tree, verdict, writer.wording)
        if 0 < verdict.rows <= MOST_NAMED and validation.weights is None:
            judges = validation.take(reaching[verdict.node])
            remarks = trial_remarks(cut(tree, cuts), tree.node(verdict.node), judges, writer.wording)
            caption = replace(caption, remarks=remarks)
        cuts |= {verdict.node} if verdict.cut else set()
        lit = verdict_lit(tree, verdict, writer.wording)
        frames.append(
            {"node": verdict.node, "cut": verdict.cut, "sides": sides, "lit": lit, **caption_fields(caption)}
        )
    leaves = say("units.leaves", count=verdicts[-1].leaves if verdicts else 1)
    detail = say("reduced.end_detail", count=tree.leaves, before=before, after=after)
    end = Caption(say("reduced.end", leaves=leaves), detail, leaves)
    frames.append(_no_trial(end, {"lines": [], "values": {"tree": leaves}, "note": say("reduced_code.done")}))
    line = score_line(validation, np.array(errors) / validation.total, say("score.validation"), say)
    x = list(range(len(errors)))
    ticks = [(tried, say.count(tried)) for tried in x[:: math.ceil(len(x) / MOST_TICKS)]]
    drawn = chart(validation, say("reduced.axis"), x, ticks, {"validated": line}, say)
    return _board(writer, frames, {**drawn, "stepped": True})


def unjudged_board(tree: Tree, say: Words) -> ReducedBoard:
    """The tree as it stands, where there is no trial to replay."""
    leaves = say("units.leaves", count=tree.leaves)
    caption = Caption(say("reduced.standing", leaves=leaves), "", leaves)
    frame = _no_trial(caption, {"lines": [], "values": {}})
    return _board(BoardWriter(top_of(tree, MAX_NODES), say), [frame], None)


def _no_trial(caption: Caption, lit: Lit) -> ReducedFrame:
    return {"node": None, "cut": False, "sides": [], "lit": lit, **caption_fields(caption)}


def _board(writer: BoardWriter, frames: list[ReducedFrame], drawn: Chart | None) -> ReducedBoard:
    return {
        **writer.common("prune", "reduced"),
        "frames": frames,
        "chart": drawn,
        "listing": reduced_listing(writer.say),
        "calls": call_names(writer.tree, writer.wording)
        | {node.id: branch_name(node, writer.wording) for node in writer.tree.nodes if node.split},
    }
