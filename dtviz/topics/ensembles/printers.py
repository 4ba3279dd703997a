"""An ensemble's storyboard as slides: its rows and their regions, beside what a frame is about."""

from collections.abc import Mapping
from itertools import pairwise

from dtviz.export.sheet import ACCENT, EDGE, INK, Shape, Sheet
from dtviz.export.slide_panels import entries_panel, table_panel, titled, tree_panel, with_legend
from dtviz.export.slide_parts import Json, Panel, Printer, Room, Slide
from dtviz.export.slide_plots import Axes, axis_ticks, chart_panel, jittered
from dtviz.text import shorten


class EnsemblePrinter(Printer):
    def find(self, place: Mapping[str, str]) -> int:
        names = [frame["name"] for frame in self.frames]
        name = place.get("frame") or names[0]
        return names.index(name) if name in names else -1

    def slide(self, frame: int) -> Slide:
        shown, board, beside = self.frames[frame], self.board, []
        if "member" in shown:
            member = board["members"][shown["member"]]
            folded = dict.fromkeys({*member["folded"]} - {*shown.get("cut", ())}, "…")
            tree = tree_panel(
                self,
                member["tree"],
                shown.get("leaf"),
                leaves=shown.get("cut", ()),
                waiting=folded,
                title=member["title"],
                legend=not member["range"],
            )
            beside.append(tree)
        if "bars" in shown:
            beside.append(entries_panel(self, shown["bars"]))
        if "chart" in shown:
            title, chart = board["charts"][shown["chart"][0]]
            beside.append(chart_panel(self, title, chart, shown["chart"][1], with_test=True))
        if sheet := shown.get("sheet"):
            beside.append(table_panel(sheet["title"], sheet["head"], sheet["rows"], sheet["marked"], "sheet"))
        rows = Panel(lambda sheet, room: self._scatter(sheet, room, shown["plot"]), name="data")
        tabled = {"rows": True, "data": False}.get(self.start.get("panel", ""), board["rows"]["asTable"])
        columns = [(1.0, [self._table(shown) if tabled else rows])]
        # A vote's table has whole paths in it, and its bars need little room.
        votes = "bars" in shown and sheet and "member" not in shown
        widths = (0.55, 2.1) if votes else (1.3, 0.9)
        if tabled and beside and not votes:
            # In a third of the slide, the rows' weights could not be read.
            columns.append((1.0, beside))
        else:
            columns += [*zip(widths, (beside[:1], beside[1:]), strict=True)][: len(beside)]
        return Slide(shown, columns, *self.worked(shown.get("working")))

    def _table(self, shown: Json) -> Panel:
        table, texts = self.board["table"], self.board["texts"]
        rows = [
            [*row, *(texts[which][at] for _, which in shown["columns"])]
            for at, row in enumerate(table["rows"])
        ]
        head = [*table["head"], *(name for name, _ in shown["columns"])]
        return table_panel(table["title"], head, rows, shown["marked"], "rows")

    def _scatter(self, sheet: Sheet, room: Room, plot: Json) -> None:
        series, classes, both = self.board["series"], self.board["classes"], (plot["across"], plot["up"])
        ranges = [
            (-0.5, len(one["categories"]) - 0.5) if one["categories"] else one["extent"] for one in both
        ]
        ticks = [axis_ticks(*one, self.translate) for one in zip(both, ranges, strict=True)]
        some, _, sliced = self.board["notes"]
        note = f"{some} {sliced if 'regions' in plot or 'line' in plot else ''}"
        room = with_legend(sheet, self, titled(sheet, titled(sheet, room, plot["title"]), note.strip()))
        axes = Axes(sheet, room, ranges, ticks, [shorten(one["name"]) for one in both])
        if "regions" in plot:
            self._regions(sheet, axes, series[plot["regions"]])
        if plot.get("diagonal"):
            sheet.line(axes.points(ranges[0], ranges[0]), EDGE, dashed=True)
        weights = series[plot["sizes"]] if "sizes" in plot else None
        for row, (x, y) in enumerate(zip(*(series[one["series"]] for one in both), strict=True)):
            if x is None or y is None:
                continue
            across, up = jittered(row, (x, y), both)
            point, weight = (axes.x(across), axes.y(up)), weights[row] if weights else 1
            if "stalks" in plot:
                sheet.line([point, (point[0], axes.y(series[plot["stalks"]][row]))], EDGE, 0.5)
            style = (
                classes[self.board["rows"]["target"][row]] if classes else {"glyph": "●", "colour": "#2b8ccb"}
            )
            size = 7 * min(2.4, max(0.6, weight**0.5))
            sheet.text(
                *point, style["glyph"], size, anchor=0.5, colour=style["colour"] if weight else "#d7dae3"
            )
            if row in plot.get("rings", ()):
                sheet.text(
                    *point, "○", 1.5 * size + 2, anchor=0.5, colour=ACCENT if len(plot["rings"]) == 1 else INK
                )
        if "line" in plot:
            steps = zip(pairwise(self.board["edges"][0]), series[plot["line"]], strict=True)
            sheet.line([(axes.x(x), axes.y(y)) for ends, y in steps for x in ends], "#d55e00", 1.8)

    def _regions(self, sheet: Sheet, axes: Axes, runs: list[int]) -> None:
        """board.d.ts says what the runs are."""
        across, up = [*self.board["edges"], axes.ranges[1]][:2]
        xs, ys, cell = [*map(axes.x, across)], [*map(axes.y, up)], 0
        for length, kind, shade in zip(runs[::3], runs[1::3], runs[2::3], strict=True):
            end = cell + length
            while cell < end:
                row, first = divmod(cell, len(xs) - 1)
                last = min(len(xs) - 1, first + end - cell)
                corners = [
                    (xs[first], ys[row]),
                    (xs[last], ys[row]),
                    (xs[last], ys[row + 1]),
                    (xs[first], ys[row + 1]),
                ]
                if shade:
                    colour = self.board["classes"][kind]["colour"]
                    sheet.shapes.append(
                        Shape([[corner] for corner in corners], colour, alpha=0.07 * shade, layer=0)
                    )
                cell += last - first


PRINTERS = {"ensemble": EnsemblePrinter}
