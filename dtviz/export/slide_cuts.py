"""A slide's rows on two features, over the regions that the tree has cut so far, as regions.js shows them."""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, product
from typing import Any

from dtviz.export.sheet import ACCENT, INK, MUTED, Shape, Sheet
from dtviz.export.slide_panels import titled, with_legend
from dtviz.export.slide_parts import Json, Panel, Printer, Room
from dtviz.export.slide_plots import Axes, axis_ticks, jittered, padded
from dtviz.story.rows import FAIR, WHOLE_TABLE
from dtviz.story.theme import value_colour
from dtviz.text import shorten

Span = tuple[float, float]
# The stretches of each axis that a node covers.
Region = Sequence[Sequence[Span]]


def cuts_panel(
    printer: Printer, tree: Json, split: Collection[int], rows: Collection[int], *, legend: bool = False
) -> Panel:
    """`split` are the nodes that have cut, and `rows` stand out."""
    board, classes, target = printer.board, printer.board["classes"], printer.target
    every = board["rows"]["columns"]
    plotted = {str(at): at for at, column in enumerate(every) if column["values"]}
    chosen = [
        plotted[at] for at in dict.fromkeys(printer.display.get("axes", "").split(".")) if at in plotted
    ]
    features = chosen if len(chosen) == 2 else board["rows"]["axes"]
    columns = [*(every[at] for at in features), target][:2]
    used = dict.fromkeys(
        one["split"]["feature"] for one in tree["nodes"] if one["split"] and one["id"] in split
    )
    others = printer.translate.some([shorten(every[at]["name"], 20) for at in used if at not in features], 3)
    sampled = board["rows"]["total"] > WHOLE_TABLE
    notes = [printer.translate("player.other_features", features=others)] if others else []
    notes += [printer.words["not_drawn"]] if any(None in column["values"] for column in columns) else []
    notes += [printer.words["some_rows"]] if sampled else []
    stepped = columns[1] is target and not classes

    def style_of(value: Any) -> Json:
        if classes:
            return dict(classes[value])
        return {
            "glyph": "●",
            "colour": "#2b8ccb" if stepped else value_colour(value, *board["rows"]["range"]),
        }

    def draw(sheet: Sheet, room: Room) -> None:
        room = titled(sheet, room, printer.words["steps" if stepped else "data"])
        room = with_legend(sheet, printer, room) if legend else room
        room = room if classes or stepped else _with_ramp(sheet, printer, room)
        for note in reversed(notes):
            sheet.text(room.left, room.bottom - 5, note, 10, room.width, colour=MUTED)
            room = room._replace(height=room.height - 13)
        ranges = [*map(_extent, columns)]
        ticks = [axis_ticks(*one, printer.translate) for one in zip(columns, ranges, strict=True)]
        axes = Axes(sheet, room, ranges, ticks, [shorten(column["name"]) for column in columns])
        for node, region in _parts(tree, split, features, [[one] for one in ranges]):
            for (left, right), (low, high) in product(*region):
                corners = axes.points((left, right, right, left, left), (low, low, high, high, low))
                if stepped:
                    sheet.line(axes.points((left, right), [node["spread"][2]] * 2), ACCENT, 2)
                elif node["parent"] is not None:
                    sheet.line(corners, INK, 0.8)
                    if not (node["split"] and node["id"] in split):
                        sheet.shapes.append(
                            Shape([[one] for one in corners], node["colour"], alpha=0.2, layer=0)
                        )
        size = max(7, room.width / 80)
        points = zip(*(column["values"] for column in columns), strict=True)
        for row, cells in enumerate(islice(points, FAIR if sampled else None)):
            if None not in cells:
                x, y = jittered(row, cells, columns)
                style = style_of(target["values"][row])
                colour = style["colour"] if row in rows else "#c3c8d4"
                sheet.text(axes.x(x), axes.y(y), style["glyph"], size, anchor=0.5, colour=colour)
        if (
            "point" in board
            and None not in (place := [board["point"][at] for at in features])
            and len(place) == 2
        ):
            x, y = (min(max(value, low), high) for value, (low, high) in zip(place, ranges, strict=True))
            sheet.text(axes.x(x), axes.y(y), "◎", 2 * size, anchor=0.5, colour=ACCENT)

    return Panel(draw, name="data")


def _with_ramp(sheet: Sheet, printer: Printer, room: Room) -> Room:
    """Show which colour stands for which target, and return the room under that."""
    low, high = (printer.translate.number(end, 4) for end in printer.board["rows"]["range"])
    words = f"{shorten(printer.board['target'], 20)}: {low}"
    x, y = room.left + sheet.text_width(words, 10) + 4, room.top + 3
    sheet.text(room.left, y, words, 10, colour=MUTED)
    for colour in printer.board["ramp"]:
        sheet.box(x, y - 3, 5, 6, colour)
        x += 5
    sheet.text(x + 4, y, high, 10, colour=MUTED)
    return room._replace(top=room.top + 12, height=room.height - 12)


def _extent(column: Json) -> Span:
    if column["categories"]:
        return -0.5, len(column["categories"]) - 0.5
    low, high = padded([value for value in column["values"] if value is not None] or [0])
    return low - column["spread"] / 3, high + column["spread"] / 3


def _parts(
    tree: Json, split: Collection[int], features: Sequence[int], whole: Region
) -> Iterator[tuple[Json, Region]]:
    """The nodes that share out the plot. One that cuts on another feature has no line here, and stays whole."""
    nodes = {node["id"]: node for node in tree["nodes"]}
    waiting = [(tree["nodes"][0], whole)]
    for node, region in waiting:
        if not node["split"] or node["id"] not in split or node["split"]["feature"] not in features:
            yield node, region
            continue
        axis = features.index(node["split"]["feature"])
        for side, child in enumerate(node["children"]):
            both = product(region[axis], _reach(node["split"], side))
            spans = [(max(a, c), min(b, d)) for (a, b), (c, d) in both if max(a, c) < min(b, d)]
            waiting.append((nodes[child], [*region[:axis], spans, *region[axis + 1 :]]))


def _reach(split: Json, side: int) -> list[Span]:
    """The stretches of an axis that go down one branch. Category number c has the lane from c − ½ to c + ½."""
    if split["groups"]:
        return [(lane - 0.5, lane + 0.5) for lane in split["groups"][side] if lane is not None]
    threshold = math.inf if split["threshold"] is None else split["threshold"]
    return [(threshold, math.inf) if side else (-math.inf, threshold)]
