"""Draws slides as a 16:9 PDF. Places are in points from the top left corner."""

import io
import logging
import threading
import warnings
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import matplotlib as mpl
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import FancyBboxPatch, Rectangle
from matplotlib.textpath import text_to_path
from matplotlib.ticker import FuncFormatter, MaxNLocator

from dtviz.export.slide_parts import Bar, Search, Slide
from dtviz.story import Line, class_style
from dtviz.story.parts import Box
from dtviz.text import Translator, shorten

WIDTH, HEIGHT, MARGIN = 960, 540, 24
TOP, BOTTOM, DIVIDE = 92, 418, 600
INK, MUTED, EDGE, TRACK, ACCENT = "#161c2d", "#4d576a", "#8792a3", "#eceef3", "#6d28d9"
# A larger tree is shown around the current node, so that it can still be read.
SMALLEST_SCALE = 0.42
# Matplotlib's settings and fonts are shared by all threads.
_MATPLOTLIB = threading.Lock()
# It remarks on the dates inside Matplotlib's own fonts.
logging.getLogger("fontTools").setLevel(logging.ERROR)


def draw_pdf(slides: Iterable[tuple[int, Slide]], translate: Translator) -> bytes:
    content, fonts = io.BytesIO(), mpl.rc_context({"pdf.fonttype": 42, "mathtext.fontset": "cm"})
    with _MATPLOTLIB, fonts, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        with PdfPages(content, metadata={"CreationDate": None}) as pdf:
            for number, slide in slides:
                pdf.savefig(_Page(slide, number, translate).figure)
    return content.getvalue()


class _Page:
    def __init__(self, slide: Slide, number: int, translate: Translator) -> None:
        self.slide, self.translate = slide, translate
        self.figure = Figure(figsize=(WIDTH / 72, HEIGHT / 72), dpi=72)
        self.sheet = self.figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(HEIGHT, 0))
        self.sheet.axis("off")
        self._caption()
        if slide.steps:
            self._steps(slide.steps)
        else:
            self._tree()
        top = self._curve(slide.search) if slide.search else TOP
        self._bars(slide.heading, slide.bars, top)
        self._working(slide.working.lines)
        self.text(WIDTH - MARGIN, HEIGHT - 10, str(number), 10, color=MUTED, ha="right")

    def text(self, x: float, y: float, text: str, size: float, room: float = WIDTH, **look: Any) -> Any:
        """Write a text, smaller if it must be to fit its room. It is never read as a formula."""
        text = " ".join(text.split())
        size *= min(1, room / max(1, _width(text, size, look.get("weight", "normal"))))
        look.setdefault("color", INK)
        return self.sheet.text(x, y + 0.35 * size, text, size=size, parse_math=False, **look)

    def _caption(self) -> None:
        caption, room = self.slide.caption, WIDTH - 2 * MARGIN
        size = 24 * min(1, room / _width(caption.headline, 24, "bold"))
        parts = caption.headline.rpartition(caption.accent) if caption.accent else (caption.headline,)
        x, space = float(MARGIN), 0.38 * size
        for at, part in enumerate(parts):
            x += space if part.startswith(" ") else 0
            self.text(x, 30, part, size, weight="bold", color=ACCENT if at == 1 else INK)
            x += _width(part.strip(), size, "bold") + (space if part.endswith(" ") else 0)
        for at, line in enumerate(_wrapped(caption.detail, 13, room)):
            self.text(MARGIN, 57 + 17 * at, line, 13, color=MUTED)
        remarks = [line for remark in caption.remarks for line in _wrapped(remark.text, 11, room - 30)]
        for at, line in enumerate(remarks[:3]):
            self.text(MARGIN, 498 + 14 * at, line, 11, color=MUTED)

    def _tree(self) -> None:
        slide, picture = self.slide, self.slide.tree
        boxes = {box["id"]: box for box in picture["nodes"] if box["id"] in slide.titles}
        xs, ys = [box["x"] for box in boxes.values()], [box["y"] for box in boxes.values()]
        span = (max(xs) - min(xs) + picture["width"] + 8, max(ys) - min(ys) + picture["height"] + 8)
        room = (DIVIDE - 2 * MARGIN, BOTTOM - TOP - 18)
        scale = min(1.1, room[0] / span[0], room[1] / span[1])
        centre = [(max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2]
        if scale < SMALLEST_SCALE and slide.focus is not None:
            scale, focus = 0.62, boxes[slide.focus]
            for at, wanted in enumerate((focus["x"], focus["y"])):
                slack = max(0, span[at] - room[at] / scale) / 2
                centre[at] = min(max(wanted, centre[at] - slack), centre[at] + slack)
        window = Rectangle((MARGIN, TOP + 18), *room, transform=self.sheet.transData)

        def place(box: Box) -> tuple[float, float]:
            x, y = (box["x"] - centre[0]) * scale, (box["y"] - centre[1]) * scale
            return DIVIDE / 2 + x, TOP + 18 + room[1] / 2 + y

        for box in boxes.values():
            (x, y), half = place(box), picture["height"] * scale / 2
            parts = self._box(box, x, y, scale) if abs(x - DIVIDE / 2) < DIVIDE and 0 < y < HEIGHT else []
            if box["parent"] is not None:
                start = place(boxes[box["parent"]])
                colour = ACCENT if box["parent"] == slide.focus else EDGE
                ends = [start[0], x], [start[1] + half, y - half - 22 * scale]
                parts += self.sheet.plot(*ends, zorder=0, c=colour, lw=box["edge"] * scale * 0.7, alpha=0.5)
                answer, width = shorten(box["answer"], 28), picture["width"] * scale
                if parts:
                    parts.append(self.text(x, y - half - 11 * scale, answer, 15 * scale, width, ha="center"))
            for part in parts:
                part.set_clip_on(True)
                part.set_clip_path(window)
        x = float(MARGIN)
        for at, name in enumerate(slide.legend):
            if (end := x + _width(name, 11) + 30) < DIVIDE + 16:
                self.text(x, TOP + 4, class_style(at).glyph, 11, color=class_style(at).colour)
                self.text(x + 14, TOP + 4, name, 11)
            x = end

    def _box(self, box: Box, x: float, y: float, scale: float) -> list[Any]:
        slide = self.slide
        width, height = slide.tree["width"] * scale, slide.tree["height"] * scale
        left, top, current = x - width / 2, y - height / 2, box["id"] == slide.focus
        waits, title = box["id"] in slide.waiting and not current, slide.titles[box["id"]]
        is_leaf = box["id"] not in slide.waiting and title == box["prediction"]
        frame = FancyBboxPatch((left, top), width, height, f"round,pad=0,rounding_size={10 * scale}")
        frame.set(facecolor=f"{box['colour']}26" if is_leaf else "white", linestyle="--" if waits else "-")
        frame.set(edgecolor=ACCENT if current else EDGE, linewidth=(3 if current else 1) * scale)
        counts, inner, at = box.get("counts", ()), width - 20 * scale, left + 10 * scale
        parts: list[Any] = [self.sheet.add_patch(frame)]
        for position, count in enumerate(counts):
            length, colour = inner * count / sum(counts), class_style(position).colour
            bar = Rectangle((at, top + 28 * scale), length, 12 * scale, facecolor=colour)
            parts, at = [*parts, self.sheet.add_patch(bar)], at + length
        rows = "  ".join(f"{class_style(k).glyph}{self.translate.weight(n)}" for k, n in enumerate(counts))
        lines = [
            (15, shorten(title, 28), 16, MUTED if waits else INK),
            (52, rows or box["summary"], 14, INK),
            (69, box["impurity"], 14, MUTED),
        ]
        for down, text, size, colour in lines:
            look = {"ha": "center", "color": colour, "weight": 400 + 150 * (size - 14)}
            parts.append(self.text(x, top + down * scale, text, size * scale, inner, **look))
        return parts

    def _curve(self, search: Search) -> float:
        """Draw the threshold search, and return where the room under it starts."""
        curve, left, height = search.curve, DIVIDE + 56, 140
        place = left / WIDTH, 1 - (TOP + height) / HEIGHT, (WIDTH - MARGIN - left) / WIDTH, height / HEIGHT
        plot, thresholds, after = self.figure.add_axes(place), curve["thresholds"], curve["after"]
        best = thresholds[curve["best"]], after[curve["best"]]
        plot.plot(thresholds, after, color=INK, marker="o" if len(after) < 40 else "", markersize=3)
        plot.axhline(search.before, color=EDGE, linestyle=":")
        plot.axvline(best[0], color=ACCENT)
        plot.plot(*best, "o", color=ACCENT, markersize=8, clip_on=False)
        plot.set_ylim(0, 1.1 * search.before or 1)
        plot.spines[["top", "right"]].set_visible(False)
        for axis, label in ((plot.xaxis, search.across), (plot.yaxis, search.up)):
            axis.set_major_locator(MaxNLocator(4))
            axis.set_label_text(label, size=10, parse_math=False)
        plot.yaxis.set_major_formatter(
            FuncFormatter(lambda value, _: self.translate.number(float(value), 10))
        )
        plot.xaxis.set_major_formatter(
            FuncFormatter(lambda value, _: search.tick(float(value)).replace("$", r"\$"))
        )
        return TOP + height + 46

    def _bars(self, heading: str, bars: Sequence[Bar], top: float) -> None:
        left, right = DIVIDE + 10, WIDTH - MARGIN
        self.text(left, top + 4, heading, 11, right - left, color=MUTED, weight="bold")
        fitting = int((BOTTOM - top - 14) // 30)
        if len(bars) > fitting:
            more = self.translate("units.more", count=len(bars) - fitting + 1)
            bars = [*bars[: fitting - 1], Bar(more, "")]
        for at, bar in enumerate(bars):
            y, colour = top + 26 + 30 * at, ACCENT if bar.current else INK
            self.text(left, y, bar.label, 13, right - left - _width(bar.value, 13, "bold") - 10, color=colour)
            self.text(right, y, bar.value, 13, ha="right", weight="bold", color=colour)
            if bar.share is not None:
                own = bar.colour or (ACCENT if bar.current else EDGE)
                for share, fill in ((1.0, TRACK), (bar.share, own)):
                    self.sheet.add_patch(Rectangle((left, y + 10), share * (right - left), 5, facecolor=fill))

    def _steps(self, lines: Sequence[Line]) -> None:
        left, pitch = MARGIN + 130, min(62, (BOTTOM - TOP) / len(lines))
        formulas = [_formula(line) for line in lines]
        widest = max(_width(formula, 18, math=True) for formula in formulas)
        size = 18 * min(1, (DIVIDE - 14 - left) / widest, pitch / 52)
        for at, (line, formula) in enumerate(zip(lines, formulas, strict=True)):
            y = TOP + pitch * (at + 0.5)
            self.text(MARGIN, y, shorten(line.label, 24), 13, left - MARGIN - 10, color=MUTED)
            self.sheet.text(left, y + size / 4, formula, size=size, color=INK)

    def _working(self, lines: Sequence[Line]) -> None:
        self.sheet.plot([MARGIN, WIDTH - MARGIN], [BOTTOM + 2] * 2, color=TRACK)
        formulas = [(shorten(line.label, 24), _formula(line)) for line in lines]
        widths = [
            (_width(label, 12) + (12 if label else 0), _width(formula, 20, math=True) + 40)
            for label, formula in formulas
        ]
        whole = sum(map(sum, widths))
        scale = min(1, (WIDTH - 2 * MARGIN) / whole)
        x, y = (WIDTH - whole * scale) / 2 + 20 * scale, BOTTOM + 38
        for (label, formula), (aside, width) in zip(formulas, widths, strict=True):
            self.text(x, y, label, 12 * scale, color=MUTED)
            self.sheet.text(x + aside * scale, y + 5 * scale, formula, size=20 * scale, color=INK)
            x += (aside + width) * scale


def _formula(line: Line) -> str:
    return "$" + line.latex.replace(r"\frac", r"\dfrac") + "$"


@lru_cache(maxsize=4096)
def _width(text: str, size: float, weight: Any = "normal", *, math: bool = False) -> float:
    font = FontProperties(size=size, weight=weight)
    return float(text_to_path.get_text_width_height_descent(text, font, ismath=math)[0]) if text else 0.0


def _wrapped(text: str, size: float, room: float) -> list[str]:
    lines = [""]
    for word in text.split():
        if lines[-1] and _width(f"{lines[-1]} {word}", size) > room:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    return lines
