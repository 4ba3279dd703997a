"""Storyboards that set two trees side by side: where they part, or how one changes with its rows."""

from collections import Counter
from collections.abc import Sequence

from dtviz.engine import Dataset, Tree
from dtviz.evaluation.resampling import RESAMPLES, disagreement
from dtviz.story import Caption, Remark, Wording, node_colour
from dtviz.story.board import BoardWriter, caption_fields, titled, top_of
from dtviz.story.parts import Board, Frame, RowSample, Titled
from dtviz.story.rows import row_sample
from dtviz.story.scores import both_scores
from dtviz.text import Translator
from dtviz.topics.compare.differences import Difference

MAX_DIFFERENCES = 40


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
    translate: Translator,
) -> PairBoard:
    """A frame for each difference. With each tree's held-out rows in `tests`, they get their scores."""
    frames, sides = list[PairFrame](), list[Side]()
    for pair, caption in found[:MAX_DIFFERENCES]:
        marked = [[pair.left.id], [pair.right.id]] if pair else [[], []]
        frames.append({"sides": [0, 1], "marked": marked, **caption_fields(caption)})
    for at, (tree, title) in enumerate(zip(trees, titles, strict=True)):
        scores = both_scores(tree, tests[at], translate) if at < len(tests) else ""
        sides.append({**titled(tree, title, translate), "footnote": scores, "rows": None})
    board = BoardWriter(top_of(trees[0], 1), translate).common("compare", "pair")
    return {**board, "frames": frames, "sides": sides}


def resample_board(tree: Tree, others: list[Tree], translate: Translator) -> PairBoard:
    """The tree beside those of bootstrap samples: as many rows, drawn with replacement."""
    data, wording = tree.data, Wording(tree.data, translate)
    splits = (other.nodes[0].split for other in others)
    roots = [wording.question(split) if split else translate("parting.a_leaf") for split in splits]
    tally = [translate("resample.times", question=root, count=n) for root, n in Counter(roots).most_common()]
    remark = Remark(translate("resample.tally", count=RESAMPLES, roots=translate.some(tally)))
    frames: list[PairFrame] = []
    for number, (other, root) in enumerate(zip(others, roots, strict=True), 1):
        moved = disagreement(tree, other)
        if data.classes is None:
            change = translate("resample.values", distance=translate.number(moved, 3))
        else:
            change = translate("resample.classes", changed=round(moved * data.size), count=data.size)
        detail = f"{translate('resample.how', count=data.size)} {change}"
        headline = translate(
            "resample.headline" if other.splits else "resample.leaf", number=number, question=root
        )
        caption = Caption(headline, detail, root, (remark,))
        frames.append({"sides": [0, number], "marked": [[0], [0]], **caption_fields(caption)})
    board, sides = BoardWriter(top_of(tree), translate).common("compare", "pair"), list[Side]()
    for number, one in enumerate([tree, *others]):
        title = translate("resample.title", number=number) if number else translate("resample.original")
        rows = _same_axes(row_sample(top_of(one), Wording(one.data, translate, None)), board["rows"])
        sides.append({**titled(one, title, translate), "footnote": "", "rows": rows})
        for box in sides[-1]["tree"]["nodes"]:
            box["colour"] = node_colour(one, one.node(box["id"]), board["rows"]["range"])
    return {**board, "frames": frames, "sides": sides}


def _same_axes(rows: RowSample, original: RowSample) -> RowSample:
    """Plot a resample as the whole table is plotted, so that only the regions move."""
    for column, whole in zip(rows["columns"], original["columns"], strict=True):
        if cells := [value for value in whole["values"] or () if value is not None]:
            column["extent"] = (min(cells), max(cells))
    shipped = all(rows["columns"][axis]["values"] for axis in original["axes"])
    return {
        **rows,
        "axes": original["axes"] if shipped else rows["axes"],
        "asTable": False,
        "range": original["range"],
    }
