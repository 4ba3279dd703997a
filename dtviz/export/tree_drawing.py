"""A tree on a sheet, as the player draws it: streams of rows between nodes that show their data."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from matplotlib.collections import LineCollection, PatchCollection, PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.patches import FancyBboxPatch, PathPatch
from matplotlib.path import Path

from dtviz import progress
from dtviz.export.sheet import ACCENT, EDGE, INK, MUTED, Sheet, text_width
from dtviz.story import class_style
from dtviz.story.parts import Box, Sketch, TreePicture
from dtviz.text import Translator, shorten

# At a scale of 1: a node's width, the heights of one with and without its data, and the room around it.
WIDTH, SKETCHED, PLAIN, GAP, FALL = 176, 104, 62, 12, 62
STREAM = 96
# Where cards would be smaller than this, nodes show only their questions.
SMALLEST_SCALE = 0.62
PILL_TEXT, PILL_HEIGHT = 9, 16
MAX_COUNTS = 4
BAND = [Path.MOVETO, *[Path.CURVE4] * 3, Path.LINETO, *[Path.CURVE4] * 3, Path.CLOSEPOLY]
Point = tuple[float, float]


@dataclass(frozen=True)
class Shown:
    """A tree as it stands: the title of each node that is drawn, those that still wait, and the current one."""

    picture: TreePicture
    titles: Mapping[int, str]
    waiting: Collection[int] = ()
    focus: int | None = None

    @property
    def boxes(self) -> list[Box]:
        return [box for box in self.picture["nodes"] if box["id"] in self.titles]

    def splits(self, box: Box) -> bool:
        return bool(box["children"]) and box["children"][0] in self.titles

    def rows(self) -> list[list[Box]]:
        rows = defaultdict[int, list[Box]](list)
        for box in self.boxes:
            rows[box["depth"]].append(box)
        return list(rows.values())

    def across(self) -> dict[int, float]:
        """Graphviz's places from 0, drawn together until the nearest two neighbours are 1 apart."""
        gaps = [right["x"] - left["x"] for row in self.rows() for left, right in pairwise(row)]
        low, unit = min(box["x"] for box in self.boxes), min(gaps, default=1)
        return {box["id"]: (box["x"] - low) / unit for box in self.boxes}

    def size(self) -> Point:
        """The room that it takes with every node in full."""
        return max(self.across().values()) * (WIDTH + GAP) + WIDTH, (len(self.rows()) - 1) * (
            SKETCHED + FALL
        ) + PLAIN


class TreeDrawing:
    """Draws a whole tree in a room, with cards if they can be read there or if `always_cards` says so."""

    def __init__(
        self,
        sheet: Sheet,
        shown: Shown,
        corner: Point,
        room: Point,
        translate: Translator,
        *,
        always_cards: bool = False,
    ) -> None:
        self.sheet, self.shown, self.translate = sheet, shown, translate
        (width, height), across, depth = shown.size(), shown.across(), len(shown.rows()) - 1
        self.scale = min(1, room[0] / width, room[1] / height)
        cards = always_cards or self.scale >= SMALLEST_SCALE
        if cards:
            pitch, fall = (WIDTH + GAP) * self.scale, (SKETCHED + FALL) * self.scale
            top = corner[1] + (room[1] - height * self.scale) / 2
        else:
            self.scale = SMALLEST_SCALE
            sheet.text(corner[0], corner[1] + 4, translate("player.left_is_yes"), PILL_TEXT, color=MUTED)
            pitch, fall = (
                (room[0] - 90) / (max(across.values()) or 1),
                min(90, (room[1] - PILL_HEIGHT) / (depth or 1)),
            )
            top = corner[1] + (room[1] - PILL_HEIGHT - fall * depth) / 2
        left = corner[0] + (room[0] - pitch * max(across.values())) / 2
        self.tops = {
            box["id"]: (left + across[box["id"]] * pitch, top + box["depth"] * fall) for box in shown.boxes
        }
        # Where the streams into and out of each node end.
        self.ends: dict[int, Point] = {}
        self.frames: list[FancyBboxPatch] = []
        self.bars: list[tuple[list[Point], str]] = []
        self.lines: list[tuple[list[Point], str]] = []
        self.dots: list[Point] = []
        for row in progress.each(shown.rows()):
            if cards:
                for box in row:
                    self._card(box)
            else:
                self._pills(row, fall, (corner[0], corner[0] + room[0]))
        self._streams()
        self._shapes()

    def _shapes(self) -> None:
        """One collection of each kind, since an artist for each shape would take many times as long."""
        axes, scale = self.sheet.axes, self.scale
        axes.add_collection(PatchCollection(self.frames, match_original=True, zorder=2))
        bars, fills = [bar for bar, _ in self.bars], [colour for _, colour in self.bars]
        axes.add_collection(PolyCollection(bars, facecolors=fills, linewidths=0, zorder=2))
        if self.dots:
            xs, ys = zip(*self.dots, strict=True)
            axes.scatter(xs, ys, s=12 * scale**2, c="#2B8CCB", alpha=0.7, linewidths=0, zorder=2)
        lines, strokes = [line for line, _ in self.lines], [colour for _, colour in self.lines]
        axes.add_collection(LineCollection(lines, colors=strokes, linewidths=1.6 * scale, zorder=2))

    def _streams(self) -> None:
        whole, outlets, bands = STREAM * self.scale, dict[int, float](), defaultdict[str, list[Path]](list)
        for box in self.shown.boxes:
            (x1, _), width = self.tops[box["id"]], box["share"] * whole
            outlets[box["id"]] = x1 - width / 2
            if (parent := box["parent"]) is None:
                continue
            x0, y0, y1 = outlets[parent] + width / 2, self.ends[parent][1], self.ends[box["id"]][0]
            outlets[parent] += width
            width = max(width, 1.4 * self.scale)
            # The banks bend at different heights, or a stream would be a hair where it runs level.
            depth = (x0 - x1) / (abs(x1 - x0) + y1 - y0) * min(1.4 * width, 0.75 * (y1 - y0))
            for colour, *edges in _bands(box):
                left, right = (
                    [
                        (x0 + at * width, y0),
                        *[(x + at * width, (y0 + y1) / 2 + at * depth) for x in (x0, x1)],
                        (x1 + at * width, y1),
                    ]
                    for at in edges
                )
                bands[colour].append(Path([*left, *reversed(right), left[0]], BAND))
        for colour, paths in bands.items():
            patch = PathPatch(
                Path.make_compound_path(*paths), facecolor=colour, alpha=0.6, linewidth=0, zorder=1
            )
            self.sheet.axes.add_artist(patch)

    def _frame(self, box: Box, width: float, height: float, rounding: float) -> None:
        (x, top), shown = self.tops[box["id"]], self.shown
        current, waits = box["id"] == shown.focus, box["id"] in shown.waiting
        leaf = not waits and not shown.splits(box)
        frame = FancyBboxPatch((x - width / 2, top), width, height, f"round,pad=0,rounding_size={rounding}")
        frame.set(facecolor=[0.87 + 0.13 * part for part in to_rgb(box["colour"])] if leaf else "white")
        frame.set(edgecolor=ACCENT if current else box["colour"] if leaf else EDGE)
        frame.set(
            linewidth=(2.6 if current else 1) * self.scale, linestyle="--" if waits and not current else "-"
        )
        self.frames.append(frame)
        self.ends[box["id"]] = top, top + height

    def _card(self, box: Box) -> None:
        (x, top), scale = self.tops[box["id"]], self.scale
        sketch = box["sketch"] if self.shown.splits(box) else None
        width = (WIDTH if sketch or "counts" not in box else 0.8 * WIDTH) * scale

        def write(down: float, text: str, size: float = 12, **look: object) -> None:
            self.sheet.text(
                x, top + down * scale, text, size * scale, width - 10 * scale, ha="center", **look
            )

        self._frame(box, width, (SKETCHED if sketch else PLAIN) * scale, 9 * scale)
        waits = box["id"] in self.shown.waiting
        write(13, shorten(self.shown.titles[box["id"]], 48), 13, weight="bold", color=MUTED if waits else INK)
        if box["parent"] is not None:
            chip = {"boxstyle": "round,pad=0.15", "facecolor": "white", "alpha": 0.9, "linewidth": 0}
            write(-11, shorten(box["answer"], 48), weight="bold", bbox=chip)
        if sketch:
            self._sketch(sketch, x - width / 2 + 9 * scale, top + 70 * scale, width - 18 * scale)
            last = box["impurity"] if "counts" in box else f"ŷ {box['prediction']}"
            write(94, f"{box['size']} · {last}", 11, color=MUTED)
            return
        write(50, box["impurity"], 11, color=MUTED)
        counts = sorted(((n, at) for at, n in enumerate(box.get("counts", ())) if n), reverse=True)
        if not 0 < len(counts) <= MAX_COUNTS:
            write(32, box["summary"] or box["size"])
            return
        texts = {at: self.translate.count(n) for n, at in sorted(counts, key=lambda count: count[1])}
        lengths = [text_width(text, 12) + 20 for text in texts.values()]
        size = min(scale, width / sum(lengths))
        for (at, text), before in zip(texts.items(), accumulate(lengths, initial=3), strict=False):
            start, style = x + (before - sum(lengths) / 2) * size, class_style(at)
            self.sheet.text(start, top + 32 * scale, style.glyph, 12 * size, color=style.colour)
            self.sheet.text(start + 14 * size, top + 32 * scale, text, 12 * size)

    def _sketch(self, sketch: Sketch, left: float, floor: float, width: float) -> None:
        scale, pitch = self.scale, width / sketch["slots"]
        unit, gap = 0.45 * scale, pitch * (0.16 if sketch["names"] else 0.06)
        for slot, kind, low, high in sketch["bars"]:
            x0, x1, y0, y1 = (
                left + slot * pitch + gap,
                left + (slot + 1) * pitch - gap,
                floor - low * unit,
                floor - high * unit,
            )
            self.bars.append(([(x0, y0), (x0, y1), (x1, y1), (x1, y0)], class_style(kind).colour))
        self.dots += [(left + x * width / 100, floor - y * unit) for x, y in sketch["dots"]]
        edges = [left + slot * pitch for slot in (0, *sketch["cuts"], sketch["slots"])]
        for mean, span in zip(sketch["means"], pairwise(edges), strict=False):
            self.lines.append(([(x, floor - mean * unit) for x in span], "#D55E00"))
        self.lines += [([(x, floor + 3 * scale), (x, floor - 102 * unit)], INK) for x in edges[1:-1]]
        for text, x, side in zip(sketch["ends"], (left, left + width), ("left", "right"), strict=False):
            self.sheet.text(x, floor + 9 * scale, text, 10 * scale, width / 2, ha=side, color=MUTED)
        if all(text_width(name, 8) * scale < pitch for name in sketch["names"]):
            for at, name in enumerate(sketch["names"]):
                x = left + (at + 0.5) * pitch
                self.sheet.text(
                    x, floor + 9 * scale, name, 10 * scale, 0.95 * pitch, ha="center", color=MUTED
                )

    def _pills(self, row: Sequence[Box], fall: float, room: Point) -> None:
        """The current node, and then those with the most rows, say what they are for as long as there is room."""
        shown, taken = self.shown, list[Point]()
        many = {box["id"] for box in shown.boxes if len(box["children"]) > 2}
        places = [self.tops[box["id"]][0] for box in row]
        for box in sorted(row, key=lambda box: (box["id"] != shown.focus, -box["share"])):
            (x, top), splits = self.tops[box["id"]], shown.splits(box)
            text = box["condition"] if splits else shown.titles[box["id"]]
            if box["parent"] in many:
                text = f"{shorten(box['answer'], 16)}: {text}"
            half = text_width(text, PILL_TEXT) / 2 + 6
            free = (
                all(x + half < low or high < x - half for low, high in taken)
                and room[0] - 20 < x - half < x + half < room[1] + 20
            )
            alone = sum(abs(x - other) < half + 3 for other in places) == 1
            if box["id"] == shown.focus or (fall > 1.6 * PILL_HEIGHT and free and alone):
                taken.append((x - half - 2, x + half + 2))
                self._frame(box, 2 * half, PILL_HEIGHT, PILL_HEIGHT / 2 if splits else 4)
                self.sheet.text(x, top + PILL_HEIGHT / 2, text, PILL_TEXT, ha="center")
                continue
            middle = top + PILL_HEIGHT / 2
            self.ends[box["id"]] = middle, middle
            if not splits and not any(low < x < high for low, high in taken):
                glyph = "○" if box["id"] in shown.waiting else class_style(box["predicts"]).glyph
                colour = EDGE if box["id"] in shown.waiting else box["colour"]
                self.sheet.text(x, middle, glyph, min(9, fall / 2), ha="center", color=colour)


def _bands(box: Box) -> list[tuple[str, float, float]]:
    """Each band's colour and its two edges, which lie from −½ to ½ of the stream's width."""
    counts = box.get("counts", ())
    if not sum(counts):
        return [(box["colour"], -0.5, 0.5)]
    edges = pairwise(before / sum(counts) - 0.5 for before in accumulate(counts, initial=0))
    return [(class_style(at).colour, low, high) for at, (low, high) in enumerate(edges) if high > low]


def draw_legend(sheet: Sheet, names: Sequence[str], corner: Point, width: float, size: float) -> None:
    """The classes' markers and names, in the lines that `legend_places` gives."""
    for at, (x, y) in enumerate(legend_places(names, width, size)):
        style = class_style(at)
        sheet.text(corner[0] + x, corner[1] + y, style.glyph, size, color=style.colour)
        sheet.text(corner[0] + x + 1.3 * size, corner[1] + y, names[at], size)


def legend_places(names: Sequence[str], width: float, size: float) -> list[Point]:
    places, x, y = [], 0.0, 0.0
    for name in names:
        length = text_width(name, size) + 2.6 * size
        if x and x + length > width:
            x, y = 0.0, y + 1.5 * size
        places.append((x, y))
        x += length
    return places
