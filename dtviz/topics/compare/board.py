"""Storyboards that set two trees side by side: where they part, or how one changes with its rows."""

from collections import Counter
from collections.abc import Sequence

from dtviz.engine import Dataset, Tree
from dtviz.evaluation.resampling import RESAMPLES, disagreement, resampled
from dtviz.story.board import BoardWriter, caption_fields, titled, top_of
from dtviz.story.captions import Caption, Remark
from dtviz.story.conditions import Wording
from dtviz.story.parts import Board, Frame, RowSample, Titled
from dtviz.story.rows import row_sample
from dtviz.story.scores import both_scores
from dtviz.text import Words
from dtviz.topics.compare.differences import Difference

MOST_DIFFERENCES = 40


class PairFrame(Frame):
    sides: list[int]
    marked: list[list[int]]


class Side(Titled):
    footnote: str
    rows: RowSample | None


class PairBoard(Board):
    frames: list[PairFrame]
    sides: list[Side]


def difference_board(
    trees: Sequence[Tree],
    titles: Sequence[str],
    found: Sequence[Difference],
    tests: Sequence[Dataset | None],
    say: Words,
) -> PairBoard:
    """A frame for each difference. With each tree's held-out rows in `tests`, they get their scores."""
    frames: list[PairFrame] = [
        {
            "sides": [0, 1],
            "marked": [[pair.left.id], [pair.right.id]] if pair else [[], []],
            **caption_fields(caption),
        }
        for pair, caption in found[:MOST_DIFFERENCES]
    ]
    sides: list[Side] = [
        {**titled(tree, title, say), "footnote": "", "rows": None}
        for tree, title in zip(trees, titles, strict=True)
    ]
    for side, tree, test in zip(sides, trees, tests, strict=False):
        side["footnote"] = both_scores(tree, test, say)
    return {
        **BoardWriter(top_of(trees[0], 1), say).common("compare", "pair"),
        "frames": frames,
        "sides": sides,
    }


def resample_board(tree: Tree, seed: int, say: Words) -> PairBoard:
    """The tree beside those of bootstrap samples: as many rows, drawn with replacement."""
    data, wording, others = tree.data, Wording(tree.data, say), resampled(tree, seed)
    roots = [
        wording.question(s) if (s := other.nodes[0].split) else say("parting.a_leaf") for other in others
    ]
    tally = [
        say("resample.times", question=root, count=count) for root, count in Counter(roots).most_common()
    ]
    remark = Remark(say("resample.tally", count=RESAMPLES, roots=say.some(tally)))
    frames: list[PairFrame] = []
    for number, (other, root) in enumerate(zip(others, roots, strict=True), 1):
        moved = disagreement(tree, other)
        if data.classes is None:
            change = say("resample.values", distance=say.number(moved, 3))
        else:
            change = say("resample.classes", changed=round(moved * data.size), count=data.size)
        detail = f"{say('resample.how', count=data.size)} {change}"
        caption = Caption(say("resample.headline", number=number, question=root), detail, root, (remark,))
        frames.append({"sides": [0, number], "marked": [[0], [0]], **caption_fields(caption)})
    titles = [say("resample.original"), *(say("resample.title", number=n + 1) for n in range(RESAMPLES))]
    board = BoardWriter(top_of(tree), say).common("compare", "pair")
    sides: list[Side] = [
        {
            **titled(one, title, say),
            "footnote": "",
            "rows": _same_axes(row_sample(top_of(one), Wording(one.data, say, None)), board["rows"]),
        }
        for one, title in zip([tree, *others], titles, strict=True)
    ]
    return {**board, "frames": frames, "sides": sides}


def _same_axes(rows: RowSample, original: RowSample) -> RowSample:
    """Plot a resample as the whole table is plotted, so that only the regions move."""
    for column, whole in zip(rows["columns"], original["columns"], strict=True):
        if cells := [value for value in whole["values"] or () if value is not None]:
            column["extent"] = (min(cells), max(cells))
    shipped = all(rows["columns"][axis]["values"] for axis in original["axes"])
    return {**rows, "axes": original["axes"] if shipped else rows["axes"], "asTable": False}
