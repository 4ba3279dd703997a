"""The storyboard of weakest-link pruning: a frame for each step of the path."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

import numpy as np

from dtviz import progress
from dtviz.engine import cut, links
from dtviz.evaluation.path import ScoredPath
from dtviz.evaluation.textbook_pruning import weakest_link
from dtviz.story import Wording
from dtviz.story.alphas import DIGITS, alpha_to_type, branch_name, link_working, rounded_up, step_text
from dtviz.story.board import MAX_NODES, BoardWriter, caption_fields
from dtviz.story.listing import listing
from dtviz.story.parts import Board, Chart, CodeHighlight, Formulas, Frame, Listing
from dtviz.story.scores import score_name, score_text
from dtviz.text import Translator
from dtviz.topics.prune.captions import step_caption, totals
from dtviz.topics.prune.charts import alpha_chart
from dtviz.topics.prune.highlight import step_highlight

# Of the steps whose tree is too big to draw, the curves show this many, evenly spread.
MAX_UNDRAWN = 250
# How many larger and how many smaller trees each frame lists the total cost of.
NEIGHBOURS = 12
LINES = {"weakest": "weakest = ", "end": "return path"}


class PruneFrame(Frame):
    alpha: float
    alphaText: str
    typed: str
    cut: Sequence[int]
    nearest: int
    totals: list[tuple[str, str]]
    working: Formulas | None
    highlight: CodeHighlight


class Prunable(TypedDict):
    label: str
    history: list[tuple[int, int, float, str]]


class PruneBoard(Board):
    frames: list[PruneFrame]
    firstDrawn: int
    tooBig: str
    branches: dict[int, Prunable]
    chart: Chart
    listing: Listing


@dataclass(frozen=True)
class DrawnSteps:
    """The steps whose trees are small enough to draw. No score changes them, so they can serve several boards."""

    first: int
    common: Board
    # Their histories count steps from `first`.
    branches: dict[int, Prunable]
    workings: dict[int, Formulas]


def drawn_steps(scored: ScoredPath, translate: Translator) -> DrawnSteps:
    path, first, workings = scored.path, scored.first_within(MAX_NODES), {}
    writer = BoardWriter(tree := scored.tree_at(first), translate)
    branches: dict[int, Prunable] = {
        node.id: {"label": branch_name(node, writer.wording), "history": []} for node in tree.splits
    }
    for position in progress.each(range(first, len(path))):
        tree = cut(tree, set(path[position].cut if position > first else []))
        for link in links(tree):
            history = branches[link.node]["history"]
            # A branch's alpha changes only when something under it is cut.
            if not history or history[-1][1] != link.leaves:
                text = translate.number(rounded_up(link.alpha), DIGITS)
                history.append((position - first, link.leaves, link.alpha, text))
            if link.node == path[position + 1].cut[0]:
                workings[position] = writer.formulas.working(link_working(tree, link, translate))
    return DrawnSteps(first, writer.common("prune", "prune"), branches, workings)


def prune_board(scored: ScoredPath, translate: Translator, drawn: DrawnSteps | None = None) -> PruneBoard:
    drawn = drawn or drawn_steps(scored, translate)
    path, first, wording = scored.path, drawn.first, Wording(scored.tree.data, translate)
    steps, frames = charted_steps(scored, first), list[PruneFrame]()
    for frame, position in enumerate(steps):
        caption = step_caption(scored.tree, path, position, wording, _remarks(scored, position, translate))
        nearest = max(0, frame - NEIGHBOURS)
        frames.append(
            {
                **caption_fields(caption),
                "alpha": path[position].alpha,
                "alphaText": step_text(path, position, translate),
                "typed": repr(alpha_to_type(path, position)) if position else "",
                "cut": path[position].cut if position > first else [],
                "nearest": nearest,
                "totals": totals(path, position, steps[nearest : frame + NEIGHBOURS + 1], translate),
                "working": drawn.workings.get(position),
                "highlight": step_highlight(scored.tree, path, position, wording),
            }
        )
    before = steps.index(first)
    return {
        **drawn.common,
        "frames": frames,
        "firstDrawn": before,
        "tooBig": translate("prune.too_big", most=MAX_NODES, alpha=step_text(path, first, translate)),
        "branches": {
            node: {**branch, "history": [(before + step[0], *step[1:]) for step in branch["history"]]}
            for node, branch in drawn.branches.items()
        },
        "chart": alpha_chart(scored, steps, translate),
        "listing": listing(weakest_link, LINES, "weakest_code", translate),
    }


def charted_steps(scored: ScoredPath, first_drawn: int) -> list[int]:
    spread = np.linspace(0, first_drawn, min(first_drawn + 1, MAX_UNDRAWN)).round().astype(int).tolist()
    chosen = (
        (scored.validated.best, scored.validated.one_standard_error)
        if scored.validated and not scored.validated.is_one_fold
        else ()
    )
    return sorted({*spread, *chosen, *range(first_drawn, len(scored.path))})


def _remarks(scored: ScoredPath, position: int, translate: Translator) -> list[str]:
    validated, data = scored.validated, scored.tree.data
    if validated is None or validated.is_one_fold:
        return []
    remarks = []
    if position == validated.best:
        remarks.append(translate("prune.best_tied" if validated.is_tied else "prune.best"))
    elif position == 0 and validated.mean[0] > validated.mean[validated.best] * (1 + 1e-9):
        seen, unseen = (score_text(data, lost[0], translate) for lost in (scored.training, validated.mean))
        name = score_name(data, translate)
        # Pruning that gains less than a standard error shows no overfitting.
        gained = validated.mean[0] - validated.mean[validated.best]
        key = "overfits" if gained > validated.standard_error[validated.best] else "hardly_helps"
        remarks.append(translate(f"prune.{key}", name=name, seen=seen, unseen=unseen))
    if (theirs := validated.best_in_float32) is not None and position in (validated.best, theirs):
        leaves = {"ours": scored.path[validated.best].leaves, "theirs": scored.path[theirs].leaves}
        remarks.append(translate("prune.float32", **leaves))
    if position == validated.one_standard_error and position != validated.best:
        remarks.append(translate("prune.simplest"))
    if position == validated.one_standard_error + 1:
        remarks.append(translate("prune.underfits"))
    if position == len(scored.path) - 1 > 0:
        remarks.append(translate("prune.lone_leaf"))
    return remarks
