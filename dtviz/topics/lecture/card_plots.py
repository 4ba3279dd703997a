"""The plots of a page with no player, on a slide."""

from collections.abc import Sequence
from itertools import groupby

from dtviz.export.sheet import Point, Sheet
from dtviz.export.slide_panels import titled
from dtviz.export.slide_parts import Json, Panel, Room
from dtviz.export.slide_plots import Axes, axis_ticks
from dtviz.story.theme import MARKERS
from dtviz.text import Translator

# The length of a line in the legend, and the room between things.
SAMPLE, GAP = 26, 16


def plots_panel(plots: Sequence[Json], translate: Translator) -> Panel:
    """Plots as story/plots.py describes them, side by side."""

    def draw(sheet: Sheet, room: Room) -> None:
        width = min(room.width / len(plots), 3 * room.height)
        for at, plot in enumerate(plots):
            _plot(sheet, Room(room.left + at * width, room.top, width - GAP, room.height), plot, translate)

    return Panel(draw)


def _plot(sheet: Sheet, room: Room, plot: Json, translate: Translator) -> None:
    room, both = titled(sheet, room, plot["title"]), (plot["across"], plot["up"])
    if named := [line for line in plot["lines"] if line["name"]]:
        room, x = room._replace(height=room.height - GAP), room.left
        for line in named:
            _stroke(sheet, [(x, room.bottom + 8), (x + SAMPLE, room.bottom + 8)], line)
            sheet.text(x + SAMPLE + 4, room.bottom + 8, line["name"], 10)
            x += SAMPLE + sheet.text_width(line["name"], 10) + GAP
    ranges = [
        (-0.5, len(axis["categories"]) - 0.5) if axis["categories"] else axis["extent"] for axis in both
    ]
    ticks = [axis_ticks(*one, translate) for one in zip(both, ranges, strict=True)]
    axes = Axes(sheet, room, ranges, ticks, [axis["name"] for axis in both])
    for row, kinds in enumerate(plot["cells"]):
        x, width, height = axes.area.left, axes.area.width / len(kinds), axes.area.height / len(plot["cells"])
        for kind, run in groupby(kinds):
            length, colour = width * len([*run]), plot["dots"][kind]["colour"]
            sheet.box(x, axes.area.bottom - (row + 1) * height, length, height, colour, alpha=0.2)
            x += length
    for line in plot["lines"]:
        _stroke(sheet, axes.points(line["x"], line["y"]), line)
    for dots in plot["dots"]:
        glyph = dict(MARKERS)[dots["symbol"]]
        for x, y in zip(dots["x"], dots["y"], strict=True):
            if x is not None and y is not None:
                sheet.text(axes.x(x), axes.y(y), glyph, dots["size"], colour=dots["colour"], anchor=0.5)


def _stroke(sheet: Sheet, points: Sequence[Point], line: Json) -> None:
    sheet.line(points, line["colour"], 0.6 * line["width"], dashed=bool(line["dashes"]))
