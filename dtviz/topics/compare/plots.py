"""Small SVG figures for pages that have no player: the impurity curves, and a model's regions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from dtviz.engine import CRITERIA, Dataset
from dtviz.engine.data import Floats, Ints
from dtviz.story.conditions import Wording
from dtviz.story.markup import Markup, tag
from dtviz.story.theme import class_style
from dtviz.text import Words, shorten

WIDTH, HEIGHT = 480, 310
TOP, RIGHT, BOTTOM = 12, WIDTH - 14, HEIGHT - 46
CELLS = 60
MOST_DOTS = 400
MOST_LANES = 8
# The colour and the dashes of each measure's line.
LINES = {"entropy": ("#D55E00", "none"), "gini": ("#7C4DEE", "9 4"), "error": ("#8792A3", "2 4")}


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]
    cells: int = CELLS

    @classmethod
    def between(cls, title: str, low: float, high: float, say: Words) -> "Axis":
        rough = (high - low) / 5
        step = min(
            size for unit in (1, 2, 5, 10) if (size := unit * 10 ** np.floor(np.log10(rough))) >= rough
        )
        places = np.arange(np.ceil(low / step), np.floor(high / step + 1e-9) + 1) * step + 0.0
        return cls(title, low, high, [(place, say.number(place, 10)) for place in places.tolist()])

    @property
    def centres(self) -> Floats:
        return self.low + (np.arange(self.cells) + 0.5) * (self.high - self.low) / self.cells


class Figure:
    def __init__(self, across: Axis, up: Axis) -> None:
        self.across, self.up = across, up
        self.left = 34 + 8 * max((len(text) for _, text in up.ticks), default=0)

    def x(self, value: float) -> float:
        return round(
            self.left
            + (value - self.across.low) / (self.across.high - self.across.low) * (RIGHT - self.left),
            1,
        )

    def y(self, value: float) -> float:
        return round(BOTTOM - (value - self.up.low) / (self.up.high - self.up.low) * (BOTTOM - TOP), 1)

    def drawn(self, label: str, *shapes: Markup) -> Markup:
        return tag(
            "svg",
            *shapes,
            tag("path", d=f"M{self.left} {TOP}V{BOTTOM}H{RIGHT}", classes="axes"),
            *(tag("text", text, x=self.x(at), y=BOTTOM + 18) for at, text in self.across.ticks),
            *(
                tag("text", text, x=self.left - 6, y=self.y(at) + 5, classes="end")
                for at, text in self.up.ticks
            ),
            tag("text", self.across.title, x=(self.left + RIGHT) / 2, y=HEIGHT - 6),
            tag("text", self.up.title, transform=f"translate(14 {(TOP + BOTTOM) / 2}) rotate(-90)"),
            classes="figure",
            viewBox=f"0 0 {WIDTH} {HEIGHT}",
            role="img",
            aria_label=label,
        )


def measures(shares: Floats) -> dict[str, Floats]:
    """Each measure of some class shares, which run along the last axis."""
    # The engine works on counts.
    counts = shares * 2.0**40
    found = {name: np.abs(CRITERIA[name].impurity(counts)) for name in ("entropy", "gini")}
    return found | {"error": 1 - shares.max(axis=-1)}


def impurity_curves(counts: Sequence[int], say: Words, names: Sequence[str] = tuple(LINES)) -> Markup:
    """Against the first class's share, while the other classes keep their proportions."""
    rest = np.array(counts[1:], dtype=float) if any(counts[1:]) else np.ones(len(counts) - 1)
    now = counts[0] / sum(counts)
    firsts = np.unique([*np.linspace(0, 1, 121), now, rest.max() / (rest.max() + rest.sum())])
    curves = measures(np.column_stack([firsts, np.outer(1 - firsts, rest / rest.sum())]))
    bounds = {"entropy": float(np.log2(len(counts))), "gini": 1 - 1 / len(counts)}
    bounds = {name: bound for name, bound in bounds.items() if name in names}
    up = Axis.between(say("curves.impurity"), 0, 1.12 * max(bounds.values()), say)
    figure = Figure(Axis.between(say("curves.share"), 0, 1, say), up)
    shapes = [tag("path", d=f"M{figure.x(now)} {TOP}V{BOTTOM}", classes="axes")]
    for name, bound in bounds.items():
        text = f"{'1 − 1/' if name == 'gini' else 'log₂ '}{len(counts)}"
        shapes.append(tag("path", d=f"M{figure.left} {figure.y(bound)}H{RIGHT}", classes="axes bound"))
        shapes.append(tag("text", text, x=RIGHT, y=figure.y(bound) - 5, classes="end"))
    for name in names:
        values = curves[name]
        points = "L".join(f"{figure.x(x)} {figure.y(y)}" for x, y in zip(firsts, values, strict=True))
        shapes.append(_line(name, f"M{points}"))
        here = float(values[firsts.searchsorted(now)])
        shapes.append(tag("circle", cx=figure.x(now), cy=figure.y(here), r=6, fill=LINES[name][0]))
    return figure.drawn(say("curves.label"), *shapes)


def line_sample(name: str) -> Markup:
    """A measure's line, for a legend."""
    return tag("svg", _line(name, "M0 5H34"), width=40, height=10, aria_hidden="true")


def _line(name: str, path: str) -> Markup:
    colour, dashes = LINES[name]
    return tag("path", d=path, fill="none", stroke=colour, stroke_width=3, stroke_dasharray=dashes)


def regions(data: Dataset, predict: Callable[[list[Floats]], Ints], label: str, say: Words) -> Markup:
    """The class that a model gives at each point, for a table of one or two features."""
    wording = Wording(data, say)
    across, up = [
        *(_axis(data, at, wording) for at in range(len(data.features))),
        Axis("", -0.5, 0.5, [], 1),
    ][:2]
    figure = Figure(across, up)
    grid = [cells.ravel() for cells in np.meshgrid(across.centres, up.centres)]
    answers = predict(grid[: len(data.features)]).reshape(up.cells, across.cells).tolist()
    width, height = (RIGHT - figure.left) / across.cells, (BOTTOM - TOP) / up.cells
    paths: dict[int, str] = {}
    for row, line in enumerate(answers):
        x = float(figure.left)
        for answer, run in groupby(line):
            length = len(list(run)) * width
            paths[answer] = (
                f"{paths.get(answer, '')}M{x:.1f} {BOTTOM - row * height:.2f}h{length:.1f}v{-height:.2f}H{x:.1f}z"
            )
            x += length
    shapes = [tag("path", d=d, fill=class_style(at).colour, classes="area") for at, d in paths.items()]
    random = np.random.default_rng(0)
    rows = random.permutation(len(data))[:MOST_DOTS]
    cells = [
        *(f.values[rows] + bool(f.categories) * random.uniform(-0.3, 0.3, len(rows)) for f in data.features)
    ]
    xs, ys = [*cells, random.uniform(-0.3, 0.3, len(rows))][:2]
    for x, y, target in zip(xs.tolist(), ys.tolist(), data.target[rows].tolist(), strict=True):
        if not np.isnan(x + y):
            style = class_style(target)
            shapes.append(
                tag("text", style.glyph, x=figure.x(x), y=figure.y(y) + 3, fill=style.colour, classes="dot")
            )
    return figure.drawn(label, *shapes)


def _axis(data: Dataset, at: int, wording: Wording) -> Axis:
    feature = data.features[at]
    if names := feature.categories:
        ticks = [(float(code), shorten(wording.label(name), 9)) for code, name in enumerate(names)]
        return Axis(wording.name(at), -0.5, len(names) - 0.5, ticks * (len(names) <= MOST_LANES), len(names))
    cells = feature.values[~np.isnan(feature.values)]
    low, high = (float(cells.min()), float(cells.max())) if len(cells) else (0.0, 1.0)
    room = (high - low) * 0.04 or abs(low) or 1.0
    return Axis.between(wording.name(at), low - room, high + room, wording.say)
