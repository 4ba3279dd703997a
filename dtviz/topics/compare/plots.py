"""The impurity curves, and the regions in which a model gives each class."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from dtviz.engine import Dataset, Floats, Options
from dtviz.evaluation.bayes import Predictor, on_two_features
from dtviz.evaluation.measures import along_first_share, ceilings
from dtviz.story import GREY, Plot, Wording, as_plot_text, axis, class_style, plot
from dtviz.story.rows import written_unit
from dtviz.text import Translator, shorten

CELLS = 60
MAX_DOTS = 400
MAX_LANES = 8
# Each measure's line: its colour, and its dashes for Plotly and for CSS.
LINES = {
    "entropy": ("#D55E00", "solid", "solid"),
    "gini": ("#7C4DEE", "9px,4px", "dashed"),
    "error": (GREY, "2px,4px", "dotted"),
}


def impurity_curves(counts: Sequence[int], first: str, translate: Translator) -> Plot:
    """Each measure against the share of the first class, whose name is `first`."""
    now, (firsts, curves), highest = counts[0] / sum(counts), along_first_share(counts), ceilings(len(counts))
    formulas = {"entropy": f"log₂ {len(counts)}", "gini": f"1 − 1/{len(counts)}"}
    bounds = {text: highest[name] for name, text in formulas.items()}
    data: list[dict[str, Any]] = []
    for name, (colour, dashes, _) in LINES.items():
        here = curves[name][[firsts.searchsorted(now)]]
        line = {"color": colour, "dash": dashes, "width": 3}
        data.append({"x": firsts, "y": curves[name], "mode": "lines", "line": line})
        data.append({"x": [now], "y": here, "marker": {"color": colour, "size": 13}, "cliponaxis": False})
    guide = {"type": "line", "layer": "below", "line": {"color": GREY, "width": 1}}
    dashed = guide | {"x0": 0, "x1": 1, "line": {"color": GREY, "width": 1, "dash": "4px,4px"}}
    shapes = [guide | {"x0": now, "x1": now, "yref": "paper", "y0": 0, "y1": 1}]
    for text, y in bounds.items():
        shapes.append(dashed | {"y0": y, "y1": y, "label": {"text": text, "textposition": "end"}})
    across = axis(translate("curves.share", first=first), range=[0, 1])
    up = axis(translate("curves.impurity"), range=[0, 1.12 * max(bounds.values())])
    return plot(
        translate("curves.label", first=first), data, translate, xaxis=across, yaxis=up, shapes=shapes
    )


def region_plots(data: Dataset, axes: Sequence[int], options: Options, translate: Translator) -> list[Plot]:
    flat, models = on_two_features(data, axes, options)
    return [_regions(flat, models[name], translate(f"bayes.{name}"), translate) for name in models]


def _regions(data: Dataset, predict: Predictor, title: str, translate: Translator) -> Plot:
    """The plot of a model's decision regions, for a table of one or two features."""
    wording, styles = Wording(data, translate), [class_style(at) for at in range(len(data.classes or ()))]
    flat = ({"visible": False, "range": [-0.5, 0.5]}, np.zeros(1))
    (across, xs), (up, ys), *_ = [*(_axis(data, at, wording) for at in range(len(data.features))), flat]
    grid = [cells.ravel() for cells in np.meshgrid(xs, ys)]
    area = {
        "type": "heatmap",
        "x": xs,
        "y": ys,
        "z": predict(grid[: len(data.features)]).reshape(len(ys), len(xs)),
        "zmin": 0,
        "zmax": len(styles),
        "colorscale": [(at / len(styles), style.colour) for at, style in enumerate([*styles, styles[0]])],
        "opacity": 0.25,
        "showscale": False,
    }
    random = np.random.default_rng(0)
    rows = random.permutation(len(data))[:MAX_DOTS]
    jitter = random.uniform(-0.3, 0.3, (len(data.features) + 1, len(rows)))
    cells = [f.values[rows] + (jitter[at] if f.categories else 0) for at, f in enumerate(data.features)]
    x, y, *_ = [*cells, jitter[-1]]
    dots: list[dict[str, Any]] = []
    for at, style in enumerate(styles):
        own, marker = data.target[rows] == at, {"color": style.colour, "symbol": style.symbol}
        dots.append({"x": x[own], "y": y[own], "mode": "markers", "marker": marker})
    heading = {"text": title, "font": {"size": 15, "weight": 700}}
    margin = {"t": 32, "r": 14, "b": 52, "l": 10}
    return plot(title, [area, *dots], translate, xaxis=across, yaxis=up, title=heading, margin=margin)


def _axis(data: Dataset, at: int, wording: Wording) -> tuple[dict[str, Any], Floats]:
    """The axis of a feature, and the middles of the cells along it."""
    feature, name = data.features[at], wording.name(at)
    if names := feature.categories:
        lanes = np.arange(len(names), dtype=float)
        texts = [as_plot_text(shorten(wording.label(n), 9)) for n in names]
        ticks = {"tickvals": lanes, "ticktext": texts, "showticklabels": len(names) <= MAX_LANES}
        return axis(name, range=[-0.5, len(names) - 0.5], **ticks), lanes
    cells = feature.values[~np.isnan(feature.values)]
    low, high = (float(cells.min()), float(cells.max())) if len(cells) else (0.0, 1.0)
    room = (high - low) * 0.04 or abs(low) or 1.0
    middles = low - room + (np.arange(CELLS) + 0.5) * (high - low + 2 * room) / CELLS
    return axis(name, range=[low - room, high + room], unit=written_unit(feature)), middles
