"""Plots, laid out in percentages so that the player can give them any size."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from dtviz.engine import Dataset, Node, Tree
from dtviz.evaluation.bayes import Predictor
from dtviz.text import Translator
from dtviz.topics.learn.examples import BILL, FLIPPER
from dtviz.topics.learn.parts import Plot, Point

# A border that is not made of cuts is sampled on a grid of this many cells each way.
GRID = 200


@dataclass(frozen=True)
class Span:
    title: str
    low: float
    high: float
    ticks: Mapping[float, str]

    def share(self, value: float) -> float:
        return float(100 * (value - self.low) / (self.high - self.low))


def numbered(values: Iterable[float], translate: Translator) -> dict[float, str]:
    return {value: translate.number(value) for value in values}


class Plane:
    """Fills `plot`. `features` are the columns that run across and up."""

    def __init__(self, across: Span, up: Span, features: Sequence[int] = (0,), title: str = "") -> None:
        self.across, self.up, self.features = across, up, features
        x_ticks = [(across.share(x), text) for x, text in across.ticks.items()]
        y_ticks = [(100 - up.share(y), text) for y, text in up.ticks.items()]
        self.plot: Plot = {
            "kind": "plot",
            "title": title,
            "across": {"title": across.title, "ticks": x_ticks},
            "up": {"title": up.title, "ticks": y_ticks},
            "areas": [],
            "strokes": [],
            "dots": [],
            "rings": [],
            "labels": [],
        }

    def at(self, x: float, y: float) -> Point:
        return round(self.across.share(x), 2), round(100 - self.up.share(y), 2)

    def dot(self, x: float, y: float, mark: int) -> None:
        self.plot["dots"].append((*self.at(x, y), mark))

    def ring(self, x: float, y: float) -> None:
        self.plot["rings"].append(self.at(x, y))

    def line(self, tone: str, *points: Point) -> None:
        self.plot["strokes"].append({"points": [self.at(*point) for point in points], "tone": tone})

    def label(self, x: float, y: float, text: str, side: str = "above", tone: str = "") -> None:
        self.plot["labels"].append({"at": self.at(x, y), "text": text, "side": side, "tone": tone})

    def cut(self, feature: int, value: float, tone: str, text: str = "") -> None:
        """Draw a labelled line right across the plot."""
        across, up = self.across, self.up
        if feature == self.features[0]:
            self.line(tone, (value, up.low), (value, up.high))
            self.label(value, up.high, text, "above", tone)
        else:
            self.line(tone, (across.low, value), (across.high, value))
            self.label(across.low, value, text, "above-right", tone)

    def scatter(self, data: Dataset, ringed: Iterable[int] = ()) -> None:
        xs, ys = (data.columns[feature] for feature in self.features)
        measured = ~np.isnan(xs + ys)
        for x, y, mark in zip(xs[measured], ys[measured], data.target[measured].tolist(), strict=True):
            self.dot(x, y, mark)
        for row in ringed:
            if measured[row]:
                self.ring(xs[row], ys[row])

    def boxes(self, tree: Tree, highlight: Sequence[Node] = ()) -> None:
        """Draw each split as a cut through its own box, and each leaf's box in the colour that it predicts."""
        waiting = [(tree.nodes[0], [self.across.low, self.up.low], [self.across.high, self.up.high])]
        for node, low, high in waiting:
            if node.split is None or node.split.threshold is None:
                (left, bottom), (right, top) = self.at(*low), self.at(*high)
                self.plot["areas"].append((int(node.prediction), f"M{left} {top}H{right}V{bottom}H{left}z"))
                continue
            start, end, axis = [*low], [*high], self.features.index(node.split.feature)
            start[axis] = end[axis] = node.split.threshold
            self.line("highlight" if node in highlight else "cut", (start[0], start[1]), (end[0], end[1]))
            below, above = map(tree.node, node.children)
            waiting += [(below, low, end), (above, start, high)]

    def shade(self, predict: Predictor) -> None:
        """Fill the plane with the colours that any model predicts."""
        middles, step = (np.arange(GRID) + 0.5) / GRID, 100 / GRID
        grid = np.meshgrid(*(span.low + middles * (span.high - span.low) for span in (self.across, self.up)))
        marks = predict([grid[axis].ravel() for axis in np.argsort(self.features)]).reshape(GRID, GRID)
        paths: dict[int, str] = {}
        for row, cells in enumerate(marks[::-1].tolist()):
            left = 0.0
            for mark, run in groupby(cells):
                width = step * len(list(run))
                paths[mark] = paths.get(mark, "") + f"M{left:g} {row * step:g}h{width:g}v{step:g}h-{width:g}z"
                left += width
        self.plot["areas"] += paths.items()


def penguin_plane(translate: Translator, title: str = "") -> Plane:
    across = Span(translate("learn.flipper_axis"), 168, 235, numbered(range(170, 231, 20), translate))
    up = Span(translate("learn.bill_axis"), 31, 61, numbered(range(35, 61, 5), translate))
    return Plane(across, up, (FLIPPER, BILL), title)


def cut_penguins(tree: Tree, translate: Translator, highlight: Sequence[Node] = (), title: str = "") -> Plane:
    plane = penguin_plane(translate, title)
    plane.boxes(tree, highlight)
    plane.scatter(tree.data)
    return plane
