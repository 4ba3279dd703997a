"""The figures of a page with no player, on a slide: a tree set out as a list, pictures of regions, and plots."""

import re
from collections.abc import Sequence
from itertools import groupby
from xml.etree.ElementTree import Element, fromstring

from dtviz.export.sheet import EDGE, INK, NOT_IN_XML, Point, Shape, Sheet, Text
from dtviz.export.slide_panels import titled
from dtviz.export.slide_parts import Json, Panel, Room
from dtviz.export.slide_plots import Axes, axis_ticks
from dtviz.story.theme import MARKERS
from dtviz.text import Translator

INDENT, GAP = 26, 16
ANCHORS = {"start": 0, "middle": 0.5, "end": 1}


def outline_panel(nodes: Sequence[tuple[int, str]]) -> Panel:
    """Each node's depth and words, with a line that joins it to its parent."""

    def draw(sheet: Sheet, room: Room) -> None:
        pitch, above = room.height / len(nodes), dict[int, float]()
        for at, (depth, text) in enumerate(nodes):
            x, y = room.left + INDENT * depth, room.top + pitch * (at + 0.5)
            above[depth] = y + pitch / 2
            if depth:
                sheet.line([(x - INDENT + 6, above[depth - 1]), (x - INDENT + 6, y), (x - 4, y)], EDGE)
            sheet.text(x, y, text, min(13, 0.8 * pitch), room.right - x)

    return Panel(draw)


def regions_panel(pictures: Sequence[str]) -> Panel:
    """Pictures as `Regions.svg` writes them, side by side."""

    def draw(sheet: Sheet, room: Room) -> None:
        left = room.left
        for picture in (fromstring(NOT_IN_XML.sub(" ", one)) for one in pictures):
            *_, width, height = map(float, picture.attrib["viewBox"].split())
            scale = min(room.height / height, (room.width / len(pictures) - GAP) / width)
            for part in picture:
                _copy(sheet, part, (left, room.top), scale)
            left += scale * width + GAP

    return Panel(draw)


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
            _stroke(sheet, [(x, room.bottom + 8), (x + INDENT, room.bottom + 8)], line)
            sheet.text(x + INDENT + 4, room.bottom + 8, line["name"], 10)
            x += INDENT + sheet.text_width(line["name"], 10) + GAP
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


def _copy(sheet: Sheet, part: Element, corner: Point, scale: float) -> None:
    look = part.attrib

    def place(x: str, y: str) -> Point:
        return corner[0] + scale * float(x), corner[1] + scale * float(y)

    if part.tag == "text":
        text = Text(*place(look["x"], look["y"]), part.text or "", scale * float(look["font-size"]))
        anchor, bold = ANCHORS[look["text-anchor"]], look["font-weight"] == "bold"
        sheet.texts.append(
            text._replace(face="bold" if bold else "normal", anchor=anchor, upward="transform" in look)
        )
    else:
        steps = re.split("[MLC]", look["d"])[1:]
        outline = [[place(*point.split(",")) for point in step.split()] for step in steps]
        fill, stroke = None if look["fill"] == "none" else look["fill"], INK if "stroke" in look else None
        sheet.shapes.append(
            Shape(outline, fill, stroke, float(look.get("stroke-width", 0)), float(look["fill-opacity"]))
        )
