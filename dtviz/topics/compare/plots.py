"""The impurity curves, and the regions in which a model gives each class."""

from collections.abc import Sequence

import numpy as np

from dtviz.engine import Dataset, Floats, Options
from dtviz.evaluation.bayes import Predictor, on_two_features
from dtviz.evaluation.measures import along_first_share, ceilings
from dtviz.story import GREY, Plot, PlotAxis, PlotDots, PlotLine, Wording, class_style
from dtviz.story.rows import written_unit
from dtviz.text import Translator

CELLS = 60
MAX_DOTS = 400
# Each measure's line: its colour, and its dashes for SVG and for CSS.
LINES = {
    "entropy": ("#D55E00", "", "solid"),
    "gini": ("#7C4DEE", "9 4", "dashed"),
    "error": (GREY, "2 4", "dotted"),
}


def impurity_curves(counts: Sequence[int], first: str, translate: Translator) -> Plot:
    """Each measure against the share of the first class, whose name is `first`."""
    now, (firsts, curves), highest = counts[0] / sum(counts), along_first_share(counts), ceilings(len(counts))
    formulas = {"entropy": f"log₂ {len(counts)}", "gini": f"1 − 1/{len(counts)}"}
    top = 1.12 * max(highest[name] for name in formulas)
    lines = [PlotLine([now, now], [0, top], width=1)]
    for name, (colour, dashes, _) in LINES.items():
        lines.append(PlotLine(firsts, curves[name], colour, 3, dashes, translate(f"curves.{name}")))
    for (name, text), dashes in zip(formulas.items(), ("4 4", "12 4"), strict=True):
        lines.append(PlotLine([0, 1], [highest[name]] * 2, LINES[name][0], 1, dashes, text))
    here = [firsts.searchsorted(now)]
    dots = [PlotDots([now], curves[name][here], colour, size=13) for name, (colour, _, _) in LINES.items()]
    across = PlotAxis(translate("curves.share", first=first), [0, 1])
    up = PlotAxis(translate("curves.impurity"), [0, top])
    return Plot(translate("curves.label", first=first), translate.decimal, across, up, lines, dots)


def region_plots(data: Dataset, axes: Sequence[int], options: Options, translate: Translator) -> list[Plot]:
    flat, models = on_two_features(data, axes, options)
    return [_regions(flat, models[name], translate(f"bayes.{name}"), translate) for name in models]


def _regions(data: Dataset, predict: Predictor, title: str, translate: Translator) -> Plot:
    """The plot of a model's decision regions, for a table of one or two features."""
    wording, styles = Wording(data, translate), [class_style(at) for at in range(len(data.classes or ()))]
    flat = (PlotAxis("", categories=[""]), np.zeros(1))
    (across, xs), (up, ys), *_ = [*(_axis(data, at, wording) for at in range(len(data.features))), flat]
    grid = [cells.ravel() for cells in np.meshgrid(xs, ys)]
    classes = predict(grid[: len(data.features)]).reshape(len(ys), len(xs))
    random = np.random.default_rng(0)
    rows = random.permutation(len(data))[:MAX_DOTS]
    jitter = random.uniform(-0.3, 0.3, (len(data.features) + 1, len(rows)))
    cells = [f.values[rows] + (jitter[at] if f.categories else 0) for at, f in enumerate(data.features)]
    x, y, *_ = [*cells, jitter[-1]]
    own = [data.target[rows] == at for at in range(len(styles))]
    dots = [
        PlotDots(x[its], y[its], style.colour, style.symbol) for its, style in zip(own, styles, strict=True)
    ]
    return Plot(title, translate.decimal, across, up, dots=dots, cells=classes, title=title)


def _axis(data: Dataset, at: int, wording: Wording) -> tuple[PlotAxis, Floats]:
    """The axis of a feature, and the middles of the cells along it."""
    feature, name = data.features[at], wording.name(at)
    if names := feature.categories:
        return PlotAxis(name, categories=[*map(wording.label, names)]), np.arange(len(names), dtype=float)
    cells = feature.values[~np.isnan(feature.values)]
    low, high = (float(cells.min()), float(cells.max())) if len(cells) else (0.0, 1.0)
    room = (high - low) * 0.04 or abs(low) or 1.0
    middles = low - room + (np.arange(CELLS) + 0.5) * (high - low + 2 * room) / CELLS
    return PlotAxis(name, [low - room, high + room], unit=written_unit(feature)), middles
