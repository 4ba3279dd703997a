"""Slides: a page for each frame of a replay."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace

from dtviz import progress, registry
from dtviz.export.slide_panels import WholeTree, algorithm_panel, steps_panel
from dtviz.export.slide_parts import Json, Panel, Printer, Slide
from dtviz.export.snapshot import Snapshot
from dtviz.story.board import check_size
from dtviz.text import DtvizError, Translator

MAX_SLIDES = 200


def slides_of(snapshot: Snapshot, translate: Translator) -> list[Callable[[], Slide]]:
    """For each frame, what makes its slide."""
    check_size(snapshot.replayed, "export.too_big_to_replay")
    return [make for topic in registry.parts("slides") for make in topic.slides(snapshot, translate)]


def printer_for(board: Json, start: Mapping[str, str]) -> Printer:
    printers = {
        name: one
        for part in registry.parts("printers", [board["topic"]])
        for name, one in part.PRINTERS.items()
    }
    printer: Printer = printers.get(board["scene"], WholeTree)(board, start)
    return printer


def as_displayed(printer: Printer, frame: int) -> Slide:
    """A frame's slide, with its panels enlarged, opened, added and hidden as the player had them."""
    slide, large = printer.slide(frame), printer.display.get("large", "")
    details = slide.details if "steps" in printer.display else ()
    if large == "working" and slide.lines:
        return Slide(slide.caption, [(1, [steps_panel([*slide.lines, *details])])], written=printer.written)
    if large and (panel := _enlarged(printer, slide, large, frame)):
        return without_hidden(printer, replace(slide, columns=[(1, [panel._replace(name="")])]))
    columns = [*slide.columns[:2], (1.6, [steps_panel(details)])] if details else [*slide.columns]
    there = {panel.name for _, column in columns for panel in column}
    asked = {
        printer.start.get("panel", ""),
        *(["algorithm"] if printer.display.get("algorithm") == "" else []),
    }
    for name in sorted(asked - there - {""}) if columns else ():
        if panel := _enlarged(printer, slide, name, frame):
            # A fourth column would be too narrow. The algorithm stands under the tree, as rows then do.
            is_table = name == "data" and not printer.plotted
            at = 0 if name == "algorithm" or (is_table and len(columns) > 2) else min(len(columns), 2)
            share, column = columns[at] if at < len(columns) else (2.6 if is_table else 1.2, [])
            columns[at : at + 1] = [(share, [*column, panel._replace(name=name, weight=1.6)])]
    return without_hidden(printer, replace(slide, columns=columns))


def without_hidden(printer: Printer, slide: Slide) -> Slide:
    """A panel is often hidden so that the class works its numbers out."""
    met = Counter[str]()

    def is_shown(panel: Panel) -> bool:
        met[panel.name] += 1
        return f"no-{panel.name}{met[panel.name] - 1 or ''}" not in printer.display

    columns = []
    for share, column in slide.columns:
        kept = [*filter(is_shown, column)]
        # A footnote goes with the panel over it.
        if len(kept) == len(column) or any(panel.name for panel in kept):
            columns.append((share, kept))
    lines = () if "no-working" in printer.display else slide.lines
    return replace(slide, columns=columns, lines=lines, written=printer.written)


def _enlarged(printer: Printer, slide: Slide, name: str, frame: int) -> Panel | None:
    """The player calls its second tree `tree1`."""
    if name == "algorithm" and "highlight" in printer.frames[frame]:
        return algorithm_panel(printer, printer.frames[frame]["highlight"]["lines"])
    kind = name.removesuffix("1")
    alike = [panel for _, column in slide.columns for panel in column if panel.name == kind]
    return printer.enlarged(name, frame) or next(iter(alike[kind != name :]), None)


def slides_pdf(snapshot: Snapshot, translate: Translator, first: int = 1, last: int | None = None) -> bytes:
    """The frames from `first` to `last`, counting from 1."""
    # Imported here, since ReportLab is slow to load.
    from dtviz.export.slide_pages import draw_pdf

    frames = slides_of(snapshot, translate)
    last = min(last or len(frames), len(frames))
    if not 1 <= first <= last:
        raise DtvizError("export.no_frames", count=len(frames))
    if last - first >= MAX_SLIDES:
        raise DtvizError("export.too_many_slides", count=last - first + 1, most=MAX_SLIDES)
    numbers = progress.each(range(first, last + 1))
    return draw_pdf((number, frames[number - 1]()) for number in numbers)
