"""Tables that compare the measures: on some class counts, and on a column that only names the rows."""

import math
from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from dtviz.engine import CRITERIA, Dataset, Split
from dtviz.evaluation.measures import measures
from dtviz.story.conditions import Wording
from dtviz.story.formula import Line, about, over
from dtviz.story.markup import meter, table, tag
from dtviz.story.mathml import line_markup
from dtviz.story.working import impurity_line
from dtviz.text import Translator
from dtviz.topics.compare.plots import LINES, line_sample

MAX_FEATURES = 10


def measure_lines(counts: Sequence[int], translate: Translator) -> Markup:
    """Each measure's line in the figure, and its arithmetic."""
    total, values = sum(counts), measures(np.array(counts) / sum(counts))

    def working(name: str) -> Line:
        shown = translate.fixed(float(values[name]), max(3, 1 - math.floor(math.log10(values[name] or 1))))
        if name == "error":
            result = about(translate.fixed(float(values[name])))
            return Line("", ("1", f"- {over(max(counts), total)}", result))
        return impurity_line(CRITERIA[name], counts, shown, translate)

    parts = [
        tag("div", line_sample(n), tag("strong", translate(f"curves.{n}")), line_markup(working(n)))
        for n in LINES
    ]
    return tag("div", *parts, classes="measures")


def id_table(data: Dataset, rivals: Sequence[Split], translate: Translator) -> Markup:
    wording, ranked = Wording(data, translate), sorted(rivals, key=lambda s: (-round(s.gain, 9), -s.feature))
    top_gain, top_ratio = (max(getattr(split, name) for split in rivals) or 1 for name in ("gain", "score"))

    def row(split: Split) -> list[str]:
        name = wording.question(split)
        return [
            tag("strong", name) if split.feature == len(data.features) - 1 else name,
            translate.count(split.width),
            tag("span", translate.fixed(split.gain), meter(split.gain / top_gain), classes="measured"),
            translate.fixed(split.gain / split.score) if split.score else "–",
            tag("span", translate.fixed(split.score), meter(split.score / top_ratio), classes="measured"),
        ]

    shown = [split for at, split in enumerate(ranked) if at < MAX_FEATURES or split == rivals[0]]
    header = [translate(f"id_trap.{name}") for name in ("split", "branches", "gain", "information", "ratio")]
    return table(header, map(row, shown))
