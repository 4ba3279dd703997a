"""The lesson as slides. board.d.ts has the kinds of picture."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from dtviz.export.sheet import ACCENT, EDGE, INK, MUTED, WHITE, Shape, Sheet, rounded
from dtviz.export.slide_panels import table_panel, titled, words_panel
from dtviz.export.slide_parts import Json, Panel, Printer, Room, Slide
from dtviz.export.slide_plots import Axes
from dtviz.export.tree_drawing import draw_legend
from dtviz.story import class_style

TOKENS_IN_A_LINE = 10
STROKES = {
    "highlight": ACCENT,
    "guide": ACCENT,
    "highlight-bar": ACCENT,
    "bar": EDGE,
    "cut": EDGE,
    "error": "#b54300",
}


class LessonPrinter(Printer):
    def find(self, place: Mapping[str, str]) -> int:
        names = [screen["name"] for screen in self.board["screens"]]
        own = self._frames_of(names.index(place["screen"]) if place.get("screen") in names else 0)
        step = super().find(place)
        return own[step if step < len(own) else 0]

    def screen_end(self, frame: int) -> int:
        own = self._frames_of(self.frames[frame]["screen"])
        return own[-1] if frame == own[0] else frame

    def _frames_of(self, screen: int) -> list[int]:
        return [at for at, frame in enumerate(self.frames[:-1]) if frame["screen"] == screen]

    def slide(self, frame: int) -> Slide:
        shown = self.frames[frame]
        screen = self.board["screens"][shown["screen"]]
        texts, quiz = [(text, "") for text in screen["paragraphs"]], screen.get("quiz")
        if quiz:
            texts.append((quiz["prompt"], "bold"))
            texts.append((quiz["key"], "accent") if shown["remark"] else (" · ".join(quiz["options"]), ""))
        # The last screen's remark tells of the page that follows.
        texts.append((shown["remark"] if frame < len(self.frames) - 2 else "", ""))
        words = words_panel([(text.replace("*", ""), look) for text, look in texts if text])
        legend = Panel(
            lambda sheet, room: draw_legend(sheet, shown["legend"], room[:2], room.width, 12), 0.04
        )
        pictures = [self._picture(one) for one in shown["pictures"]]
        groups = [pictures] if shown["stacked"] else [[one] for one in pictures]
        columns = [
            (2 / len(groups), [legend._replace(draw=_nothing) if at else legend, *group])
            for at, group in enumerate(groups)
        ]
        return Slide(
            shown, [(1.0, [words])][: len(screen["paragraphs"])] + columns, self.lines(shown["formulas"])
        )

    def _picture(self, picture: Json) -> Panel:
        if picture["kind"] == "cards":
            parts = [
                (card[part], look)
                for card in picture["cards"]
                for part, look in (("title", "bold"), ("text", ""))
            ]
            return words_panel(parts)
        if picture["kind"] == "sheet":
            rows = [[*map(_cell_text, row)] for row in picture["rows"]]
            cells = (
                (at, column, one) for at, row in enumerate(picture["rows"]) for column, one in enumerate(row)
            )
            marked = [(at, column) for at, column, one in cells if one.get("tone") == "highlight"]
            table = table_panel(picture["title"], [*map(_cell_text, picture["head"])], rows, marked)
            return table._replace(weight=min(1, 0.1 * len(rows) + 0.2))
        draw = {"groups": _groups, "diagram": _diagram, "plot": _plot}[picture["kind"]]
        return Panel(lambda sheet, room: draw(sheet, titled(sheet, room, picture["title"]), picture))


def _nothing(*_: object) -> None:
    return None


def _cell_text(cell: Json) -> str:
    if cell.get("tone") == "unseen":
        return ""
    groups = ["".join(class_style(mark).glyph for mark, _ in tokens) for tokens in cell.get("groups", ())]
    return " ".join([" | ".join(groups), cell.get("text", "")]).strip()


def _groups(sheet: Sheet, room: Room, picture: Json) -> None:
    width = room.width / len(picture["groups"])
    for at, group in enumerate(picture["groups"]):
        _box(sheet, group, room.left + width * (at + 0.5), room.top + room.height / 3, width - 10, 16)


def _diagram(sheet: Sheet, room: Room, picture: Json) -> None:
    levels = 1 + max(box["depth"] for box in picture["boxes"])
    pitch, floors = min(120, room.height / levels), dict[tuple[int, float], float]()
    size = min(13, 0.55 * pitch / max(len([*_lines(box)]) + 0.5 for box in picture["boxes"]) / 1.3)
    for box in sorted(picture["boxes"], key=lambda box: box["depth"]):
        if box["tone"] == "unseen":
            continue
        x, above = (room.left + box[key] * room.width / 100 for key in ("x", "above"))
        top, width = room.top + pitch * box["depth"] + 4, box["room"] * room.width / 100 - 2
        floors[box["depth"], box["x"]] = _box(sheet, box, x, top, width, size)
        if start := floors.get((box["depth"] - 1, box["above"])):
            sheet.line(
                [(above, start), (x, top - 1.3 * size), (x, top)],
                ACCENT if box["tone"] == "highlight" else EDGE,
            )
            sheet.text(x + 3, top - 0.6 * size, box["answer"], 0.85 * size, max(width, 24), colour=MUTED)


def _lines(box: Json) -> Iterator[Sequence[tuple[str, str]]]:
    """Each line of a box, as texts with their colours."""
    marked = [class_style(mark) for mark, _ in box["tokens"]]
    own = (
        [class_style(box["mark"])] if box.get("mark") is not None and not marked and not box["counts"] else []
    )
    if box["title"] or own:
        yield [*((one.glyph, one.colour) for one in own), (box["title"], INK)]
    for first in range(0, len(marked), TOKENS_IN_A_LINE):
        yield [(one.glyph, one.colour) for one in marked[first : first + TOKENS_IN_A_LINE]]
    if box.get("counts"):
        yield [
            (f"{class_style(mark).glyph}{count}", class_style(mark).colour) for mark, count in box["counts"]
        ]
    yield from ([(note, MUTED)] for note in box["notes"])


def _box(sheet: Sheet, box: Json, x: float, top: float, room: float, size: float) -> float:
    """Returns where it ends."""
    lines = [*_lines(box)]
    widths = [sum(sheet.text_width(text, 1) + 0.15 for text, _ in line) for line in lines]
    size = min(size, room / (max(widths, default=0) + 1))
    width, height = size * (max(widths, default=0) + 1), size * (1.3 * len(lines) + 0.5)
    stroke = ACCENT if box["tone"] == "highlight" else EDGE
    sheet.shapes.append(Shape(rounded(x - width / 2, top, width, height, size / 4), WHITE, stroke, layer=2))
    for at, (line, own) in enumerate(zip(lines, widths, strict=True)):
        left = x - own * size / 2
        for text, colour in line:
            sheet.text(left, top + size * (0.9 + 1.3 * at), text, size, colour=colour)
            left += size * (sheet.text_width(text, 1) + 0.15)
    return top + height


def _plot(sheet: Sheet, room: Room, plot: Json) -> None:
    both = plot["across"], plot["up"]
    axes = Axes(
        sheet, room, [(0, 100), (100, 0)], [one["ticks"] for one in both], [one["title"] for one in both]
    )
    for mark, path in plot["areas"]:
        for left, top, relative, across, down in re.findall(
            r"M(\S+) (\S+?)(?:(h)|H)([^vV]+)[vV]([^hH]+)[hH][^z]+z", path
        ):
            right, bottom = (
                float(end) + bool(relative) * float(start) for start, end in ((left, across), (top, down))
            )
            corners = axes.points(
                [float(left), right, right, float(left)], [float(top), float(top), bottom, bottom]
            )
            sheet.shapes.append(
                Shape([[one] for one in corners], class_style(mark).colour, alpha=0.2, layer=0)
            )
    for stroke in plot["strokes"]:
        points, tone = axes.points(*zip(*stroke["points"], strict=True)), stroke["tone"]
        sheet.line(
            points, STROKES.get(tone, INK), 12 if "bar" in tone else 1.4, dashed=tone in ("guide", "passed")
        )
    write = partial(sheet.text, anchor=0.5)
    for x, y, mark in plot["dots"]:
        style = class_style(mark)
        write(axes.x(x), axes.y(y), style.glyph, 6 if len(plot["dots"]) > 150 else 11, colour=style.colour)
    for x, y in plot["rings"]:
        write(axes.x(x), axes.y(y), "○", 20, colour=ACCENT)
    for label in plot["labels"]:
        (x, y), side = label["at"], label["side"]
        anchor = 1.0 if "left" in side else 0.0 if "right" in side else 0.5
        up = 11 if "below" in side or side == "foot" else -11 if "above" in side or side == "clear" else 0
        colour = STROKES.get(label["tone"], INK)
        sheet.text(
            axes.x(x) + 16 * (0.5 - anchor), axes.y(y) + up, label["text"], 11, anchor=anchor, colour=colour
        )


PRINTERS = {"learn": LessonPrinter}
