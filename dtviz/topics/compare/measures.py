"""Tables that compare the measures: on some class counts, and on a column that only names the rows."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dtviz.engine import CRITERIA, Dataset, Feature, Split, grow
from dtviz.engine.options import Options
from dtviz.story.conditions import Wording
from dtviz.story.formula import Line, over, tex
from dtviz.story.markup import Markup, meter, table, tag
from dtviz.story.mathml import line_markup
from dtviz.story.working import working_for
from dtviz.text import Words
from dtviz.topics.compare.plots import LINES, line_sample

MOST_FEATURES = 10


def measure_lines(counts: Sequence[int], say: Words, names: Sequence[str] = tuple(LINES)) -> Markup:
    """Each measure's line in the figure, and its arithmetic."""
    rows, total = np.arange(sum(counts)), sum(counts)
    target = np.repeat(np.arange(len(counts)), counts)
    data = Dataset((Feature("", np.zeros(total)),), target, "", tuple(range(len(counts))), rows)

    def working(name: str) -> Line:
        if name == "error":
            return Line(
                "",
                ("1", f"- {over(max(counts), total)}", rf"\approx {tex(say.fixed(1 - max(counts) / total))}"),
            )
        tree = grow(data, Options(CRITERIA[name], max_depth=0))
        return replace(working_for(tree, tree.nodes[0], Wording(data, say)).impurity().lines[0], label="")

    parts = [
        tag("div", line_sample(n), tag("strong", say(f"curves.{n}")), line_markup(working(n))) for n in names
    ]
    return tag("div", *parts, classes="measures")


def with_an_id(data: Dataset, say: Words) -> tuple[Dataset, tuple[Split, ...]]:
    """The table with one more column that differs in every row, and each feature's split by gain ratio."""
    ids = Feature(say("id_trap.column"), np.arange(len(data), dtype=float), tuple(range(len(data))))
    widened = replace(data, features=(*data.features, ids))
    return widened, grow(widened, Options(CRITERIA["gain_ratio"]), {(): None}).nodes[0].rivals


def id_table(data: Dataset, rivals: Sequence[Split], say: Words) -> Markup:
    wording, ranked = Wording(data, say), sorted(rivals, key=lambda s: (-round(s.gain, 9), -s.feature))
    most_gain, most_ratio = (max(getattr(split, name) for split in rivals) or 1 for name in ("gain", "score"))

    def row(split: Split) -> list[str]:
        name = wording.question(split)
        return [
            tag("strong", name) if split.feature == len(data.features) - 1 else name,
            say.count(split.width),
            tag("span", say.fixed(split.gain), meter(split.gain / most_gain), classes="measured"),
            say.fixed(split.gain / split.score) if split.score else "–",
            tag("span", say.fixed(split.score), meter(split.score / most_ratio), classes="measured"),
        ]

    shown = [split for at, split in enumerate(ranked) if at < MOST_FEATURES or split == rivals[0]]
    header = [say(f"id_trap.{name}") for name in ("split", "branches", "gain", "information", "ratio")]
    return table(header, map(row, shown))
