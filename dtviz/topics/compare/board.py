"""Storyboards that set two trees side by side: where they part, or how one changes with its rows."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from dtviz.engine import Dataset, Tree, grow
from dtviz.story.board import BoardWriter, Json, caption_fields, titled, top_of
from dtviz.story.captions import Caption, Remark
from dtviz.story.conditions import Wording
from dtviz.story.rows import row_sample
from dtviz.story.scores import both_scores
from dtviz.text import Words
from dtviz.topics.compare.differences import Difference

MOST_DIFFERENCES = 40
RESAMPLES = 10


def difference_board(
    trees: Sequence[Tree],
    titles: Sequence[str],
    found: Sequence[Difference],
    test: Dataset | None,
    say: Words,
) -> Json:
    """A frame for each difference. Scores on `test` need both trees to read the same columns."""
    frames = [
        {
            "sides": [0, 1],
            "marked": [[pair.left.id], [pair.right.id]] if pair else [[], []],
            **caption_fields(caption),
        }
        for pair, caption in found[:MOST_DIFFERENCES]
    ]
    sides = [titled(tree, title, say) for tree, title in zip(trees, titles, strict=True)]
    if trees[0].data is trees[1].data:
        sides = [
            side | {"footnote": both_scores(tree, test, say)} for side, tree in zip(sides, trees, strict=True)
        ]
    return BoardWriter(top_of(trees[0], 1), say).finish("compare", "pair", frames=frames, sides=sides)


def resample_board(tree: Tree, seed: int, say: Words) -> Json:
    """The tree beside those of bootstrap samples: as many rows, drawn with replacement."""
    data, random, wording = tree.data, np.random.default_rng(seed), Wording(tree.data, say)
    drawn = [data.take(np.sort(random.integers(len(data), size=len(data)))) for _ in range(RESAMPLES)]
    others = [grow(rows, tree.options) for rows in drawn]
    roots = [
        wording.question(s) if (s := other.nodes[0].split) else say("parting.a_leaf") for other in others
    ]
    tally = [
        say("resample.times", question=root, count=count) for root, count in Counter(roots).most_common()
    ]
    remark, answers = (
        Remark(say("resample.tally", count=RESAMPLES, roots=say.some(tally))),
        tree.predict(data.columns),
    )
    frames = []
    for number, (other, root) in enumerate(zip(others, roots, strict=True), 1):
        moved = other.predict(data.columns) - answers
        if data.classes is None:
            change = say("resample.values", distance=say.number(float(np.abs(moved).mean()), 3))
        else:
            change = say("resample.classes", changed=int(np.count_nonzero(moved)), count=len(data))
        detail = f"{say('resample.how', count=len(data))} {change}"
        caption = Caption(say("resample.headline", number=number, question=root), detail, root, (remark,))
        frames.append({"sides": [0, number], "marked": [[0], [0]], **caption_fields(caption)})
    titles = [say("resample.original"), *(say("resample.title", number=n + 1) for n in range(RESAMPLES))]
    board = BoardWriter(top_of(tree), say).finish("compare", "pair", frames=frames)
    sides = [
        titled(one, title, say)
        | {"rows": _same_axes(row_sample(top_of(one), Wording(one.data, say, None)), board)}
        for one, title in zip([tree, *others], titles, strict=True)
    ]
    return board | {"sides": sides}


def _same_axes(rows: Json, board: Json) -> Json:
    """Plot a resample as the whole table is plotted, so that only the regions move."""
    original = board["rows"]
    for column, whole in zip(rows["columns"], original["columns"], strict=True):
        if cells := [value for value in whole["values"] or () if value is not None]:
            column["extent"] = [min(cells), max(cells)]
    shipped = all(rows["columns"][axis]["values"] for axis in original["axes"])
    return rows | {"axes": original["axes"] if shipped else rows["axes"], "asTable": False}
