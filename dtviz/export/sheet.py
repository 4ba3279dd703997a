"""A page to draw on, as a list of shapes and texts. Places are in points from its top left corner."""

import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

INK, MUTED, EDGE, TRACK, ACCENT, WHITE = "#161c2d", "#4d576a", "#8792a3", "#eceef3", "#6d28d9", "#ffffff"
NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
# How far along its tangents a curve's control points lie, for it to pass for a quarter of a circle.
ARC = 0.5523

Point = tuple[float, float]
# Its start, then one point for each line and three for each Bézier curve.
Outline = Sequence[Sequence[Point]]
Face = Literal["normal", "bold", "maths", "italic"]


class Shape(NamedTuple):
    """It is closed if it has a fill. Lower layers are drawn first."""

    outline: Outline
    fill: str | None = None
    stroke: str | None = None
    width: float = 1.0
    alpha: float = 1.0
    dashed: bool = False
    layer: int = 1


class Text(NamedTuple):
    """`y` is its baseline, and `anchor` the share of its width that lies before `x`."""

    x: float
    y: float
    text: str
    size: float
    colour: str = INK
    face: Face = "normal"
    anchor: float = 0.0
    # Whether it runs up the page, and how many times taller than usual it is.
    upward: bool = False
    stretch: float = 1.0


class Sheet:
    """All its texts lie over all its shapes. `measure` gives a text's width at a size of 1.

    `written` gives each text the form in which it is measured and shown.
    """

    def __init__(self, measure: Callable[[str, Face], float], written: Callable[[str], str] = str) -> None:
        self.measure, self.written, self.shapes, self.texts = measure, written, list[Shape](), list[Text]()

    def text_width(self, text: str, size: float, face: Face = "normal") -> float:
        return size * self.measure(self.written(NOT_IN_XML.sub(" ", text)), face)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        room: float | None = None,
        *,
        colour: str = INK,
        face: Face = "normal",
        anchor: float = 0.0,
    ) -> Text:
        """Write a text with its middle at the height `y`, smaller if it must be to fit its room."""
        text = self.written(" ".join(NOT_IN_XML.sub(" ", text).split()))
        if room is not None and len(text) * size > room:
            size *= min(1, room / max(1, self.text_width(text, size, face)))
        self.texts.append(Text(x, y + 0.35 * size, text, size, colour, face, anchor))
        return self.texts[-1]

    def line(self, points: Sequence[Point], colour: str, width: float = 1.0, *, dashed: bool = False) -> None:
        self.shapes.append(Shape([[point] for point in points], None, colour, width, dashed=dashed))

    def box(
        self, left: float, top: float, width: float, height: float, colour: str, alpha: float = 1.0
    ) -> None:
        right, bottom = left + width, top + height
        self.shapes.append(
            Shape([[(left, top)], [(right, top)], [(right, bottom)], [(left, bottom)]], colour, alpha=alpha)
        )

    def dot(self, x: float, y: float, radius: float, colour: str, alpha: float = 1.0) -> None:
        outline = rounded(x - radius, y - radius, 2 * radius, 2 * radius, radius)
        self.shapes.append(Shape(outline, colour, alpha=alpha))

    def layered(self) -> list[Shape]:
        return sorted(self.shapes, key=lambda shape: shape.layer)


def rounded(left: float, top: float, width: float, height: float, radius: float) -> Outline:
    """A box with round corners."""
    right, bottom, outline = left + width, top + height, list[list[Point]]()
    # Each corner, with the direction in which the outline comes to it.
    for x, y, dx, dy in (
        (right, top, 1, 0),
        (right, bottom, 0, 1),
        (left, bottom, -1, 0),
        (left, top, 0, -1),
    ):
        near = (1 - ARC) * radius
        curve = [
            (x - dx * near, y - dy * near),
            (x - dy * near, y + dx * near),
            (x - dy * radius, y + dx * radius),
        ]
        outline += [[(x - dx * radius, y - dy * radius)], curve]
    return outline
