"""The plots of a slide: a threshold search, and scores against a setting."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise

from dtviz.export.sheet import ACCENT, EDGE, INK, Point, Sheet, Text
from dtviz.export.slide_panels import titled
from dtviz.export.slide_parts import Json, Panel, Printer, Room
from dtviz.text import Translator, shorten
from dtviz.text.dates import DAY, date_text

Ticks = Sequence[tuple[float, str]]
SCORE_COLOURS = {"training": "#4d576a", "validated": "#0072b2", "test": "#c04f00"}
# A cross-validated score is known only where a step begins. More such points than this make a line by themselves.
MAX_DOTS = 30
CLOCK_STEPS = (1, 5, 15, 60, 300, 900, 1800, 3600, 3 * 3600, 6 * 3600, DAY)


class Axes:
    """It draws the axes, with their labels inside the room."""

    def __init__(
        self,
        sheet: Sheet,
        room: Room,
        ranges: Sequence[Sequence[float]],
        ticks: Sequence[Ticks],
        labels: Sequence[str],
    ) -> None:
        self.ranges, self.area = ranges, Room(room.left + 50, room.top + 4, room.width - 54, room.height - 40)
        left, top, right, floor = self.area.left, self.area.top, self.area.right, self.area.bottom
        sheet.line([(left, top), (left, floor), (right, floor)], INK, 0.8)
        last = -math.inf
        for value, text in ticks[0]:
            if (x := self.x(value)) - (half := min(32, sheet.text_width(text, 10) / 2)) > last:
                sheet.line([(x, floor), (x, floor + 3.5)], INK, 0.8)
                sheet.text(x, floor + 12, text, 10, 64, anchor=0.5)
                last = x + half + 4
        for value, text in ticks[1][: int(self.area.height // 10)]:
            sheet.line([(left - 3.5, self.y(value)), (left, self.y(value))], INK, 0.8)
            sheet.text(left - 6, self.y(value), text, 10, 34, anchor=1)
        sheet.text((left + right) / 2, floor + 27, labels[0], 10, right - left, anchor=0.5)
        size = 10 * min(1, room.height / max(1, sheet.text_width(labels[1], 10)))
        sheet.texts.append(Text(left - 44, (top + floor) / 2, labels[1], size, anchor=0.5, upward=True))

    def x(self, value: float) -> float:
        return self.area.left + _share(value, *self.ranges[0]) * self.area.width

    def y(self, value: float) -> float:
        return self.area.bottom - _share(value, *self.ranges[1]) * self.area.height

    def points(self, xs: Iterable[float], ys: Iterable[float]) -> list[Point]:
        return [(self.x(x), self.y(y)) for x, y in zip(xs, ys, strict=True)]


def _share(value: float, low: float, high: float) -> float:
    """By halves, since the distance between two floats may be more than a float."""
    return min(1.0, max(0.0, (value / 2 - low / 2) / (high / 2 - low / 2 or 1)))


def padded(values: Sequence[float]) -> tuple[float, float]:
    low, high = min(values), max(values)
    margin = 0.1 * (high / 2 - low / 2) or 0.05 * abs(low) or 1
    return max(low - margin, -1.79e308), min(high + margin, 1.79e308)


def round_ticks(low: float, high: float, written: Callable[[float], str]) -> Ticks:
    """Up to five round numbers between two others."""
    least = high / 4 - low / 4
    if not 1e-300 < least < math.inf:
        return []
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * times for times in (1, 2, 2.5, 5, 10, 20) if power * times >= least)
    return [
        (at * step, written(at * step)) for at in range(math.ceil(low / step), math.floor(high / step) + 1)
    ]


def _height(translate: Translator, span: Sequence[float], value: float) -> str:
    """A tick of the upright axis, which has room for six digits. All its ticks are written alike."""
    if max(map(abs, span)) < 1e6 or not value:
        return translate.number(value, 10)
    digits, power = f"{value:e}".split("e")
    return f"{translate.number(float(digits), 10)}e{int(power)}"


def in_unit(unit: Json | None, translate: Translator) -> Callable[[float], str]:
    """How a column's values are written along an axis."""
    if unit and unit["dates"]:
        step = unit["step"] or 1
        return lambda value: date_text(
            value // step * step, clock=unit["dates"] == "time", whole_days=step == DAY
        )
    before, after = (unit["before"], unit["after"]) if unit else ("", "")
    return lambda value: before + translate.exact(float(f"{value:.10g}")) + after


def axis_ticks(column: Json, extent: Sequence[float], translate: Translator) -> Ticks:
    if column["categories"]:
        return [(at, shorten(name, 12)) for at, name in enumerate(column["categories"])]
    return unit_ticks(extent, column.get("unit"), translate)


def unit_ticks(extent: Sequence[float], unit: Json | None, translate: Translator) -> Ticks:
    """Round numbers, or for dates and times, round days, hours or minutes."""
    (low, high), written = extent, in_unit(unit, translate)
    if not (unit and unit["dates"]):
        return round_ticks(low, high, written)
    steps = (step for step in CLOCK_STEPS if step >= max((high - low) / 4, unit["step"] or 1))
    step = next(steps, 0) or math.ceil((high - low) / 4 / DAY) * DAY
    return [
        (at * step, written(at * step)) for at in range(math.ceil(low / step), math.floor(high / step) + 1)
    ]


def jittered(row: int, cells: Sequence[float], columns: Sequence[Json]) -> list[float]:
    """A row's place on one axis or two, a little apart from rows with the same values."""
    return [
        cell + 0.6 * column["spread"] * (row * step % 1 - 0.5)
        for cell, column, step in zip(cells, columns, (0.754878, 0.56984), strict=False)
    ]


def curve_panel(printer: Printer, rival: Json, before: float, at: int) -> Panel:
    """A feature's impurity against its threshold, with a line `at` one of them."""
    curve, column, translate = (
        rival["curve"],
        printer.board["rows"]["columns"][rival["feature"]],
        printer.translate,
    )

    def draw(sheet: Sheet, room: Room) -> None:
        ranges = padded(curve["thresholds"]), (0, 1.1 * before or 1)
        ticks = [
            unit_ticks(ranges[0], column["unit"], translate),
            round_ticks(*ranges[1], partial(_height, translate, ranges[1])),
        ]
        across = translate("player.axis_threshold", feature=shorten(column["name"]))
        axes = Axes(
            sheet,
            room,
            ranges,
            ticks,
            [across, translate("player.axis_after", measure=printer.board["measure"])],
        )
        points, level = axes.points(curve["thresholds"], curve["after"]), axes.y(before)
        sheet.line([(axes.area.left, level), (axes.area.right, level)], EDGE, dashed=True)
        sheet.line(points, INK, 1.5)
        for point in points if len(points) < 40 else ():
            sheet.dot(*point, 2, INK)
        x, y = points[at]
        sheet.line([(x, axes.area.top), (x, axes.area.bottom)], ACCENT)
        sheet.line([(x, y), (x, level)], ACCENT, 4)
        sheet.dot(x, y, 4.5, ACCENT)
        label = in_unit(column["unit"], translate)(curve["thresholds"][at])
        right = x > axes.area.left + axes.area.width / 2
        sheet.text(
            x + (-5 if right else 5),
            axes.area.bottom - 9,
            label,
            11,
            colour=ACCENT,
            anchor=right,
            face="bold",
        )

    return Panel(draw, name="search")


def rows_panel(printer: Printer, feature: int, rows: Sequence[int]) -> Panel:
    """Some of a storyboard's rows, as their target against a feature."""
    board, translate = printer.board, printer.translate
    column, classes = board["rows"]["columns"][feature], board["classes"]
    both = ((column["values"][row], board["rows"]["target"][row]) for row in rows if column["values"])
    points = [(x, y) for x, y in both if x is not None] or [(0, 0)]

    def draw(sheet: Sheet, room: Room) -> None:
        across, up = (padded(values) for values in zip(*points, strict=True))
        up = (-0.5, len(classes) - 0.5) if classes else up
        names = [(at, shorten(one["name"], 12)) for at, one in enumerate(classes or ())]
        ticks = [
            unit_ticks(across, column["unit"], translate),
            names or round_ticks(*up, translate.number),
        ]
        axes = Axes(sheet, room, [across, up], ticks, [shorten(column["name"]), shorten(board["target"])])
        # Rows with the same cells would hide each other.
        spread = {"spread": bool(classes) and len(set(points)) < len(points)}
        for row, (x, y) in enumerate(points):
            (lifted,) = jittered(row, [y], [spread])
            sheet.dot(axes.x(x), axes.y(lifted), 4, classes[y]["colour"] if classes else "#2b8ccb", 0.7)

    return Panel(draw, name="search")


def chart_panel(printer: Printer, title: str, chart: Json, at: int, *, with_test: bool = False) -> Panel:
    """Scores, with the reading of each line at one place."""
    translate = printer.translate
    lines = {kind: line for kind, line in chart["lines"].items() if with_test or kind != "test"}

    def draw(sheet: Sheet, room: Room) -> None:
        room, heights = (
            titled(sheet, room, title),
            [value for line in lines.values() for value in line["values"]],
        )
        ranges = padded(chart["x"]), padded(heights)
        written = translate.percent if chart["percent"] else partial(_height, translate, ranges[1])
        ups = [
            tick for tick in round_ticks(*ranges[1], written) if tick[0] <= 1 + 1e-9 or not chart["percent"]
        ]
        ticks = [chart["ticks"] or unit_ticks(ranges[0], chart.get("unit"), translate), ups]
        axes = Axes(
            sheet,
            room._replace(height=room.height - 14 * len(lines)),
            ranges,
            ticks,
            [chart["across"], chart["up"]],
        )
        for number, (kind, line) in enumerate(reversed(lines.items())):
            points, colour = axes.points(chart["x"], line["values"]), SCORE_COLOURS.get(kind, INK)
            if chart.get("stepped") and "margins" not in line:
                ends = pairwise([*points, (axes.area.right, 0)])
                points = [point for (x, y), (end, _) in ends for point in ((x, y), (end, y))]
            elif chart.get("stepped") and len(points) <= MAX_DOTS:
                for point in points:
                    sheet.dot(*point, 2.5, colour)
            sheet.line(points, colour, 1.6, dashed=kind != "validated")
            reading = f"{line['label']}: {line['texts'][at]}"
            sheet.text(room.left, room.bottom - 6 - 14 * number, reading, 11, room.width, colour=colour)
        sheet.line([(x := axes.x(chart["x"][at]), axes.area.top), (x, axes.area.bottom)], ACCENT, 1.5)

    return Panel(draw, 1.3, "scores")
