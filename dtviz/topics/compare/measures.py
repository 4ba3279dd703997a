"""Tables that compare the measures: on some class counts, and on a column that only names the rows."""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from markupsafe import Markup

from dtviz.engine import CRITERIA, Dataset, Split
from dtviz.evaluation.measures import measures
from dtviz.story import Line, Wording, impurity_line, meter, over, table, tag
from dtviz.story.formula import result
from dtviz.story.mathml import line_markup
from dtviz.text import Translator
from dtviz.topics.compare.plots import LINES

MAX_FEATURES = 10


def measure_lines(counts: Sequence[int], translate: Translator) -> Markup:
    """Each measure's line in the figure, and its arithmetic."""
    total, values = sum(counts), measures(np.array(counts) / sum(counts))

    def working(name: str) -> Line:
        text = translate.fixed(
            float(values[name]), max(translate.decimals or 3, 1 - math.floor(math.log10(values[name] or 1)))
        )
        if name == "error":
            ending = result(translate.fixed(float(values[name])), 1 - Fraction(max(counts), total))
            return Line("", ("1", f"- {over(max(counts), total)}", ending[-1]))
        return impurity_line(CRITERIA[name], counts, text, translate)

    parts = []
    for name, (colour, _, dashes) in LINES.items():
        sample = tag("span", classes="line-sample", style=f"border-top: 3px {dashes} {colour}")
        parts.append(
            tag("div", sample, tag("strong", translate(f"curves.{name}")), line_markup(working(name)))
        )
    return tag("div", *parts, classes="measures")


def id_table(data: Dataset, rivals: Sequence[Split], translate: Translator) -> Markup:
    wording, the_id = Wording(data, translate), len(data.features) - 1
    ranked = sorted(rivals, key=lambda split: (-round(split.gain, 9), split.feature != the_id))
    top_gain, top_ratio = (max(getattr(split, name) for split in rivals) or 1 for name in ("gain", "score"))

    def row(split: Split) -> list[str]:
        name = wording.question(split)
        return [
            tag("strong", name) if split.feature == the_id else name,
            translate.count(split.width),
            tag("span", translate.fixed(split.gain), meter(split.gain / top_gain), classes="measured"),
            translate.fixed(split.gain / split.score) if split.score else "–",
            tag("span", translate.fixed(split.score), meter(split.score / top_ratio), classes="measured"),
        ]

    listed = [split for at, split in enumerate(ranked) if at < MAX_FEATURES or split == rivals[0]]
    header = [translate(f"id_trap.{name}") for name in ("split", "branches", "gain", "information", "ratio")]
    return table(header, map(row, listed))
