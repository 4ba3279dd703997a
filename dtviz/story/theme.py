"""The colour and the marker of each class, the same in every panel and every export."""

from typing import NamedTuple

# Okabe and Ito's colour-blind-safe hues, then three more. Their yellow is darkened to show on white.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#B5A800", "#8C8C8C", "#8C564B")
# Seven markers against nine colours: the first 63 classes all differ in one or the other.
MARKERS = (
    ("circle", "●"),
    ("square", "■"),
    ("diamond", "◆"),
    ("triangle-up", "▲"),
    ("triangle-down", "▼"),
    ("star", "★"),
    ("cross", "✚"),
)
# From the lowest prediction of a regression tree to the highest.
RAMP = ((0x00, 0x72, 0xB2), (0x3C, 0xAF, 0x8C), (0xE6, 0x9F, 0x00))


class ClassStyle(NamedTuple):
    colour: str
    symbol: str
    glyph: str


def class_style(position: int) -> ClassStyle:
    return ClassStyle(COLOURS[position % len(COLOURS)], *MARKERS[position % len(MARKERS)])


def value_colour(value: float, low: float, high: float) -> str:
    """The colour of a value on a scale from `low` to `high`. One beyond an end has that end's colour."""
    share = min(max((value - low) / (high - low), 0), 1) if high > low else 0
    start, along = (0, 2 * share) if share < 0.5 else (1, 2 * share - 1)
    pairs = zip(RAMP[start], RAMP[start + 1], strict=True)
    return "#" + "".join(f"{round(first + (last - first) * along):02X}" for first, last in pairs)
