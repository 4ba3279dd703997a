"""The storyboard of reduced-error pruning: a frame for each branch on trial."""

import math
from dataclasses import replace

import numpy as np

from dtviz.engine import Dataset, Tree, cut
from dtviz.evaluation.metrics import loss
from dtviz.evaluation.reduced_error import reduce_errors
from dtviz.evaluation.textbook_pruning import reduce
from dtviz.story import Caption
from dtviz.story.alphas import branch_name
from dtviz.story.board import MAX_NODES, BoardWriter, caption_fields, top_of
from dtviz.story.listing import call_names, listing
from dtviz.story.parts import Board, Chart, CodeHighlight, Frame, Listing
from dtviz.text import Translator
from dtviz.topics.prune.captions import error_text, trial_remarks, verdict_caption
from dtviz.topics.prune.charts import MAX_TICKS, chart, score_line
from dtviz.topics.prune.highlight import start_highlight, verdict_highlight

# So few validation rows are named one by one, to check by hand.
MAX_NAMED = 4
LINES = {"descend": "reduce(tree, child, V_c)", "cut": "return cut(tree, {t.id})", "keep": "with the branch"}


class ReducedFrame(Frame):
    node: int | None
    cut: bool
    sides: list[tuple[str, float]]
    highlight: CodeHighlight


class ReducedBoard(Board):
    frames: list[ReducedFrame]
    chart: Chart | None
    listing: Listing
    calls: dict[int, str]


def reduced_board(tree: Tree, validation: Dataset, translate: Translator) -> ReducedBoard:
    writer, verdicts, rows = BoardWriter(tree, translate), reduce_errors(tree, validation), validation.size
    errors = [loss(tree, validation) * validation.total, *(verdict.error for verdict in verdicts)]
    before, after = (error_text(validation, error, translate) for error in (errors[0], errors[-1]))
    detail = translate("reduced.start_detail", grown=tree.data.size, count=rows)
    start = Caption(translate("reduced.start"), detail)
    frames: list[ReducedFrame] = [_frame(start, start_highlight(tree, rows, writer.wording))]
    reaching, cuts = {node.id: found for node, found in tree.walk(validation.columns)}, set[int]()
    for verdict in verdicts:
        both = (verdict.as_branch, verdict.as_leaf)
        sides = [(error_text(validation, error, translate), error / (max(both) or 1)) for error in both]
        caption = verdict_caption(tree, validation, verdict, writer.wording)
        if 0 < verdict.rows <= MAX_NAMED and validation.weights is None:
            reached = validation.take(reaching[verdict.node])
            remarks = trial_remarks(cut(tree, cuts), tree.node(verdict.node), reached, writer.wording)
            caption = replace(caption, remarks=remarks)
        cuts |= {verdict.node} if verdict.cut else set()
        frame = _frame(caption, verdict_highlight(tree, validation, verdict, writer.wording))
        frames.append({**frame, "node": verdict.node, "cut": verdict.cut, "sides": sides})
    leaves = translate("units.leaves", count=verdicts[-1].leaves if verdicts else 1)
    detail = translate("reduced.end_detail", count=tree.leaves, before=before, after=after)
    end = Caption(translate("reduced.end", leaves=leaves), detail, leaves)
    note, losses = translate("reduced_code.done"), np.array(errors) / validation.total
    frames.append(_frame(end, {"lines": [], "values": {"tree": leaves}, "note": note}))
    line = score_line(validation, losses, translate("score.validation"), translate)
    x = list(range(len(errors)))
    ticks = [(tried, translate.count(tried)) for tried in x[:: math.ceil(len(x) / MAX_TICKS)]]
    drawn = chart(validation, translate("reduced.axis"), x, ticks, {"validated": line}, translate)
    return _board(writer, frames, {**drawn, "stepped": True})


def unvalidated_board(tree: Tree, translate: Translator, why: str = "") -> ReducedBoard:
    """The tree as it stands, where there is no trial to replay."""
    leaves = translate("units.leaves", count=tree.leaves)
    caption = Caption(translate("reduced.standing", leaves=leaves), why, leaves)
    frame = _frame(caption, {"lines": [], "values": {}})
    return _board(BoardWriter(top_of(tree, MAX_NODES), translate), [frame], None)


def _frame(caption: Caption, highlight: CodeHighlight) -> ReducedFrame:
    return {"node": None, "cut": False, "sides": [], "highlight": highlight, **caption_fields(caption)}


def _board(writer: BoardWriter, frames: list[ReducedFrame], drawn: Chart | None) -> ReducedBoard:
    tree, wording, code = (
        writer.tree,
        writer.wording,
        listing(reduce, LINES, "reduced_code", writer.translate),
    )
    calls = call_names(tree, wording) | {node.id: branch_name(node, wording) for node in tree.splits}
    board = writer.common("prune", "reduced")
    return {**board, "frames": frames, "chart": drawn, "listing": code, "calls": calls}
