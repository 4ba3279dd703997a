"""The figures of a page with no player, on a slide: a tree set out as a list, and pictures of regions."""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element, fromstring

from dtviz.export.sheet import EDGE, INK, NOT_IN_XML, Point, Shape, Sheet, Text
from dtviz.export.slide_parts import Panel, Room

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
