"""Draws slides as a 16:9 PDF. Places are in points from the top left corner."""

from collections.abc import Iterable, Sequence

from dtviz.export.sheet import ACCENT, INK, MUTED, TRACK, Sheet
from dtviz.export.sheet_maths import formula
from dtviz.export.sheet_pdf import as_pdf, measure
from dtviz.export.slide_panels import wrapped
from dtviz.export.slide_parts import Room, Slide
from dtviz.text import shorten

WIDTH, HEIGHT, MARGIN, GAP = 960, 540, 24, 22
ROOM, TOP, WORKING, MAX_REMARK_LINES = WIDTH - 2 * MARGIN, 75, 76, 7


def draw_pdf(slides: Iterable[tuple[int, Slide]]) -> bytes:
    return as_pdf((Page(slide, number) for number, slide in slides), WIDTH, HEIGHT)


class Page(Sheet):
    def __init__(self, slide: Slide, number: int) -> None:
        super().__init__(measure, slide.written)
        top = self._caption(slide.caption["headline"], slide.caption["accent"], slide.caption["detail"])
        bottom = self._remarks([remark["text"] for remark in slide.caption["remarks"]])
        if slide.lines:
            bottom -= WORKING
            self._working(slide.lines, bottom)
        left, free = float(MARGIN), ROOM - GAP * (len(slide.columns) - 1)
        for share, panels in slide.columns:
            width = free * share / sum(other for other, _ in slide.columns)
            y, tall = top, bottom - 4 - top - 8 * (len(panels) - 1)
            for panel in panels:
                height = tall * panel.weight / sum(other.weight for other in panels)
                panel.draw(self, Room(left, y, width, height))
                y += height + 8
            left += width + GAP
        self.text(WIDTH - MARGIN, HEIGHT - 10, str(number), 10, colour=MUTED, anchor=1)

    def _caption(self, headline: str, accent: str, detail: str) -> float:
        """Returns where the room under it starts."""
        size = 24 * min(1, ROOM / max(1, self.text_width(headline, 24, "bold")))
        parts = headline.rpartition(accent) if accent and accent in headline else (headline,)
        x, space = float(MARGIN), self.text_width(" ", size, "bold")
        for at, part in enumerate(parts):
            x += space if part.startswith(" ") else 0
            self.text(x, 30, part, size, face="bold", colour=ACCENT if at == 1 else INK)
            x += self.text_width(part.strip(), size, "bold") + (space if part.endswith(" ") else 0)
        size = 13
        while len(lines := wrapped(self, detail, size, ROOM)) * size > 110 and size > 1:
            size -= 1
        for at, line in enumerate(lines):
            self.text(MARGIN, 57 + 1.3 * size * at, line, size, ROOM, colour=MUTED)
        return max(TOP, 58 + 1.3 * size * len(lines))

    def _remarks(self, remarks: Sequence[str]) -> float:
        """Returns where the room over them ends."""
        lines = [line for text in remarks for line in wrapped(self, text, 11, ROOM - 30)]
        lines = lines if len(lines) <= MAX_REMARK_LINES else [*lines[: MAX_REMARK_LINES - 1], "…"]
        top = HEIGHT - 16 - 14 * len(lines)
        for at, line in enumerate(lines):
            self.text(MARGIN, top + 7 + 14 * at, line, 11, colour=MUTED)
        return top

    def _working(self, lines: Sequence[tuple[str, Sequence[str]]], top: float) -> None:
        self.line([(MARGIN, top + 2), (WIDTH - MARGIN, top + 2)], TRACK, 1.5)
        formulas = [(shorten(label, 64), formula(pieces, self)) for label, pieces in lines]
        widths = [
            (self.text_width(label, 12) + (12 if label else 0), 20 * one.width + 40)
            for label, one in formulas
        ]
        whole = sum(map(sum, widths))
        scale = min(1, ROOM / (whole or 1))
        x, y = (WIDTH - whole * scale) / 2 + 20 * scale, top + 38
        for (label, one), (aside, width) in zip(formulas, widths, strict=True):
            self.text(x, y, label, 12 * scale, colour=MUTED)
            one.draw(self, x + aside * scale, y + 5 * scale, 20 * scale)
            x += (aside + width) * scale
