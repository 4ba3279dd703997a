"""Draws slides as a 16:9 PDF. Places are in points from the top left corner."""

import io
from collections.abc import Iterable, Sequence

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.patches import Rectangle
from matplotlib.ticker import FuncFormatter, MaxNLocator

from dtviz.export.sheet import ACCENT, EDGE, INK, MUTED, TRACK, Sheet, drawing, text_width
from dtviz.export.slide_parts import Bar, Search, Slide
from dtviz.export.tree_drawing import Shown, TreeDrawing, draw_legend, legend_places
from dtviz.story import Line
from dtviz.text import Translator, shorten

WIDTH, HEIGHT, MARGIN = 960, 540, 24
TOP, BOTTOM, DIVIDE = 92, 418, 600


def draw_pdf(slides: Iterable[tuple[int, Slide]], translate: Translator) -> bytes:
    content = io.BytesIO()
    with drawing(), PdfPages(content, metadata={"CreationDate": None}) as pdf:
        for number, slide in slides:
            pdf.savefig(_Page(slide, number, translate).figure)
    return content.getvalue()


class _Page(Sheet):
    def __init__(self, slide: Slide, number: int, translate: Translator) -> None:
        self.slide, self.translate = slide, translate
        super().__init__(WIDTH, HEIGHT)
        self._caption()
        if slide.steps:
            self._steps(slide.steps)
        else:
            self._tree()
        top = self._curve(slide.search) if slide.search else TOP
        self._bars(slide.heading, slide.bars, top)
        self._working(slide.working.lines)
        self.text(WIDTH - MARGIN, HEIGHT - 10, str(number), 10, color=MUTED, ha="right")

    def _caption(self) -> None:
        caption, room = self.slide.caption, WIDTH - 2 * MARGIN
        size = 24 * min(1, room / text_width(caption.headline, 24, "bold"))
        parts = caption.headline.rpartition(caption.accent) if caption.accent else (caption.headline,)
        x, space = float(MARGIN), 0.38 * size
        for at, part in enumerate(parts):
            x += space if part.startswith(" ") else 0
            self.text(x, 30, part, size, weight="bold", color=ACCENT if at == 1 else INK)
            x += text_width(part.strip(), size, "bold") + (space if part.endswith(" ") else 0)
        for at, line in enumerate(_wrapped(caption.detail, 13, room)):
            self.text(MARGIN, 57 + 17 * at, line, 13, color=MUTED)
        remarks = [line for remark in caption.remarks for line in _wrapped(remark.text, 11, room - 30)]
        for at, line in enumerate(remarks[:3]):
            self.text(MARGIN, 498 + 14 * at, line, 11, color=MUTED)

    def _tree(self) -> None:
        slide, width = self.slide, DIVIDE - 2 * MARGIN
        one_line = sum(not y for _, y in legend_places(slide.legend, width, 11))
        draw_legend(self, slide.legend[:one_line], (MARGIN, TOP + 4), width, 11)
        shown = Shown(slide.tree, slide.titles, slide.waiting, slide.focus)
        TreeDrawing(self, shown, (MARGIN, TOP + 18), (width, BOTTOM - TOP - 24), self.translate)

    def _curve(self, search: Search) -> float:
        """Draw the threshold search, and return where the room under it starts."""
        curve, left, height = search.curve, DIVIDE + 56, 140
        place = left / WIDTH, 1 - (TOP + height) / HEIGHT, (WIDTH - MARGIN - left) / WIDTH, height / HEIGHT
        plot, thresholds, after = self.figure.add_axes(place), curve["thresholds"], curve["after"]
        best = thresholds[curve["best"]], after[curve["best"]]
        plot.plot(thresholds, after, color=INK, marker="o" if len(after) < 40 else "", markersize=3)
        plot.axhline(search.before, color=EDGE, linestyle=":")
        plot.axvline(best[0], color=ACCENT, linewidth=1)
        plot.plot([best[0]] * 2, [best[1], search.before], color=ACCENT, linewidth=4, solid_capstyle="butt")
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
            self.text(
                left, y, bar.label, 13, right - left - text_width(bar.value, 13, "bold") - 10, color=colour
            )
            self.text(right, y, bar.value, 13, ha="right", weight="bold", color=colour)
            if bar.share is not None:
                own = bar.colour or (ACCENT if bar.current else EDGE)
                for share, fill in ((1.0, TRACK), (bar.share, own)):
                    self.axes.add_patch(Rectangle((left, y + 10), share * (right - left), 5, facecolor=fill))

    def _steps(self, lines: Sequence[Line]) -> None:
        left, pitch = MARGIN + 130, min(62, (BOTTOM - TOP) / len(lines))
        formulas = [_formula(line) for line in lines]
        widest = max(text_width(formula, 18, math=True) for formula in formulas)
        size = 18 * min(1, (DIVIDE - 14 - left) / widest, pitch / 52)
        for at, (line, formula) in enumerate(zip(lines, formulas, strict=True)):
            y = TOP + pitch * (at + 0.5)
            self.text(MARGIN, y, shorten(line.label, 24), 13, left - MARGIN - 10, color=MUTED)
            self.axes.text(left, y + size / 4, formula, size=size, color=INK)

    def _working(self, lines: Sequence[Line]) -> None:
        self.axes.plot([MARGIN, WIDTH - MARGIN], [BOTTOM + 2] * 2, color=TRACK)
        formulas = [(shorten(line.label, 24), _formula(line)) for line in lines]
        widths = [
            (text_width(label, 12) + (12 if label else 0), text_width(formula, 20, math=True) + 40)
            for label, formula in formulas
        ]
        whole = sum(map(sum, widths))
        scale = min(1, (WIDTH - 2 * MARGIN) / whole)
        x, y = (WIDTH - whole * scale) / 2 + 20 * scale, BOTTOM + 38
        for (label, formula), (aside, width) in zip(formulas, widths, strict=True):
            self.text(x, y, label, 12 * scale, color=MUTED)
            self.axes.text(x + aside * scale, y + 5 * scale, formula, size=20 * scale, color=INK)
            x += (aside + width) * scale


def _formula(line: Line) -> str:
    return "$" + line.latex.replace(r"\frac", r"\dfrac") + "$"


def _wrapped(text: str, size: float, room: float) -> list[str]:
    lines = [""]
    for word in text.split():
        if lines[-1] and text_width(f"{lines[-1]} {word}", size) > room:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    return lines
