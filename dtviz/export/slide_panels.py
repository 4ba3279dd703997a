"""The panels of a slide that hold a tree, a list, a table, words or working."""

from collections.abc import Collection, Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from dtviz.export.sheet import ACCENT, EDGE, INK, MUTED, TRACK, Face, Sheet
from dtviz.export.sheet_maths import formula
from dtviz.export.slide_parts import Json, Panel, Printer, Room, Slide
from dtviz.export.tree_drawing import Shown, TreeDrawing, draw_legend, legend_places
from dtviz.text import shorten

# With no count, since a storyboard itself may list only some of the rows or the rivals.
MORE = "…"


class Bar(NamedTuple):
    """A line of a list: its words, its value, and how long a bar it has, from 0 to 1."""

    label: str
    value: str
    share: float | None = None
    current: bool = False
    colour: str | None = None


def tree_panel(
    printer: Printer,
    picture: Any,
    focus: int | None = None,
    *,
    leaves: Collection[int] = (),
    waiting: Mapping[int, str] | None = None,
    title: str = "",
    legend: bool = True,
    path: Collection[int] = (),
    letters: Mapping[int, str] | None = None,
) -> Panel:
    """Nothing is drawn under `leaves`, or under the nodes that are `waiting`, which have their titles there."""
    titles, open_nodes, waiting = dict[int, str](), set[int | None]([None]), waiting or {}
    for node in picture["nodes"]:
        if node["parent"] in open_nodes:
            splits = node["children"] and node["id"] not in leaves and node["id"] not in waiting
            titles[node["id"]] = waiting.get(node["id"]) or node["question" if splits else "prediction"]
            open_nodes |= {node["id"]} if splits else set()

    def draw(sheet: Sheet, room: Room) -> None:
        left, top, width, height = titled(sheet, room, title)
        if legend:
            with_legend(sheet, printer, Room(left, top, width, height))
        shown = Shown(picture, titles, waiting, focus, path, letters or {})
        TreeDrawing(sheet, shown, (left, top + 18), (width, height - 24), printer.translate)

    return Panel(draw, 1.6, "tree")


def with_legend(sheet: Sheet, printer: Printer, room: Room) -> Room:
    """Write as many classes as fit on one line, and return the room under them."""
    names = [shorten(one["name"]) for one in printer.board["classes"] or ()]
    one_line = sum(not y for _, y in legend_places(sheet, names, room.width, 11))
    draw_legend(sheet, names[:one_line], (room.left, room.top + 4), room.width, 11)
    return room._replace(top=room.top + 14, height=room.height - 14)


class WholeTree(Printer):
    """For a scene that has no printer of its own."""

    def slide(self, frame: int) -> Slide:
        shown = self.frames[frame]
        tree = tree_panel(self, self.board["tree"], shown.get("node"))
        return Slide(shown, [(1, [tree])], *self.worked(shown.get("working")))


def titled(sheet: Sheet, room: Room, title: str) -> Room:
    """Write a panel's title, and return the room under it."""
    if not title:
        return room
    lines = wrapped(sheet, title, 11, room.width, "bold")
    lines = lines if len(lines) < 4 else [title]
    for at, line in enumerate(lines):
        sheet.text(room.left, room.top + 4 + 14 * at, line, 11, room.width, colour=MUTED, face="bold")
    taken = 2 + 14 * len(lines)
    return room._replace(top=room.top + taken, height=room.height - taken)


def bars_panel(title: str, bars: Sequence[Bar], name: str = "") -> Panel:
    def draw(sheet: Sheet, room: Room) -> None:
        room, shown = titled(sheet, room, title), bars
        if len(bars) > (fitting := max(2, int((room.height + 2) // 21))):
            kept = sorted(sorted(range(len(bars)), key=lambda at: not bars[at].current)[: fitting - 1])
            shown = [*(bars[at] for at in kept), Bar(MORE, "")]
        pitch = max(21, min(30, (room.height + 2) / max(1, len(shown))))
        size = min(13, pitch / 2)
        for at, bar in enumerate(shown):
            y, colour = room.top + pitch * (at + 1 / 3), ACCENT if bar.current else INK
            free = max(room.width - sheet.text_width(bar.value, size, "bold") - 10, 0.4 * room.width)
            sheet.text(room.left, y, bar.label, size, free, colour=colour)
            sheet.text(
                room.right, y, bar.value, size, 0.58 * room.width, anchor=1, face="bold", colour=colour
            )
            if bar.share is not None:
                own = bar.colour or (ACCENT if bar.current else EDGE)
                for share, fill in ((1.0, TRACK), (bar.share, own)):
                    sheet.box(room.left, y + pitch / 3, share * room.width, pitch / 6, fill)

    return Panel(draw, 0.8, name)


def table_panel(
    title: str,
    head: Sequence[str],
    rows: Sequence[Sequence[str]],
    marked: Collection[int | tuple[int, int]],
    name: str = "",
) -> Panel:
    """`marked` has whole rows, or cells as their row and column. A long table shows the part around the first row."""

    def draw(sheet: Sheet, room: Room) -> None:
        room = titled(sheet, room, title)
        fitting = max(2, int(room.height // 12.5) - 2)
        current = min((one for one in marked if isinstance(one, int)), default=0)
        first = max(0, min(current - fitting // 2, len(rows) - fitting))
        lines = [[shorten(cell, 100) for cell in line] for line in (head, *rows[first : first + fitting])]
        pitch, cells = min(26, room.height / (len(lines) + 1)), zip_longest(*lines, fillvalue="")
        widths = [1 + max(sheet.text_width(cell, 1, "bold") for cell in column) for column in cells]
        size, stretch = min(14, 0.72 * pitch, room.width / sum(widths)), room.width / sum(widths)
        for number, line in enumerate(lines):
            x, y, row = room.left, room.top + pitch * (number + 0.5), first + number - 1 if number else -1
            for column, (cell, width) in enumerate(zip(line, widths, strict=False)):
                colour = ACCENT if row in marked or (row, column) in marked else INK
                sheet.text(x, y, cell, size, face=_face(bold=not number), colour=colour)
                x += width * stretch
        if len(rows) > fitting:
            sheet.text(room.left, room.top + pitch * (len(lines) + 0.5), MORE, size, colour=MUTED)

    return Panel(draw, name=name)


def words_panel(paragraphs: Sequence[tuple[str, str]], largest: float = 17) -> Panel:
    """Each paragraph has a look: `bold`, `accent` or none. They are written as large as fits."""

    def draw(sheet: Sheet, room: Room) -> None:
        size = largest
        while True:
            lines = [
                wrapped(sheet, text, size, room.width, _face(bold=bool(look))) for text, look in paragraphs
            ]
            if size * (1.3 * sum(map(len, lines)) + 0.6 * len(lines)) <= room.height or size < 6:
                break
            size *= 0.92
        y = room.top + size / 2
        for own, (_, look) in zip(lines, paragraphs, strict=True):
            for line in own:
                colour = ACCENT if look == "accent" else INK
                sheet.text(room.left, y, line, size, room.width, face=_face(bold=bool(look)), colour=colour)
                y += 1.3 * size
            y += 0.6 * size

    return Panel(draw)


def steps_panel(lines: Sequence[tuple[str, Sequence[str]]]) -> Panel:
    """Working, a line under a line."""

    def draw(sheet: Sheet, room: Room) -> None:
        pitch, formulas = min(70, room.height / len(lines)), [formula(pieces, sheet) for _, pieces in lines]
        size = min(18, room.width / max(one.width for one in formulas), 18 * pitch / 66)
        for at, ((label, _), one) in enumerate(zip(lines, formulas, strict=True)):
            top = room.top + pitch * at
            sheet.text(room.left, top + 4, shorten(label), min(11, pitch / 4), room.width, colour=MUTED)
            one.draw(sheet, room.left, top + 0.56 * pitch + size / 4, size)

    return Panel(draw, name="working")


def algorithm_panel(printer: Printer, current: Collection[str]) -> Panel:
    """The storyboard's listing, with the lines of these names marked."""
    code = printer.board["listing"]["python" if "python" in printer.display else "pseudocode"]
    lines, marked = code["lines"], {code["places"][name] for name in current}

    def draw(sheet: Sheet, room: Room) -> None:
        room = titled(sheet, room, printer.words["algorithm"])
        pitch = min(30, room.height / len(lines))
        for at, line in enumerate(lines):
            indent, on = 0.3 * pitch * (len(line) - len(line.lstrip())), at in marked
            x, y, colour = room.left + indent, room.top + pitch * (at + 0.5), ACCENT if on else INK
            sheet.text(
                x, y, line.strip(), 0.66 * pitch, room.width - indent, face=_face(bold=on), colour=colour
            )

    return Panel(draw)


def entries_panel(printer: Printer, ranking: Json) -> Panel:
    bars = [Bar(one["label"], one["value"], one.get("share"), one["current"]) for one in ranking["entries"]]
    return bars_panel(ranking["title"], bars, "ranking")


def wrapped(sheet: Sheet, text: str, size: float, width: float, face: Face = "normal") -> list[str]:
    lines = []
    for paragraph in text.splitlines():
        lines.append("")
        for word in paragraph.split():
            if lines[-1] and sheet.text_width(f"{lines[-1]} {word}", size, face) > width:
                lines.append("")
            lines[-1] = f"{lines[-1]} {word}".lstrip()
    return lines


def _face(*, bold: bool) -> Face:
    return "bold" if bold else "normal"
