"""A tree on a sheet, as the player draws it: streams of rows between nodes that show their data."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import NamedTuple

from dtviz import progress
from dtviz.export.sheet import ACCENT, EDGE, INK, MUTED, WHITE, Face, Point, Shape, Sheet, Text, rounded
from dtviz.story import class_style
from dtviz.story.parts import Box, Sketch, TreePicture
from dtviz.text import Translator, shorten

# At a scale of 1: the height of a card without its data, the gap between two cards, and the root's stream.
PLAIN, GAP, STREAM = 62, 12, 96
# Where cards would be smaller than this, they lose their data, and then nodes show only their questions.
SMALLEST_SCALE = 0.62
PILL_TEXT, PILL_HEIGHT = 9, 16
MAX_COUNTS = 4


class Card(NamedTuple):
    """The size of a split's card at a scale of 1, and the room under it."""

    width: float
    height: float
    fall: float


# A pill's text shrinks to this share of its size before it is left out.
SMALLEST_PILL = 0.72
SKETCHED = Card(176, 104, 62)


@dataclass(frozen=True)
class Shown:
    """A tree as it stands: the title of each node that is drawn, those that still wait, and the current one."""

    picture: TreePicture
    titles: Mapping[int, str]
    waiting: Collection[int] = ()
    focus: int | None = None
    # The nodes that a row has passed through. The other streams fade.
    path: Collection[int] = ()
    # The letters that a question's options give some nodes.
    letters: Mapping[int, str] = field(default_factory=dict)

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

    def size(self, card: Card = SKETCHED) -> Point:
        """The room that it takes with such cards."""
        width = max(self.across().values()) * (card.width + GAP) + card.width
        return width, (len(self.rows()) - 1) * (card.height + card.fall) + PLAIN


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
        self.many_ways = {box["id"] for box in shown.boxes if len(box["children"]) > 2}
        across, depth = shown.across(), len(shown.rows()) - 1
        for card in self._cards():
            self.card, (width, height) = card, shown.size(card)
            self.scale = min(1, room[0] / width, room[1] / height)
            if cards := always_cards or self.scale >= SMALLEST_SCALE:
                break
        if cards:
            pitch, fall = (card.width + GAP) * self.scale, (card.height + card.fall) * self.scale
            top = corner[1] + (room[1] - height * self.scale) / 2
        else:
            self.scale = SMALLEST_SCALE
            if any(shown.splits(box) and len(box["children"]) == 2 for box in shown.boxes):
                sheet.text(corner[0], corner[1] + 4, translate("player.left_is_yes"), PILL_TEXT, colour=MUTED)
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
        for row in progress.each(shown.rows()):
            if cards:
                for box in row:
                    self._card(box)
            else:
                for tier in self._tiers(row, fall):
                    self._pills(tier, fall, (corner[0], corner[0] + room[0]))
        self._streams()
        for node, letter in shown.letters.items():
            (x, top), y = self.tops[node], self.ends[node][1]
            # Where a second tier of nodes stands right under it, the letter goes above.
            y = top - 12 if any(0 <= other - y < 14 for _, other in self.tops.values()) else y
            sheet.shapes.append(Shape(rounded(x - 7, y - 1, 14, 14, 7), ACCENT, layer=2))
            sheet.text(x, y + 6, letter, 10, colour=WHITE, face="bold", anchor=0.5)

    def _cards(self) -> Iterator[Card]:
        """With the data, and then with only the counts, as narrow as their words allow."""
        yield SKETCHED
        words = (
            text
            for box in self.shown.boxes
            for text in (self.shown.titles[box["id"]], box["answer"], box["summary"], box["impurity"])
        )
        widest = self.sheet.text_width(max(words, key=len), 13, "bold")
        yield Card(min(max(widest + 10, 96), SKETCHED.width), PLAIN, 40)

    def _streams(self) -> None:
        whole, outlets = STREAM * self.scale, dict[int, float]()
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
            off_path = self.shown.path and box["id"] not in self.shown.path
            for colour, *edges in _bands(box):
                left, right = (
                    [
                        (x0 + at * width, y0),
                        *[(x + at * width, (y0 + y1) / 2 + at * depth) for x in (x0, x1)],
                        (x1 + at * width, y1),
                    ]
                    for at in edges
                )
                outline = [left[:1], left[1:], right[3:], right[2::-1]]
                self.sheet.shapes.append(Shape(outline, colour, alpha=0.2 if off_path else 0.6, layer=0))

    def _frame(self, box: Box, width: float, height: float, rounding: float, aside: float = 0) -> None:
        (x, top), shown = self.tops[box["id"]], self.shown
        current, waits = box["id"] == shown.focus, box["id"] in shown.waiting
        leaf = not waits and not shown.splits(box)
        outline = rounded(x + aside - width / 2, top, width, height, rounding)
        fill, edge = (_tint(box["colour"]), box["colour"]) if leaf else (WHITE, EDGE)
        if current:
            self.sheet.shapes.append(Shape(outline, fill, ACCENT, 2.6 * self.scale))
        else:
            self.sheet.shapes.append(Shape(outline, fill, edge, self.scale, dashed=waits))
        self.ends[box["id"]] = top, top + height

    def _card(self, box: Box) -> None:
        (x, top), scale = self.tops[box["id"]], self.scale
        sketched = self.card is SKETCHED
        sketch = box["sketch"] if sketched and self.shown.splits(box) else None
        width = self.card.width * scale * (0.8 if sketched and not sketch and "counts" in box else 1)

        def write(down: float, text: str, size: float = 12, colour: str = INK, face: Face = "normal") -> Text:
            y, room = top + down * scale, width - 10 * scale
            return self.sheet.text(x, y, text, size * scale, room, colour=colour, face=face, anchor=0.5)

        self._frame(box, width, (SKETCHED.height if sketch else PLAIN) * scale, 9 * scale)
        waits = box["id"] in self.shown.waiting
        write(13, shorten(self.shown.titles[box["id"]], 48), 13, face="bold", colour=MUTED if waits else INK)
        if box["parent"] is not None:
            self._chip(write(-11, shorten(box["answer"], 48), face="bold"))
        if sketch:
            self._sketch(sketch, x - width / 2 + 9 * scale, top + 70 * scale, width - 18 * scale)
            last = box["impurity"] if "counts" in box else f"ŷ {box['prediction']}"
            write(94, f"{box['size']} · {last}", 11, colour=MUTED)
            return
        write(50, box["impurity"], 11, colour=MUTED)
        counts = sorted(((n, at) for at, n in enumerate(box.get("counts", ())) if n), reverse=True)
        if not 0 < len(counts) <= MAX_COUNTS:
            write(32, box["summary"] or box["size"])
            return
        texts = {at: self.translate.count(n) for n, at in sorted(counts, key=lambda count: count[1])}
        lengths = [self.sheet.text_width(text, 12) + 20 for text in texts.values()]
        size = min(scale, width / sum(lengths))
        for (at, text), before in zip(texts.items(), accumulate(lengths, initial=3), strict=False):
            start, style = x + (before - sum(lengths) / 2) * size, class_style(at)
            self.sheet.text(start, top + 32 * scale, style.glyph, 12 * size, colour=style.colour)
            self.sheet.text(start + 14 * size, top + 32 * scale, text, 12 * size)

    def _chip(self, one: Text) -> None:
        """A pale box behind a text that stands on a stream."""
        width = self.sheet.text_width(one.text, one.size, one.face) + 0.3 * one.size
        outline = rounded(one.x - width / 2, one.y - 0.93 * one.size, width, 1.3 * one.size, 0.15 * one.size)
        self.sheet.shapes.append(Shape(outline, WHITE, alpha=0.9, layer=2))

    def _sketch(self, sketch: Sketch, left: float, floor: float, width: float) -> None:
        scale, pitch = self.scale, width / sketch["slots"]
        unit, gap = 0.45 * scale, pitch * (0.16 if sketch["names"] else 0.06)
        for slot, kind, low, high in sketch["bars"]:
            x, y = left + slot * pitch + gap, floor - high * unit
            self.sheet.box(x, y, pitch - 2 * gap, (high - low) * unit, class_style(kind).colour)
        for x, y in sketch["dots"]:
            self.sheet.dot(left + x * width / 100, floor - y * unit, 1.75 * scale, "#2B8CCB", 0.7)
        edges = [left + slot * pitch for slot in (0, *sketch["cuts"], sketch["slots"])]
        for mean, span in zip(sketch["means"], pairwise(edges), strict=False):
            self.sheet.line([(x, floor - mean * unit) for x in span], "#D55E00", 1.6 * scale)
        for x in edges[1:-1]:
            self.sheet.line([(x, floor + 3 * scale), (x, floor - 102 * unit)], INK, 1.6 * scale)
        for text, x, side in zip(sketch["ends"], (left, left + width), (0, 1), strict=False):
            self.sheet.text(x, floor + 9 * scale, text, 10 * scale, width / 2, anchor=side, colour=MUTED)
        if all(self.sheet.text_width(name, 8) * scale < pitch for name in sketch["names"]):
            for at, name in enumerate(sketch["names"]):
                x = left + (at + 0.5) * pitch
                self.sheet.text(
                    x, floor + 9 * scale, name, 10 * scale, 0.95 * pitch, anchor=0.5, colour=MUTED
                )

    def _tiers(self, row: list[Box], fall: float) -> list[list[Box]]:
        """Where a row's pills would touch and there is height to spare, every second one is moved down."""
        halves = [self._half_width(box) for box in row]
        gaps = (self.tops[right["id"]][0] - self.tops[left["id"]][0] for left, right in pairwise(row))
        if fall < 3 * PILL_HEIGHT or all(
            gap > sum(two) + 3 for gap, two in zip(gaps, pairwise(halves), strict=True)
        ):
            return [row]
        for at, box in enumerate(row):
            x, top = self.tops[box["id"]]
            self.tops[box["id"]] = x, top + (at % 2 - 0.5) * (PILL_HEIGHT + 3)
        return [row[::2], row[1::2]]

    def _pill_text(self, box: Box) -> str:
        text = box["condition"] if self.shown.splits(box) else self.shown.titles[box["id"]]
        return f"{shorten(box['answer'], 16)}: {text}" if box["parent"] in self.many_ways else text

    def _half_width(self, box: Box) -> float:
        return self.sheet.text_width(self._pill_text(box), PILL_TEXT) / 2 + 6

    def _pills(self, row: Sequence[Box], fall: float, room: Point) -> None:
        """The current node and its path say what they are, and then those with the most rows, while there is room."""
        shown, taken, named = self.shown, list[Point](), {self.shown.focus, *self.shown.path}
        places = [self.tops[box["id"]][0] for box in row]
        for box in sorted(row, key=lambda box: (box["id"] not in named, -box["share"])):
            (x, top), splits = self.tops[box["id"]], shown.splits(box)
            spans = [*taken, *((other - 8, other + 8) for other in places if other != x)]
            left = max([room[0] - 10, *(high for low, high in spans if low < x)])
            right = min([room[1] + 10, *(low for low, _ in spans if low >= x)])
            text, half = self._pill_text(box), self._half_width(box)
            scale = min(1, (right - left - 12) / max(1, 2 * half - 12))
            fits = fall > 1.6 * PILL_HEIGHT and scale >= SMALLEST_PILL and left + 4 < x < right - 4
            if fits or box["id"] in named:
                scale = scale if fits else 1
                half = 6 + scale * (half - 6)
                # It moves aside as far as it must, and still covers its node.
                centre = min(max(x, left + half), right - half) if fits else x
                taken.append((centre - half - 2, centre + half + 2))
                self._frame(box, 2 * half, PILL_HEIGHT, PILL_HEIGHT / 2 if splits else 4, centre - x)
                self.sheet.text(centre, top + PILL_HEIGHT / 2, text, scale * PILL_TEXT, anchor=0.5)
                continue
            middle = top + PILL_HEIGHT / 2
            self.ends[box["id"]] = middle, middle
            if any(low < x < high for low, high in taken):
                continue
            if splits:
                self.sheet.text(x, middle, "?", min(PILL_TEXT, fall / 2), anchor=0.5, face="bold")
            else:
                glyph = "○" if box["id"] in shown.waiting else class_style(box["predicts"]).glyph
                colour = EDGE if box["id"] in shown.waiting else box["colour"]
                self.sheet.text(x, middle, glyph, min(9, fall / 2), anchor=0.5, colour=colour)


def _tint(colour: str) -> str:
    return "#" + bytes(round(222 + 0.13 * part) for part in bytes.fromhex(colour[1:])).hex()


def _bands(box: Box) -> list[tuple[str, float, float]]:
    """Each band's colour and its two edges, which lie from −½ to ½ of the stream's width."""
    counts = box.get("counts", ())
    if not sum(counts):
        return [(box["colour"], -0.5, 0.5)]
    edges = pairwise(before / sum(counts) - 0.5 for before in accumulate(counts, initial=0))
    return [(class_style(at).colour, low, high) for at, (low, high) in enumerate(edges) if high > low]


def draw_legend(sheet: Sheet, names: Sequence[str], corner: Point, width: float, size: float) -> None:
    """The classes' markers and names, in the lines that `legend_places` gives."""
    for at, (x, y) in enumerate(legend_places(sheet, names, width, size)):
        style = class_style(at)
        sheet.text(corner[0] + x, corner[1] + y, style.glyph, size, colour=style.colour)
        sheet.text(corner[0] + x + 1.3 * size, corner[1] + y, names[at], size)


def legend_places(sheet: Sheet, names: Sequence[str], width: float, size: float) -> list[Point]:
    places, x, y = [], 0.0, 0.0
    for name in names:
        length = sheet.text_width(name, size) + 2.6 * size
        if x and x + length > width:
            x, y = 0.0, y + 1.5 * size
        places.append((x, y))
        x += length
    return places
